"""Ridge regression in time linear in the number of pieces, with any set of them left out in closed form.

The common n-grams, a few thousand, are fitted exactly. The millions of rare ones are taken as uncorrelated while
solving, so that a piece's rare part is its own noise; each then weighs as the residuals of the pieces that hold it.
"""

import numpy as np
from scipy.linalg import cholesky, solve
from scipy.linalg.blas import strmm
from scipy.linalg.lapack import strtri

_ROWS_PER_STEP = 256


class SplitRidge:
    """Predicts each author's indicator. `labels` must be sorted.

    `common` has a row for each common n-gram and a last one, for the intercept; its columns are the pieces, and
    it is overwritten. `noise` is each piece's squared length in the rare n-grams, plus the penalty.
    A text comes as its `rare` products with the pieces, and as `lean(common n-grams, rare)`.
    """

    def __init__(self, common: np.ndarray, noise: np.ndarray, labels: np.ndarray) -> None:
        self._labels, self._firsts = labels, np.flatnonzero(np.diff(labels, prepend=-1))
        self._roots = (noise**-0.5).astype(np.float32)
        # Centred, the system is well enough conditioned for single precision.
        self._centre = common @ (self._roots**2 / (self._roots**2).sum())
        self._centre[-1] = -1
        common -= self._centre[:, None]
        common *= self._roots
        system = common @ common.T
        system.flat[: -1 : len(system) + 1] += 1
        factor = cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
        self._whitener = strtri(factor, lower=1, overwrite_c=1)[0]
        # In these coordinates the system is the identity, which makes leaving pieces out cheap.
        self._pieces = strmm(1, self._whitener, common.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
        steps = np.split(self._pieces, range(_ROWS_PER_STEP, len(system), _ROWS_PER_STEP))
        self._weights = np.vstack([self.by_author(rows * self._roots) for rows in steps])

    def by_author(self, values: np.ndarray) -> np.ndarray:
        """Sums each row over each author's pieces."""
        return np.add.reduceat(values, self._firsts, axis=1)

    def lean(self, common: np.ndarray, rare: np.ndarray) -> np.ndarray:
        """The texts' common n-grams, whitened, less what the pieces that they resemble account for."""
        return (common - self._centre) @ self._whitener.T - (self._roots * rare) @ self._pieces.T

    def predict(self, lean: np.ndarray, rare: np.ndarray, without: np.ndarray) -> np.ndarray:
        """Of shape (texts, authors), as if the pieces `without` had not been given."""
        votes = self._roots**2 * rare
        if len(without):
            gone, roots = self._pieces[:, without], self._roots[without]
            lean = _rewhiten(lean + (votes[:, without] / roots) @ gone.T, gone)
            votes[:, without] = -(lean @ gone) * roots
        return lean @ self._weights + self.by_author(votes)

    def coefficients(self, author: int, without: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        """The weights of the common n-grams, those of the `rare` products, and the intercept."""
        targets, weights = self._roots * (self._labels == author), self._weights[:, author]
        if len(without):
            gone = self._pieces[:, without]
            weights = _rewhiten((weights - gone @ targets[without])[None], gone)[0]
        residuals = self._roots * (targets - weights @ self._pieces)
        residuals[without] = 0
        common = weights @ self._whitener
        return common[:-1], residuals, float(-common @ self._centre)


def _rewhiten(rows: np.ndarray, gone: np.ndarray) -> np.ndarray:
    """`rows @ inv(I - gone @ gone.T)`, through the smaller of the two systems that give it."""
    width, count = gone.shape
    if count > width:
        return solve(np.eye(width, dtype=np.float32) - gone @ gone.T, rows.T, assume_a="pos", check_finite=False).T
    return rows + np.linalg.solve(np.eye(count, dtype=np.float32) - gone.T @ gone, (rows @ gone).T).T @ gone.T
