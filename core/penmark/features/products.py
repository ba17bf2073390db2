"""Products of sparse text vectors that SciPy has no quick way to take."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array


def times_dense(vectors: csr_array, weights: np.ndarray, out: np.ndarray) -> None:
    """Adds `vectors @ weights` to `out`."""
    _times_dense(vectors.data, vectors.indices, vectors.indptr, weights, out)


def row_dots(vectors: csr_array, first: np.ndarray, second: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """For each pair of rows, their dot product, and the part of it in the `marked` columns. Shape (2, pairs)."""
    return _row_dots(vectors.data, vectors.indices, vectors.indptr, first, second, marked)


@njit(cache=True, nogil=True, fastmath=True)
def _times_dense(
    values: np.ndarray, indices: np.ndarray, indptr: np.ndarray, weights: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        target = out[row]
        for entry in range(indptr[row], indptr[row + 1]):
            value, weight = values[entry], weights[indices[entry]]
            for axis in range(len(target)):
                target[axis] += value * weight[axis]


@njit(cache=True, nogil=True)
def _row_dots(
    values: np.ndarray,
    indices: np.ndarray,
    indptr: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    marked: np.ndarray,
) -> np.ndarray:
    dots = np.zeros((2, len(first)))
    scattered = np.zeros(len(marked), np.float32)
    for pair in range(len(first)):
        entries = range(indptr[first[pair]], indptr[first[pair] + 1])
        for entry in entries:
            scattered[np.uint32(indices[entry])] = values[entry]
        whole = part = 0.0
        for entry in range(indptr[second[pair]], indptr[second[pair] + 1]):
            column = np.uint32(indices[entry])
            product = scattered[column] * values[entry]
            whole += product
            part += product * marked[column]
        dots[0, pair], dots[1, pair] = whole, part
        for entry in entries:
            scattered[np.uint32(indices[entry])] = 0
    return dots
