"""The three networks. Calling one gives its last hidden layer, from which `output` makes the authors' logits.

A `plain` network runs layer by layer, which suits a GPU. Otherwise it takes the shortcuts, to the same result.
"""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from penmark.attribution.dfse.lexicon import PADDING, Sequences
from penmark.attribution.dfse.shortcuts import PooledConvolution
from penmark.attribution.dfse.vectors import FASTTEXT_DIMENSIONS, GLOVE_DIMENSIONS, conditioned
from penmark.hardware import DEVICE

# The size of each network's embedding, in the order of their concatenation.
WIDTHS = {"Style NN": 128, "LSTM": 64, "CNN": 256}
_FILTERS_BY_WIDTH = {1: 384, 2: 128, 3: 64}
_PLAIN = DEVICE.type != "cpu"


class Network(nn.Module):
    output: nn.Linear
    plain: bool


class StyleNetwork(Network):
    """Five ReLU layers and three dropouts. Inputs are standardised and skip over the middle layers."""

    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, features: int, authors: int, plain: bool = _PLAIN) -> None:
        super().__init__()
        self.plain = plain
        self.register_buffer("centre", torch.zeros(features))
        self.register_buffer("scale", torch.ones(features))
        width, last = 384, WIDTHS["Style NN"]
        self.first = nn.Sequential(nn.Dropout(0.4), nn.Linear(features, width), nn.ReLU(), nn.Dropout(0.2))
        self.middle = nn.Sequential(
            *(nn.Linear(width, last), nn.ReLU(), nn.Linear(last, last), nn.ReLU(), nn.Linear(last, width), nn.ReLU())
        )
        self.last = nn.Sequential(nn.Dropout(0.2), nn.Linear(width, last), nn.ReLU())
        self.output = nn.Linear(last, authors)

    def standardise_by(self, table: np.ndarray) -> None:
        deviation = table.std(axis=0)
        self.centre.copy_(torch.from_numpy(table.mean(axis=0)))
        self.scale.copy_(torch.from_numpy(1 / np.where(deviation > 1e-6, deviation, np.inf)))

    def forward(self, table: np.ndarray) -> torch.Tensor:
        scores = (torch.from_numpy(table).to(self.centre.device) - self.centre) * self.scale
        hidden = self.first(scores.clamp(-6, 6))
        return self.last(hidden + self.middle(hidden))


class WordNetwork(Network):
    """Reads words through two embeddings, one frozen and one trained, which are merged by adding them."""

    frozen: torch.Tensor
    # Of the frozen vectors. Adam moves a weight by about 0.001 a step, so this sets how soon the trained ones count.
    deviation: float

    def __init__(self, words: int, dimensions: int, plain: bool) -> None:
        super().__init__()
        self.plain = plain
        self.register_buffer("frozen", torch.zeros(words, dimensions))
        self.trained = nn.Parameter(torch.zeros(words, dimensions), requires_grad=plain)
        self._last_read: tuple[np.ndarray, torch.Tensor]

    def start_from(self, vectors: np.ndarray) -> None:
        self.frozen.copy_(torch.from_numpy(self.deviation * conditioned(vectors)))

    def embed_all(self, words: np.ndarray) -> torch.Tensor:
        numbers = torch.from_numpy(words).to(self.frozen.device)
        return functional.embedding(numbers, self.frozen) + functional.embedding(numbers, self.trained)

    def embed_distinct(self, words: np.ndarray) -> tuple[torch.Tensor, np.ndarray]:
        """The vectors of the distinct words, and each word's row among them. `RowAdam` takes their gradient."""
        used = np.bincount(words.ravel()) > 0
        distinct = np.flatnonzero(used)
        vectors = self.embed_all(distinct).requires_grad_(self.training)
        if self.training:
            self._last_read = distinct, vectors
        return vectors, (used.cumsum() - 1)[words]

    def last_gradient(self) -> tuple[np.ndarray, torch.Tensor]:
        distinct, vectors = self._last_read
        assert vectors.grad is not None
        return distinct, vectors.grad

    def within(self, texts: Sequences) -> torch.Tensor:
        """Shape (texts, longest): true up to each text's end."""
        return torch.from_numpy(np.arange(texts.words.shape[1]) < texts.lengths[:, None]).to(self.frozen.device)


class Recurrent(WordNetwork):
    """GloVe and an LSTM, whose states are averaged over the text."""

    deviation = 0.05

    def __init__(self, words: int, authors: int, plain: bool = _PLAIN) -> None:
        super().__init__(words, GLOVE_DIMENSIONS, plain)
        self.lstm = nn.LSTM(GLOVE_DIMENSIONS, WIDTHS["LSTM"])
        self.norm = nn.LayerNorm(WIDTHS["LSTM"])
        self.output = nn.Linear(WIDTHS["LSTM"], authors)

    def forward(self, texts: Sequences) -> torch.Tensor:
        if self.plain:
            inputs = self.embed_all(texts.words.T)
        else:
            vectors, rows = self.embed_distinct(texts.words)
            inputs = vectors.index_select(0, torch.from_numpy(rows.T.ravel())).view(*rows.T.shape, -1)
        within = self.within(texts).T
        mean = (self.lstm(inputs)[0] * (within / within.sum(dim=0))[:, :, None]).sum(dim=0)
        return functional.dropout(self.norm(mean), 0.2, self.training)


class Convolutional(WordNetwork):
    """fastText, filters over one to three words, max pooling and a dense layer."""

    deviation = 0.2

    def __init__(self, words: int, authors: int, plain: bool = _PLAIN) -> None:
        super().__init__(words, FASTTEXT_DIMENSIONS, plain)
        self.filters = nn.ParameterList(
            torch.randn(width, count, FASTTEXT_DIMENSIONS) * (width * FASTTEXT_DIMENSIONS) ** -0.5
            for width, count in _FILTERS_BY_WIDTH.items()
        )
        pooled = sum(_FILTERS_BY_WIDTH.values())
        self.dense = nn.Sequential(nn.LayerNorm(pooled), nn.Dropout(0.5), nn.Linear(pooled, WIDTHS["CNN"]), nn.ReLU())
        self.output = nn.Linear(WIDTHS["CNN"], authors)

    def forward(self, texts: Sequences) -> torch.Tensor:
        words = np.pad(texts.words, [(0, 0), (0, max(_FILTERS_BY_WIDTH) - 1)], constant_values=PADDING)
        if self.plain:
            inputs, outside = self.embed_all(words).transpose(1, 2), ~self.within(texts)[:, None]
            responses = (functional.conv1d(inputs, filters.permute(1, 2, 0)) for filters in self.filters)
            pooled = [one[:, :, : outside.shape[2]].masked_fill(outside, -torch.inf).max(dim=2)[0] for one in responses]
        else:
            vectors, rows = self.embed_distinct(words)
            pooled = [PooledConvolution.apply(vectors, filters, rows, texts.lengths) for filters in self.filters]
        return self.dense(torch.cat(pooled, dim=1))
