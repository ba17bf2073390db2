"""The pretrained BERT that a cross-encoder starts from, and its tokenizer."""

import json
import threading
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer, BertModel
from transformers.utils import logging

from penmark.errors import PenmarkError
from penmark.hub import fetch
from penmark.language.spans import Span

MOST_TOKENS = 512
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_TOKENIZER = ("tokenizer_config.json", "special_tokens_map.json", "tokenizer.json", "vocab.txt", "spiece.model")
_ADVICE = (
    "Check the name and the network, or give --base a folder that holds the model, or another BERT such as "
    "google-bert/bert-base-multilingual-cased."
)
# An unknown word is one token however long, so the next token may be this many characters on.
_LONGEST_UNKNOWN = 100


def find_base(base: str) -> tuple[Path, list[str]]:
    """The folder of a base that is given as a folder or a hub name, and the files that were fetched for it."""
    if Path(base).is_dir():
        return Path(base), []
    folder, files = fetch(base, "config.json", _ADVICE).parent, ["config.json"]
    for name in (*_WEIGHTS, *_TOKENIZER):
        if name not in _WEIGHTS or len(files) == 1:
            with suppress(PenmarkError):  # each model has only some of them
                files.append(fetch(base, name, _ADVICE).name)
    if not set(files) & set(_WEIGHTS):
        raise PenmarkError(f"The weights of {base} could not be fetched. {_ADVICE}")
    return folder, files


def load_base(folder: Path, layers: int | None) -> tuple[BertModel, "Tokenizer"]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list every layer and head that is left out on purpose
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        if config.model_type != "bert" or config.max_position_embeddings < MOST_TOKENS:
            raise PenmarkError(f"it is a {config.model_type} model, and a BERT for {MOST_TOKENS} tokens is needed")
        if (layers or 0) > config.num_hidden_layers:
            raise PenmarkError(f"it has {config.num_hidden_layers} layers, fewer than {layers}")
        config.num_hidden_layers = layers or config.num_hidden_layers
        loaded: Any = BertModel.from_pretrained(
            folder, config=config, add_pooling_layer=False, dtype=torch.float32, output_loading_info=True
        )
        model, found = loaded
        if found["missing_keys"]:
            raise PenmarkError(f"its weights lack {min(found['missing_keys'])}")
        return model, Tokenizer(folder)
    except Exception as error:  # the loaders of weights, configurations and tokenizers share no base class
        raise PenmarkError(f"{folder} cannot be used as a base model: {' '.join(str(error).split())}") from error
    finally:
        logging.set_verbosity(verbosity)


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        settings = folder / "tokenizer_config.json"
        stated = json.loads(settings.read_bytes()) if settings.exists() else {}
        # Models as old as the paper's were made with IPAdic, then the only choice. transformers now assumes UniDic.
        unnamed = stated.get("word_tokenizer_type") == "mecab" and not stated.get("mecab_kwargs")
        options: dict[str, Any] = {"mecab_kwargs": {"mecab_dic": "ipadic"}} if unnamed else {}
        self._own: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False, **options)
        self._lock = threading.Lock()
        self.vocabulary: dict[str, int] = self._own.get_vocab()
        self.start, self.separator = self._own.cls_token_id, self._own.sep_token_id
        if len(self.vocabulary) <= len(self._own.all_special_ids):
            raise PenmarkError("it has no vocabulary")

    def ids(self, text: str) -> list[int]:
        return self._encode(text)["input_ids"]

    def spans(self, text: str) -> list[Span]:
        """The characters of each token."""
        if self._own.is_fast:
            return self._encode(text, return_offsets_mapping=True)["offset_mapping"]
        return _aligned(text, self._own.convert_ids_to_tokens(self.ids(text)), self._own.unk_token)

    def _encode(self, text: str, **options: bool) -> Any:
        # MeCab stops at a NUL, no tokenizer takes a lone surrogate, and a "[SEP]" in evidence is only text.
        text = text.encode("utf-8", "replace").decode().replace("\0", " ")
        with self._lock:  # MeCab's tagger serves one thread at a time
            return self._own(text, add_special_tokens=False, split_special_tokens=True, verbose=False, **options)


def _aligned(text: str, tokens: Sequence[str], unknown: str) -> list[Span]:
    """For MeCab, which gives no offsets. A token that is not found gets the characters between its neighbours."""

    def folded(characters: str) -> str:
        return unicodedata.normalize("NFKD", characters).lower()

    letters = list(map(folded, text))
    flat, origins = "".join(letters), [at for at, own in enumerate(letters) for _ in own] + [len(text)]
    spans: list[Span] = []
    cursor, lost = 0, 0
    for token in tokens:
        piece = folded(token.removeprefix("##").lstrip("▁"))
        at = flat.find(piece, cursor + lost, cursor + (lost + 1) * _LONGEST_UNKNOWN) if token != unknown else -1
        if at < 0 or not piece:
            lost += 1
            continue
        spans += [(origins[cursor], origins[at])] * lost + [(origins[at], origins[at + len(piece) - 1] + 1)]
        cursor, lost = at + len(piece), 0
    return spans + [(origins[cursor], len(text))] * lost
