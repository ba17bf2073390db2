"""Measures of a set of likelihood ratios. Ratios are log10 throughout, and `same` is the truth of each."""

import numpy as np

LN10 = float(np.log(10))
_GRID = np.arange(0.0, 6.0, 0.01)


def cllr(log_lrs: np.ndarray, same: np.ndarray) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006): 0 is perfect, 1 is as good as saying nothing."""
    costs = np.logaddexp(0, np.where(same, -log_lrs, log_lrs) * LN10) / np.log(2)
    return float((costs[same].mean() + costs[~same].mean()) / 2)


def cllr_min(log_lrs: np.ndarray, same: np.ndarray) -> float:
    """The cost after the best recalibration that keeps the ratios' order."""
    from scipy.optimize import isotonic_regression

    _, places, counts = np.unique(log_lrs, return_inverse=True, return_counts=True)
    chances = isotonic_regression(np.bincount(places, same) / counts, weights=counts).x[places]
    with np.errstate(divide="ignore"):
        return cllr(np.log10(chances) - np.log10(1 - chances) - np.log10(same.sum() / (~same).sum()), same)


def misleading_rates(log_lrs: np.ndarray, same: np.ndarray, strength: float) -> tuple[float, float]:
    """The shares of different-author pairs at `strength` or more, and of same-author pairs as far the other way."""
    limit = max(np.log10(strength), 1e-9)
    return float((log_lrs[~same] >= limit).mean()), float((log_lrs[same] <= -limit).mean())


def upper_bounds(log_lrs: np.ndarray, same: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The empirical upper bound (Vergeer and others 2016) under each row of trial `weights`.

    It is the largest ratio at which acting on the system still beats ignoring it, were the next trial of
    each kind to mislead.
    """
    above = (log_lrs[:, None] > _GRID).astype(np.float32)
    rates = [
        (weights[:, side] @ above[side] + extra) / (weights[:, side].sum(axis=1, keepdims=True) + 1)
        for side, extra in ((same, 0), (~same, 1))
    ]
    useful = rates[0] >= 10**_GRID * rates[1]
    useful[:, 0], useful[:, -1] = True, False
    return _GRID[useful.argmin(axis=1) - 1]
