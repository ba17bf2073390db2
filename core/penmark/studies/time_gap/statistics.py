"""The study's statistics. A `chance` is a verifier's probability of one author; exactly a half is no answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

RESAMPLES = 1000
_FEWEST_UNITS = 3
_FEWEST_IN_A_POINT = 20
_MOST_POINTS = 12


class Estimate(NamedTuple):
    """A value and its 95% interval, whose ends are NaN where the data can give none."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Resampled:
    """A statistic of the data, then of each resample: NaN where that has none of the pairs, or they are too few."""

    values: np.ndarray

    def __sub__(self, other: "Resampled") -> "Resampled":
        return Resampled(self.values - other.values)

    @property
    def estimate(self) -> Estimate:
        usable = self.values[1:][np.isfinite(self.values[1:])]
        ends = np.quantile(usable, [0.025, 0.975]) if len(usable) else (np.nan, np.nan)
        return Estimate(float(self.values[0]), *map(float, ends))


def average(parts: list[Resampled]) -> Resampled:
    return Resampled(np.mean([part.values for part in parts], axis=0))


class Resampler:
    """Pairs that share an author are not independent, so it is the `units` (pairs, 2) that are drawn again.

    A pair counts as often as its unit was drawn, or as the product for two units: Owen's pigeonhole bootstrap.
    """

    def __init__(self, units: ArrayLike, seed: int) -> None:
        names, places = np.unique(units, return_inverse=True)
        self._units = np.sort(places.reshape(-1, 2), axis=1)
        drawn = np.random.default_rng(seed).multinomial(len(names), np.full(len(names), 1 / len(names)), RESAMPLES)
        self._counts = np.vstack([np.ones(len(names)), drawn]).astype(np.float32)

    def mean(self, values: np.ndarray, rows: np.ndarray) -> Resampled:
        cells, places = np.unique(self._units[rows], axis=0, return_inverse=True)
        first, second = cells.T
        weights = self._counts[:, first] * np.where(first == second, 1, self._counts[:, second])
        sums, sizes = (weights @ np.bincount(places.ravel(), each) for each in (values[rows], None))
        means = np.divide(sums, sizes, out=np.full(len(sums), np.nan), where=sizes > 0)
        if len(np.unique(cells)) < _FEWEST_UNITS:
            means[1:] = np.nan
        return Resampled(means)

    def share(self, right: np.ndarray, rows: np.ndarray) -> Estimate:
        """Never narrower than Wilson's interval, since no resample varies where every pair is right."""
        value, low, high = self.mean(right, rows).estimate
        if np.isnan(low):
            return Estimate(value, low, high)
        wilson = stats.binomtest(round(right[rows].sum()), len(right[rows])).proportion_ci(method="wilson")
        return Estimate(value, min(low, float(wilson.low), value), max(high, float(wilson.high), value))


def rightness(chances: np.ndarray, same: np.ndarray) -> np.ndarray:
    """1 for a right answer, 0 for a wrong one, and a half for none."""
    return (1 + np.sign(chances - 0.5) * np.where(same, 1, -1)) / 2


def confidence(chances: np.ndarray) -> np.ndarray:
    """The probability of the class that was predicted."""
    return np.maximum(chances, 1 - chances)


def precision_recall_f1(right: np.ndarray, of_class: np.ndarray) -> tuple[float, float, float]:
    """The classes weigh alike, as in the paper's test sets. No answer counts as half an answer for each."""
    recall = float(right[of_class].mean())
    given = recall + float(1 - right[~of_class].mean())
    return recall / given if given else 0.0, recall, 2 * recall / (given + 1)


def mcnemar(first: np.ndarray, second: np.ndarray) -> tuple[int, int, float]:
    """The pairs that only the first got right, those that only the second did, and the exact two-sided p."""
    wins, losses = (int(np.sum(first - second == lead)) for lead in (1, -1))
    return wins, losses, float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def pearson(first: ArrayLike, second: ArrayLike) -> tuple[float, float]:
    """r and its two-sided p; NaN for fewer than three points, or a measure that never varies."""
    if np.size(first) < 3 or min(np.ptp(first), np.ptp(second)) < 1e-12:
        return np.nan, np.nan
    r, p = stats.pearsonr(first, second)
    return float(r), float(p)


def by_gap(years: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """The places in `rows`, grouped by whole years apart. Neighbouring gaps are joined until they have enough pairs."""
    places, gaps = np.flatnonzero(rows), np.round(years[rows])
    fewest = max(_FEWEST_IN_A_POINT, len(places) / _MOST_POINTS)
    groups: list[np.ndarray] = []
    for gap in np.unique(gaps):
        if groups and (len(groups[-1]) < fewest or np.sum(gaps >= gap) < fewest / 2):
            groups[-1] = np.r_[groups[-1], places[gaps == gap]]
        else:
            groups.append(places[gaps == gap])
    return groups
