"""Two paragraphs joined by [SEP], through BERT, and a linear layer on [CLS]."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from penmark.errors import PenmarkError
from penmark.hardware import DEVICE, HAS_BFLOAT16, low_precision
from penmark.jobs.folders import write_whole
from penmark.verification.cross_encoder.base import MOST_TOKENS, load_base

Ids = Sequence[int]
TokenPair = tuple[Ids, Ids]
ROOM = MOST_TOKENS - 3


def trimmed(first: Ids, second: Ids) -> TokenPair:
    """Tokens come off the end of the longer side until both fit."""
    first = first[: max(ROOM // 2, ROOM - len(second))]
    return first, second[: ROOM - len(first)]


class CrossEncoder(nn.Module):
    """With a `cache` folder, what the frozen layers make of each pair is computed once, for every model on them."""

    def __init__(self, base: Path, layers: int | None, frozen: int, cache: Path | None = None) -> None:
        super().__init__()
        bert, self.tokenizer = load_base(base, layers)
        self.embeddings = bert.embeddings
        self.layers: Any = bert.encoder.layer
        if frozen >= len(self.layers):
            raise PenmarkError(f"Freezing {frozen} layers of {len(self.layers)} leaves none to train.")
        self.head = nn.Linear(bert.config.hidden_size, 2)
        self.frozen, self.cache = frozen, cache
        self._fixed = [self.embeddings, *self.layers[:frozen]] if frozen else []
        self._second_type = min(bert.config.type_vocab_size - 1, 1)
        self.base_sha256 = _fingerprint(self.tokenizer.vocabulary, self._fixed)
        for part in self._fixed:
            part.requires_grad_(False).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
        self.to(DEVICE).eval()

    def train(self, mode: bool = True) -> "CrossEncoder":
        super().train(mode)
        for part in self._fixed:
            part.eval()
        return self

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def tokens(self, first: str, second: str) -> TokenPair:
        return trimmed(self.tokenizer.ids(first), self.tokenizer.ids(second))

    def forward(self, pairs: Sequence[TokenPair]) -> Tensor:
        """For each pair, the logits of "different authors" and "same author"."""
        rows = [self._through_frozen(pair) for pair in pairs]
        padding = pad_sequence([torch.zeros(len(row), device=DEVICE) for row in rows], True, -torch.inf)
        return self._through_trained(pad_sequence(rows, True), padding)

    @torch.no_grad()
    def log_odds(self, pairs: Iterable[TokenPair]) -> np.ndarray:
        """One pair at a time, so that no other pair's padding changes its rounding."""
        return np.array([self([pair]).diff().item() for pair in pairs])

    @torch.enable_grad()
    def attributions(self, pair: TokenPair) -> tuple[np.ndarray, np.ndarray]:
        """For each token of either side, the slope of the log odds in the attention that all layers pay to it."""
        hidden = self._embedded(pair).detach()
        bias = torch.zeros(hidden.shape[:2], device=DEVICE, requires_grad=True)
        logits = self._through_trained(self._through(self.layers[: self.frozen], hidden, bias), bias)
        slopes = torch.autograd.grad(logits.diff().sum(), bias)[0][0].cpu().numpy()
        return slopes[1 : len(pair[0]) + 1], slopes[len(pair[0]) + 2 : -1]

    def _embedded(self, pair: TokenPair) -> Tensor:
        start, separator = self.tokenizer.start, self.tokenizer.separator
        ids = torch.tensor([[start, *pair[0], separator, *pair[1], separator]], device=DEVICE)
        types = torch.zeros_like(ids)
        types[:, len(pair[0]) + 2 :] = self._second_type
        return self.embeddings(input_ids=ids, token_type_ids=types)

    def _through(self, layers: Iterable[nn.Module], hidden: Tensor, bias: Tensor | None = None) -> Tensor:
        with low_precision():
            for layer in layers:
                hidden = layer(hidden, None if bias is None else bias[:, None, None])
        return hidden

    def _through_frozen(self, pair: TokenPair) -> Tensor:
        key = hashlib.sha256(json.dumps([self.base_sha256, HAS_BFLOAT16, pair]).encode()).hexdigest()
        path = self.cache / f"{key}.safetensors" if self.cache and self.frozen else None
        if path:
            with suppress(FileNotFoundError, SafetensorError):
                return load(path.read_bytes())["hidden"].to(DEVICE)
        hidden = self._through(self.layers[: self.frozen], self._embedded(pair))[0]
        if path:
            write_whole(path, save({"hidden": hidden}))
        return hidden

    def _through_trained(self, hidden: Tensor, bias: Tensor) -> Tensor:
        """Only [CLS] is read, so the last layer works out that row alone, and makes no keys or values."""
        hidden, last = self._through(self.layers[self.frozen : -1], hidden, bias).float(), self.layers[-1]
        attention, first = last.attention.self, hidden[:, 0]
        heads = attention.num_attention_heads, attention.attention_head_size
        queries = attention.query(first).unflatten(1, heads) * heads[1] ** -0.5
        # The keys' bias adds the same to every score, and so drops out of the softmax.
        probes = torch.einsum("bhs,hsd->bhd", queries, attention.key.weight.unflatten(0, heads))
        shares = attention.dropout((probes @ hidden.mT + bias[:, None]).softmax(dim=2))
        values = torch.einsum("bhd,hsd->bhs", shares @ hidden, attention.value.weight.unflatten(0, heads))
        values = values + shares.sum(dim=2, keepdim=True) * attention.value.bias.unflatten(0, heads)
        attended = last.attention.output(values.flatten(1), first)
        return self.head(last.output(last.intermediate(attended), attended))


def _fingerprint(vocabulary: dict[str, int], parts: Sequence[nn.Module]) -> str:
    """A hash of all that a stored model takes from its base."""
    digest = hashlib.sha256(json.dumps(sorted(vocabulary.items())).encode())
    for part in parts:
        for _, weights in sorted(part.named_parameters()):
            digest.update(weights.detach().contiguous().numpy().data)
    return digest.hexdigest()
