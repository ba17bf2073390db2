"""What a set of mock trials says about a likelihood ratio: its cost, its error rates, its interval, its bounds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from penmark.evidence.likelihood import LN10, cllr, cllr_min, misleading_rates, upper_bounds
from penmark.evidence.logistic import fit_binary

RESAMPLES = 200
# The bound is one that three resamples in four support.
_BOUND_QUANTILE = 0.25


@dataclass(frozen=True, eq=False)
class Validation:
    """Trials with known answers. `trial_authors` has a column for each side, and `raw_log_lrs` are unbounded."""

    description: str
    words: int
    raw_log_lrs: np.ndarray
    trial_authors: np.ndarray

    @cached_property
    def same(self) -> np.ndarray:
        return self.trial_authors[:, 0] == self.trial_authors[:, 1]

    @property
    def log_lrs(self) -> np.ndarray:
        """The trials' ratios as they would have been reported."""
        return np.clip(self.raw_log_lrs, *self.bounds)

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """The weakest and strongest log ratio that these trials can support."""
        lower, upper = (
            float(np.quantile(upper_bounds(sign * self.raw_log_lrs, side, self._resamples), _BOUND_QUANTILE))
            for sign, side in ((-1, ~self.same), (1, self.same))
        )
        return -lower, upper

    def interval(self, log_lr: float) -> tuple[float, float]:
        """Where the ratio falls in 95% of recalibrations on resampled authors. It always holds the ratio."""
        low, high = np.quantile(self._recalibrations @ [1 / LN10, log_lr], [0.025, 0.975])
        return min(float(low), log_lr), max(float(high), log_lr)

    @cached_property
    def summary(self) -> "Summary":
        log_lrs, same = self.log_lrs, self.same
        return Summary(
            description=self.description,
            words=self.words,
            authors=len(np.unique(self.trial_authors)),
            same_author_trials=int(same.sum()),
            different_author_trials=int((~same).sum()),
            cllr=cllr(log_lrs, same),
            cllr_min=cllr_min(log_lrs, same),
            misleading=misleading_rates(log_lrs, same, 1),
            strongly_misleading=misleading_rates(log_lrs, same, 100),
        )

    @property
    def confusion(self) -> np.ndarray:
        """Rows: one author, different authors. Columns: a ratio above 2, between, below 1/2."""
        columns = 2 - np.digitize(self.log_lrs, [-np.log10(2), np.log10(2)])
        return np.array([np.bincount(columns[side], minlength=3) for side in (self.same, ~self.same)])

    @cached_property
    def _resamples(self) -> np.ndarray:
        """Trial weights under each resample of the authors, since pairs that share one are not independent."""
        authors, places = np.unique(self.trial_authors, return_inverse=True)
        counts = np.random.default_rng(0).multinomial(len(authors), np.full(len(authors), 1 / len(authors)), RESAMPLES)
        first, second = places.reshape(-1, 2).T
        return (counts[:, first] * np.where(self.same, 1, counts[:, second])).astype(np.float32)

    @cached_property
    def _recalibrations(self) -> np.ndarray:
        """An offset and a slope for each resample: one Newton step from the fit to all the trials."""
        features = np.column_stack([np.ones(len(self.same)), self.log_lrs * LN10])
        half = len(features) / 2
        even = half / np.where(self.same, self.same.sum(), (~self.same).sum())
        fitted = fit_binary(features, self.same.astype(float), even, np.array([0.0, 1.0]), np.ones(2))
        chances = expit(features @ fitted)
        curvature = (features * (even * chances * (1 - chances))[:, None]).T @ features + np.eye(2)
        weights = self._resamples.astype(float)
        for side in (self.same, ~self.same):
            weights[:, side] *= half / np.maximum(weights[:, side].sum(axis=1, keepdims=True), 1)
        return fitted + np.linalg.solve(curvature, (((weights - even) * (self.same - chances)) @ features).T).T


@dataclass(frozen=True)
class Summary:
    """Each pair of rates gives different-author trials that pointed to one author, then the reverse.

    `misleading` counts any ratio on the wrong side of 1, and `strongly_misleading` those past 100.
    """

    description: str
    words: int
    authors: int
    same_author_trials: int
    different_author_trials: int
    cllr: float
    cllr_min: float
    misleading: tuple[float, float]
    strongly_misleading: tuple[float, float]

    @property
    def statement(self) -> str:
        return (
            f"Validated on {self.same_author_trials:,} same-author and {self.different_author_trials:,} "
            f"different-author pairs of about {self.words:,} words a side, by {self.authors:,} authors: "
            f"{self.description}. Cllr there was {self.cllr:.2f}."
        )
