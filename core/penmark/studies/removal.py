"""Ablation by removing features one at a time, in shuffled orders, until one is left."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import stats


@dataclass(frozen=True)
class Removals:
    """`margins` are half-widths of 95% intervals over the orders. `curve` is the mean error after 0, 1, … removals."""

    influences: np.ndarray
    margins: np.ndarray
    curve: np.ndarray


def remove_in_turn(features: int, orders: int, seed: int, errors_of: Callable[[np.ndarray], np.ndarray]) -> Removals:
    """A feature's influence is the mean rise in error at the step that removes it.

    `errors_of` takes masks of shape (subsets, features), and is asked about each distinct subset once.
    """
    turns = np.random.default_rng(seed).permuted(np.tile(np.arange(features), (orders, 1)), axis=1)
    kept = turns[:, None, :] >= np.arange(features)[:, None]
    subsets, places = np.unique(kept.reshape(-1, features), axis=0, return_inverse=True)
    errors = errors_of(subsets)[places.reshape(orders, features)]
    # The feature left at the end of an order is never removed, and has no value there.
    rises = np.ma.masked_invalid(np.take_along_axis(np.diff(errors, append=np.nan), turns, axis=1))
    counts = rises.count(axis=0)
    margins = rises.std(axis=0, ddof=1) / np.ma.sqrt(counts) * stats.t.ppf(0.975, counts - 1)
    return Removals(rises.mean(axis=0).filled(np.nan), margins.filled(np.nan), errors.mean(axis=0))
