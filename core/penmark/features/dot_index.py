"""Dot products between sparse text vectors, many against many."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from penmark.parallel import thread_map

# An n-gram in more than this share of the texts is cheaper to multiply densely, through BLAS.
_DENSE_SHARE = 0.16
_ROWS_PER_TASK = 128


class DotIndex:
    """Stored vectors, split into a dense matrix of the common columns and posting lists of the rare ones.

    Vectors come in blocks of columns, and number fewer than 65,536.
    """

    def __init__(self, vectors: Sequence[csr_array]) -> None:
        self._lists = thread_map(lambda block: _invert(*_parts(block), block.shape[1], _DENSE_SHARE), vectors)
        self._edges = np.cumsum([0, *(-bounds.min(initial=0) for bounds, _, _ in self._lists)])
        self._size = vectors[0].shape[0]
        self._dense, self.gram = self._split(vectors, lower_only=True)
        _mirror(self.gram)
        self.gram += self._dense @ self._dense.T

    def products(self, vectors: Sequence[csr_array]) -> np.ndarray:
        """Of shape (vectors, stored vectors)."""
        dense, products = self._split(vectors, lower_only=False)
        products += dense @ self._dense.T
        return products

    def _split(self, vectors: Sequence[csr_array], lower_only: bool) -> tuple[np.ndarray, np.ndarray]:
        """The vectors' common columns, and their products over the rare ones."""
        count = vectors[0].shape[0]
        dense = np.zeros((count, self._edges[-1]), np.float32)
        products = np.zeros((count, self._size), np.float32)

        def run(first: int) -> None:
            last = min(first + _ROWS_PER_TASK, count)
            for block, lists, edge in zip(vectors, self._lists, self._edges, strict=False):
                _accumulate(*_parts(block), *lists, first, last, lower_only, edge, dense, products)

        thread_map(run, reversed(range(0, count, _ROWS_PER_TASK)))
        return dense, products


def _parts(block: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return block.data, block.indices, block.indptr


@njit(cache=True, nogil=True)
def _invert(
    values: np.ndarray, indices: np.ndarray, indptr: np.ndarray, width: int, dense_share: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each column's (start, end) in the posting lists, or (-1 - place, 0) for a dense one; then the lists."""
    spread = np.zeros(width, np.int32)
    for column in indices:
        spread[np.uint32(column)] += 1
    bounds = np.zeros((width, 2), np.int32)
    postings = dense_columns = 0
    for column in range(width):
        if spread[column] > max(dense_share * len(indptr), 8):
            dense_columns += 1
            bounds[column, 0] = -dense_columns
        else:
            bounds[column] = postings
            postings += spread[column]
    rows, weights = np.empty(postings, np.uint16), np.empty(postings, np.float32)
    for row in range(len(indptr) - 1):
        for entry in range(indptr[row], indptr[row + 1]):
            column = np.uint32(indices[entry])
            if bounds[column, 0] >= 0:
                place = np.uint32(bounds[column, 1])
                rows[place], weights[place] = row, values[entry]
                bounds[column, 1] += 1
    return bounds, rows, weights


@njit(cache=True, nogil=True)
def _accumulate(
    values: np.ndarray,
    indices: np.ndarray,
    indptr: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    first: int,
    last: int,
    lower_only: bool,
    edge: int,
    dense: np.ndarray,
    products: np.ndarray,
) -> None:
    for row in range(first, last):
        sums = products[row]
        limit = row if lower_only else len(sums)
        for entry in range(indptr[row], indptr[row + 1]):
            column, value = np.uint32(indices[entry]), values[entry]
            if bounds[column, 0] < 0:
                dense[row, edge - 1 - bounds[column, 0]] = value
                continue
            for place in range(np.uint64(bounds[column, 0]), np.uint64(bounds[column, 1])):
                if rows[place] > limit:
                    break
                sums[rows[place]] += value * weights[place]


@njit(cache=True, nogil=True)
def _mirror(square: np.ndarray) -> None:
    for top in range(0, len(square), 16):
        for row in range(top, len(square)):
            for column in range(top, min(top + 16, row)):
                square[column, row] = square[row, column]
