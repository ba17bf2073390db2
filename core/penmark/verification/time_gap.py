"""Using the years between two texts. One author's texts drift apart, so a likeness across years says more."""

from dataclasses import dataclass

import numpy as np

from penmark.evidence.likelihood import LN10
from penmark.evidence.logistic import fit_binary
from penmark.verification.fusion import balanced

EDGES = np.array([0.25, 1, 2, 5, 10, 20])
_FEWEST_TRIALS = 10
_FURTHEST = 2.0


@dataclass(frozen=True)
class GapBand:
    """Trials of one kind whose texts lie `years` apart, at the median.

    `confidence` is the mean probability, at even priors, that the ratio gave to the right proposition.
    """

    same: bool
    years: float
    trials: int
    accuracy: float
    confidence: float


def unusual_gap(years: np.ndarray, usual: np.ndarray | float) -> np.ndarray:
    """How much longer the gap is than the `usual` one in the validation, on a log scale."""
    return np.clip(np.log1p(years) - usual, -_FURTHEST, _FURTHEST)


def allow_for_gap(log_lrs: np.ndarray, excess: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    return log_lrs * (1 + coefficients[0] * excess) + coefficients[1] * excess / LN10


def fit_gap(
    log_lrs: np.ndarray, same: np.ndarray, years: np.ndarray, excess: np.ndarray, genres: np.ndarray
) -> np.ndarray:
    """Both kinds of pair count alike at every gap, so that the gap itself is no evidence."""
    cells = np.digitize(years, EDGES) + 100 * genres
    weights = np.zeros(len(same))
    for cell in np.unique(cells):
        inside = cells == cell
        if (fewer := min(same[inside].sum(), (~same[inside]).sum())) >= _FEWEST_TRIALS:
            weights[inside] = fewer * balanced(same[inside])
    scores = log_lrs * LN10
    # Each genre has an offset and a slope of its own, so that its miscalibration is not blamed on its gaps.
    members = genres[:, None] == np.unique(genres)
    features = np.column_stack([scores * excess, excess, members * scores[:, None], members])
    count = members.shape[1]
    prior = np.r_[0, 0, np.ones(count), np.zeros(count)], np.r_[50, 5, np.ones(2 * count)]
    return fit_binary(features, same.astype(float), weights, *prior)[:2]


def gap_bands(log_lrs: np.ndarray, same: np.ndarray, years: np.ndarray) -> tuple[GapBand, ...]:
    towards_truth = np.where(same, log_lrs, -log_lrs)
    bands = []
    for kind in (True, False):
        for band in range(len(EDGES) + 1):
            inside = (same == kind) & ~np.isnan(years) & (np.digitize(years, EDGES) == band)
            if inside.sum() >= _FEWEST_TRIALS:
                right = towards_truth[inside]
                measures = np.median(years[inside]), (right > 0).mean(), (1 / (1 + 10**-right)).mean()
                gap, accuracy, confidence = map(float, measures)
                bands.append(GapBand(kind, gap, int(inside.sum()), accuracy, confidence))
    return tuple(bands)
