"""Measures to a likelihood ratio, for any method.

A cautious calibration is learned across genres, most of them unseen by the encoder that measured them.
A sharp one is learned on the home genre. A pair's ratio lies between the two, by how familiar it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from penmark.evidence.logistic import fit_binary
from penmark.verification.measures import Measures, pair_length
from penmark.verification.methods import Method

LONGEST_WORDS = 2500
_TRIALS_PER_GENRE = 500
_CAUTIOUS_PRECISION, _SHARP_PRECISION = 1.0, 0.5


@dataclass(frozen=True)
class Fusion:
    method: Method
    cautious: np.ndarray
    sharp: np.ndarray

    def log_lrs(self, measures: Measures) -> np.ndarray:
        """`measures` includes `trust`. Chances are mixed, not log odds, so a doubted extreme stays moderate."""
        cautious = design(self.method, measures, sharp=False) @ self.cautious
        sharp, trust = design(self.method, measures, sharp=True) @ self.sharp, measures["trust"]
        same, different = (trust * expit(sign * sharp) + (1 - trust) * expit(sign * cautious) for sign in (1, -1))
        # The ratio fades as the texts look like kinds on which nothing was validated.
        return np.log10(same / different) * measures["validated"]


def fit_fusion(method: Method, genres: Sequence[Measures], home: Measures) -> Fusion:
    """Each set of trials has `same`. Every genre counts alike in the cautious calibration."""

    def fit(sets: Sequence[Measures], sharp: bool, worth: float, precision: float) -> np.ndarray:
        features = np.vstack([design(method, trials, sharp) for trials in sets])
        same = np.concatenate([trials["same"] for trials in sets])
        weights = np.concatenate([worth * balanced(trials["same"]) for trials in sets])
        precisions = np.r_[0.02, np.full(features.shape[1] - 1, precision)]
        return fit_binary(features, same.astype(float), weights, np.zeros(features.shape[1]), precisions)

    cautious = fit(genres, False, _TRIALS_PER_GENRE, _CAUTIOUS_PRECISION)
    return Fusion(method, cautious, fit([home], True, len(home["same"]) / 2, _SHARP_PRECISION))


def design(method: Method, measures: Measures, sharp: bool) -> np.ndarray:
    terms = [np.ones(len(measures["words"]))]
    if method.comparer:
        terms.append(measures["score"])
    for name in method.weighs:
        if name == "style":
            kinds = ("", " own", " cohort") if sharp else ("", " own")
            terms += [-np.log(1.02 - measures[name + kind]) for kind in kinds]
        elif name in measures:
            kinds = ("", " own", " rare") if sharp else ("", " own")
            terms += [5 * np.sqrt(measures[name + kind] + 1e-4) for kind in kinds]
    return with_length(terms, measures["words"])


def with_length(terms: Sequence[np.ndarray], words: np.ndarray) -> np.ndarray:
    """The terms as columns, each also in product with the texts' log length."""
    words = np.minimum(words, LONGEST_WORDS)
    length = np.log(pair_length(words) / 300)[:, None]
    columns = np.column_stack(terms)
    return np.column_stack([columns, columns * length / 2, length**2 / 4, np.abs(np.log(words[:, 0] / words[:, 1]))])


def balanced(same: np.ndarray) -> np.ndarray:
    """Weights that add up to 1, half on each side."""
    return 0.5 / np.where(same, same.sum(), (~same).sum())
