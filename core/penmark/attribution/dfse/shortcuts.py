"""Work that a CPU can skip. A batch has few distinct words, and max pooling passes on one window a filter."""

from typing import Any

import numpy as np
import torch
from numba import njit


class PooledConvolution(torch.autograd.Function):
    """The highest response of each filter to each text.

    Each distinct word is multiplied by the filters once, and a window's response is then a sum of table rows.
    The gradient flows through the winning windows only.
    """

    @staticmethod
    def forward(
        ctx: Any, vectors: torch.Tensor, filters: torch.Tensor, words: np.ndarray, lengths: np.ndarray
    ) -> torch.Tensor:
        """`filters` is (width, filters, dimensions). `words` index `vectors`, with `width - 1` of padding to spare."""
        table = (vectors @ filters.flatten(end_dim=1).T).float().view(len(vectors), *filters.shape[:2])
        highest, places = _pool(table.numpy(), words, lengths)
        ctx.inputs = vectors.detach().numpy(), filters.detach().numpy(), words, places
        return torch.from_numpy(highest)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, None, None]:
        of_vectors, of_filters = _unpool(gradients[0].contiguous().numpy(), *ctx.inputs)
        return torch.from_numpy(of_vectors), torch.from_numpy(of_filters), None, None


class RowAdam:
    """Adam on the rows of an embedding that a batch used, as `torch.optim.SparseAdam` but in one pass."""

    def __init__(self, table: torch.Tensor) -> None:
        self._table = table.detach().numpy()
        self._moments = np.zeros((len(table), 2, table.shape[1]), np.float32)
        self._steps = 0

    def step(self, rows: np.ndarray, gradient: torch.Tensor, rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        _adam(self._table, self._moments, rows, gradient.numpy(), np.float32(size))


@njit(cache=True, nogil=True, fastmath=True)
def _pool(table: np.ndarray, words: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    _, width, filters = table.shape
    highest = np.full((len(words), filters), -1e30, np.float32)
    places = np.zeros((len(words), filters), np.int32)
    response = np.empty(filters, np.float32)
    for text in range(len(words)):
        best, where = highest[text], places[text]
        for place in range(lengths[text]):
            for at in range(filters):
                response[at] = 0
            for offset in range(width):
                row = table[words[text, place + offset], offset]
                for at in range(filters):
                    response[at] += row[at]
            for at in range(filters):
                where[at] = np.int32(place) if response[at] > best[at] else where[at]
                best[at] = max(best[at], response[at])
    return highest, places


@njit(cache=True, nogil=True, fastmath=True)
def _unpool(
    gradient: np.ndarray, vectors: np.ndarray, filters: np.ndarray, words: np.ndarray, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    of_vectors, of_filters = np.zeros_like(vectors), np.zeros_like(filters)
    for text in range(len(words)):
        for one in range(filters.shape[1]):
            push = gradient[text, one]
            if push != 0:
                for offset in range(len(filters)):
                    word = words[text, places[text, one] + offset]
                    for at in range(vectors.shape[1]):
                        of_vectors[word, at] += push * filters[offset, one, at]
                    for at in range(vectors.shape[1]):
                        of_filters[offset, one, at] += push * vectors[word, at]
    return of_vectors, of_filters


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _adam(table: np.ndarray, moments: np.ndarray, rows: np.ndarray, gradient: np.ndarray, size: np.float32) -> None:
    for number in range(len(rows)):
        weights, mean, square = table[rows[number]], moments[rows[number], 0], moments[rows[number], 1]
        for at in range(len(weights)):
            push = gradient[number, at]
            mean[at] += np.float32(0.1) * (push - mean[at])
            square[at] += np.float32(0.001) * (push * push - square[at])
            weights[at] -= size * mean[at] / (np.sqrt(square[at]) + np.float32(1e-8))
