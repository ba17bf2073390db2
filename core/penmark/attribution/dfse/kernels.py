"""The paper's ten kernels. All follow from three sums over features, so the networks' sums can be added up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit


@dataclass(frozen=True)
class Sums:
    """Between some texts (rows) and the taught ones (columns), over `width` features in [0, 1]."""

    dot: np.ndarray
    chi2: np.ndarray
    manhattan: np.ndarray
    row_squares: np.ndarray
    column_squares: np.ndarray
    width: int

    @classmethod
    def between(cls, rows: np.ndarray, columns: np.ndarray) -> "Sums":
        rows, columns = np.ascontiguousarray(rows, np.float32), np.ascontiguousarray(columns, np.float32)
        squares = (rows**2).sum(axis=1, keepdims=True), (columns**2).sum(axis=1)
        return cls(rows @ columns.T, *_distances(rows, columns.T.copy()), *squares, rows.shape[1])

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(getattr(self, name) + getattr(other, name) for name in self.__dataclass_fields__))

    def of(self, rows: slice) -> "Sums":
        pairs = self.dot[rows], self.chi2[rows], self.manhattan[rows]
        return Sums(*pairs, self.row_squares[rows], self.column_squares, self.width)

    @cached_property
    def euclidean(self) -> np.ndarray:
        return self.row_squares + self.column_squares - 2 * self.dot

    @cached_property
    def norms(self) -> np.ndarray:
        return np.sqrt(self.row_squares + np.float32(1e-12)) * np.sqrt(self.column_squares + np.float32(1e-12))


@dataclass(frozen=True)
class Gammas:
    """One over the mean of each sum among the taught texts. The usual 1 / width leaves most kernels nearly flat."""

    chi2: float
    manhattan: float
    euclidean: float
    square: float

    @classmethod
    def of(cls, taught: Sums) -> "Gammas":
        sums = taught.chi2, taught.manhattan, taught.euclidean, taught.row_squares
        return cls(*(1 / max(float(values.mean()), 1e-6) for values in sums))


def _cube(values: np.ndarray) -> np.ndarray:
    return values * values * values


def _tangent(sums: Sums, gammas: Gammas) -> np.ndarray:
    """The neural tangent kernel of one wide ReLU layer without biases (Jacot et al. 2018)."""
    cosine = np.clip(sums.dot / sums.norms, -1, 1)
    return sums.norms * (2 * cosine * np.arccos(-cosine) + np.sqrt(1 - cosine * cosine)) / np.float32(np.pi)


KERNELS: dict[str, Callable[[Sums, Gammas], np.ndarray]] = {
    "additive chi²": lambda sums, gammas: -sums.chi2,
    "chi²": lambda sums, gammas: np.exp(-gammas.chi2 * sums.chi2),
    "linear": lambda sums, gammas: sums.dot,
    "poly": lambda sums, gammas: _cube(gammas.square * sums.dot),
    "polynomial": lambda sums, gammas: _cube(gammas.square * sums.dot + 1),
    "RBF": lambda sums, gammas: np.exp(-gammas.euclidean * sums.euclidean),
    "Laplacian": lambda sums, gammas: np.exp(-gammas.manhattan * sums.manhattan),
    "sigmoid": lambda sums, gammas: np.tanh(gammas.square * sums.dot - 1),
    "cosine": lambda sums, gammas: sums.dot / sums.norms,
    "NTK": _tangent,
}


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _distances(rows: np.ndarray, by_feature: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    chi2 = np.zeros((len(rows), by_feature.shape[1]), np.float32)
    manhattan = np.zeros_like(chi2)
    for row in range(len(rows)):
        squares, gaps = chi2[row], manhattan[row]
        for feature in range(len(by_feature)):
            own, others = rows[row, feature], by_feature[feature]
            for column in range(len(others)):
                gap = own - others[column]
                gaps[column] += abs(gap)
                squares[column] += gap * gap / (own + others[column] + np.float32(1e-12))
    return chi2, manhattan
