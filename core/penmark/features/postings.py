"""Sparse text vectors stored by n-gram: which texts hold each, and with what value."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array


class Postings:
    """One block of the vectors of fewer than 65,536 texts, in six bytes an entry.

    `counts` (of texts), `means` and `energies` (sums of squares) describe each column as it was given.
    """

    def __init__(self, vectors: csr_array) -> None:
        self._size, width = vectors.shape
        self._bounds, self._rows, self._values = _by_column(vectors.data, vectors.indices, vectors.indptr, width)
        self.counts = np.diff(self._bounds)
        self.means = self.blend(np.full(self._size, 1 / self._size))
        self.energies = _energies(self._bounds, self._values)

    def copy_out(self, columns: np.ndarray, out: np.ndarray) -> None:
        """Writes each of the `columns` to a row of `out`."""
        for row, column in zip(out, columns.tolist(), strict=True):
            entries = slice(*self._bounds[column : column + 2])
            row[self._rows[entries]] = self._values[entries]

    def empty(self, unwanted: np.ndarray) -> None:
        """Frees the entries of the columns at which `unwanted` is true."""
        used = _empty(self._bounds, self._rows, self._values, unwanted)
        self._rows, self._values = self._rows[:used].copy(), self._values[:used].copy()

    def products_within(self, labels: np.ndarray) -> np.ndarray:
        """For each of the texts' sorted `labels`, the sum of the dot products of its pairs of texts."""
        return _products_within(self._bounds, self._rows, self._values, labels)

    def products_with_mean(self) -> np.ndarray:
        return _products_with(self._bounds, self._rows, self._values, self.means, self._size)

    def squares(self) -> np.ndarray:
        """Each text's squared length."""
        return _squares(self._rows, self._values, self._size)

    def add_products(self, vectors: csr_array, out: np.ndarray) -> None:
        """Adds each vector's dot product with each stored text to `out`."""
        _add_products(vectors.data, vectors.indices, vectors.indptr, self._bounds, self._rows, self._values, out)

    def blend(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the texts' vectors."""
        return _blend(self._bounds, self._rows, self._values, weights.astype(np.float32))

    def holders(self, column: int) -> np.ndarray:
        return self._rows[self._bounds[column] : self._bounds[column + 1]].astype(int)


@njit(cache=True, nogil=True)
def _by_column(
    data: np.ndarray, indices: np.ndarray, indptr: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    places = np.zeros(width + 2, np.uint32)
    for column in indices:
        places[np.uint32(column + 2)] += 1
    for column in range(width):
        places[column + 2] += places[column + 1]
    rows, values = np.empty(len(data), np.uint16), np.empty(len(data), np.float32)
    for row in range(len(indptr) - 1):
        for entry in range(indptr[row], indptr[row + 1]):
            slot = np.uint32(indices[entry] + 1)
            rows[places[slot]], values[places[slot]] = row, data[entry]
            places[slot] += 1
    return places[:-1], rows, values


@njit(cache=True, nogil=True)
def _energies(bounds: np.ndarray, values: np.ndarray) -> np.ndarray:
    energies = np.zeros(len(bounds) - 1, np.float32)
    for column in range(len(energies)):
        for value in values[bounds[column] : bounds[column + 1]]:
            energies[column] += value * value
    return energies


@njit(cache=True, nogil=True)
def _squares(rows: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    squares = np.zeros(size)
    for entry in range(len(rows)):
        squares[rows[entry]] += values[entry] ** 2
    return squares


@njit(cache=True, nogil=True)
def _empty(bounds: np.ndarray, rows: np.ndarray, values: np.ndarray, unwanted: np.ndarray) -> int:
    used, start = 0, np.int64(0)
    for column in range(len(unwanted)):
        end = np.int64(bounds[column + 1])
        for entry in range(end if unwanted[column] else start, end):
            rows[used], values[used] = rows[entry], values[entry]
            used += 1
        start, bounds[column + 1] = end, used
    return used


@njit(cache=True, nogil=True)
def _products_within(bounds: np.ndarray, rows: np.ndarray, values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    sums = np.zeros(labels[-1] + 1)
    for column in range(len(bounds) - 1):
        last, before = -1, 0.0
        for place in range(np.uint64(bounds[column]), np.uint64(bounds[column + 1])):
            label = labels[rows[place]]
            before *= label == last
            sums[label] += before * values[place]
            last, before = label, before + values[place]
    return sums


@njit(cache=True, nogil=True)
def _products_with(
    bounds: np.ndarray, rows: np.ndarray, values: np.ndarray, vector: np.ndarray, size: int
) -> np.ndarray:
    sums = np.zeros(size)
    for column in range(len(vector)):
        for place in range(np.uint64(bounds[column]), np.uint64(bounds[column + 1])):
            sums[rows[place]] += vector[column] * values[place]
    return sums


@njit(cache=True, nogil=True)
def _add_products(
    data: np.ndarray,
    indices: np.ndarray,
    indptr: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    values: np.ndarray,
    out: np.ndarray,
) -> None:
    for text in range(len(out)):
        sums = out[text]
        for entry in range(indptr[text], indptr[text + 1]):
            column, value = np.uint32(indices[entry]), data[entry]
            for place in range(np.uint64(bounds[column]), np.uint64(bounds[column + 1])):
                sums[rows[place]] += value * values[place]


@njit(cache=True, nogil=True, fastmath=True)
def _blend(bounds: np.ndarray, rows: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    sums = np.empty(len(bounds) - 1, np.float32)
    for column in range(len(sums)):
        total = np.float32(0)
        for place in range(np.uint64(bounds[column]), np.uint64(bounds[column + 1])):
            total += weights[rows[place]] * values[place]
        sums[column] = total
    return sums
