"""What the lower layers of multilingual BERT see in a text: how often each feed-forward unit fires.

The layers are run from their weights, since importing transformers would take longer than most answers do.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise

import numpy as np
import regex
import torch
from safetensors import safe_open
from tokenizers import Tokenizer
from torch.nn import functional

from penmark.hardware import HAS_BFLOAT16
from penmark.language.spans import weigh_characters
from penmark.verification.bert.base import HEADS, LAYERS, UNITS, fetch_base

# Longer windows cost more in attention than they add.
WINDOW = 254
_CONTENT = regex.compile(r"[\p{Han}\p{Katakana}]")
_PRECISION = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
# An explanation follows its answer, and needs the same windows. Each takes up to 16 MB.
_REMEMBERED_WINDOWS = 16
# The tokens' spans, their kinds (one-hot) and their units' firing.
Window = tuple[list[tuple[int, int]], torch.Tensor, torch.Tensor]


class Reader:
    """Each window is run alone, so a text's profile does not depend on what else is read."""

    def __init__(self) -> None:
        folder = fetch_base()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        wanted = ("bert.embeddings.", *(f"bert.encoder.layer.{layer}." for layer in range(LAYERS)))
        with safe_open(folder / "model.safetensors", "pt") as file:
            weights = {name: file.get_tensor(name) for name in file.keys() if name.startswith(wanted)}  # noqa: SIM118
        self._weights = {
            name.removeprefix("bert."): tensor if "embeddings" in name or "Norm" in name else tensor.to(_PRECISION)
            for name, tensor in weights.items()
        }
        self._firing = lru_cache(_REMEMBERED_WINDOWS)(lambda ids: self.activations(list(ids))[1:-1].relu_())

    def profile(self, text: str) -> np.ndarray:
        """The root of each unit's mean firing: on kanji and katakana, which carry the subject, then on the rest."""
        return _pooled(self.windows(text))[1]

    def spread(self, text: str, value: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """`value` gives a number for each entry of the profile. Each goes to the characters where its unit fired."""
        windows = list(self.windows(text))
        totals, profile = _pooled(windows)
        rates = torch.tensor(value(profile), dtype=torch.float32).view(2, UNITS) / (totals + 1e-9)
        spans = chain.from_iterable(own for own, _, _ in windows)
        shares = ((firing.float() @ rates.T * kinds).sum(dim=1).tolist() for _, kinds, firing in windows)
        return weigh_characters(len(text), spans, chain.from_iterable(shares))

    def windows(self, text: str) -> Iterator[Window]:
        """Equal stretches of the text."""
        encoding = self.tokenizer.encode(text.encode(errors="replace").decode())
        (first, *ids, last), spans = encoding.ids, encoding.offsets[1:-1]
        for start, end in pairwise(np.linspace(0, len(ids), -(-len(ids) // WINDOW) + 1, dtype=int)):
            plain = torch.tensor([not _CONTENT.search(text, *span) for span in spans[start:end]])
            firing = self._firing((first, *ids[start:end], last))
            yield spans[start:end], functional.one_hot(plain.long(), 2).float(), firing

    def activations(self, ids: list[int]) -> torch.Tensor:
        """Shape (tokens, units): every layer's feed-forward activations, side by side."""
        words, places, sides = (
            self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        hidden = self._norm("embeddings", words[ids] + places[: len(ids)] + sides[0])
        found = []
        for number in range(LAYERS):
            layer = f"encoder.layer.{number}"
            queries, keys, values = (
                self._linear(f"{layer}.attention.self.{role}", hidden).view(1, len(ids), HEADS, -1).transpose(1, 2)
                for role in ("query", "key", "value")
            )
            context = functional.scaled_dot_product_attention(queries, keys, values)[0].transpose(0, 1).flatten(1)
            hidden = self._add(f"{layer}.attention.output", hidden, context)
            found.append(functional.gelu(self._linear(f"{layer}.intermediate.dense", hidden)))
            if number < LAYERS - 1:
                hidden = self._add(f"{layer}.output", hidden, found[-1])
        return torch.cat(found, dim=1)

    def _add(self, name: str, hidden: torch.Tensor, update: torch.Tensor) -> torch.Tensor:
        return self._norm(name, hidden + self._linear(f"{name}.dense", update))

    def _linear(self, name: str, values: torch.Tensor) -> torch.Tensor:
        return functional.linear(values.to(_PRECISION), self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, name: str, values: torch.Tensor) -> torch.Tensor:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("gamma", "beta"))
        return functional.layer_norm(values, scale.shape, scale, shift, eps=1e-12)


def _pooled(windows: Iterable[Window]) -> tuple[torch.Tensor, np.ndarray]:
    """Each unit's total firing on either kind of token, and the profile."""
    totals, count = torch.zeros(2, UNITS), 0
    for spans, kinds, firing in windows:
        totals += kinds.T @ firing.float()
        count += len(spans)
    return totals, (totals / max(count, 1)).sqrt().ravel().numpy().astype(np.float16)


@cache
def load_reader() -> Reader:
    return Reader()
