"""Measures to a likelihood ratio, for any method.

A sharp calibration is learned on the home genre, a broad one on every calibrated genre, and a cautious one on
genres as an encoder sees them that has never met them. A pair's ratio mixes the three by what its texts look like.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from penmark.evidence.likelihood import LN10
from penmark.evidence.logistic import fit_choice
from penmark.verification.measures import NEAR_SUBJECT, Measures, pair_length
from penmark.verification.methods import Method

LONGEST_WORDS = 2500
_GENRE_WORTH = 500
# A row for each kind of trial: two authors, one author, two on one subject, one on two subjects.
# The first column is the evidence for one author, and the others are what sets each misleading kind apart.
_KINDS = np.array([[-0.5, 0, 0], [0.5, 0, 0], [-0.5, 1, 0], [0.5, 0, 1]])


@dataclass(frozen=True)
class Fusion:
    """Each calibration has a row for each term and a column for each kind of trial."""

    method: Method
    sharp: np.ndarray
    broad: np.ndarray
    cautious: np.ndarray

    def log_lrs(self, measures: Measures) -> np.ndarray:
        """`measures` includes familiarity's. Chances are mixed, not log odds, so a doubted extreme stays moderate."""
        doubt, plain = 1 - measures["trust"], design(self.method, measures, sharp=False)
        unknown = doubt * (1 - measures["familiar"])
        shares = np.stack([1 - doubt, doubt - unknown, unknown])[:, :, None]
        logits = np.stack([design(self.method, measures, True) @ self.sharp, plain @ self.broad, plain @ self.cautious])
        logits -= logsumexp(logits, axis=2, keepdims=True)
        different, same = (logsumexp(logits[:, :, side::2], axis=(0, 2), b=shares) for side in (0, 1))
        # In a new genre the ratio fades for plain styles, and for kinds of text on which nothing was validated.
        shrink = measures["marked"] * (1 - measures["untested"] ** 3)
        return (same - different) / LN10 * (1 - unknown * (1 - shrink))


def fit_fusion(method: Method, new: Sequence[Measures], seen: Sequence[Measures], home: Measures) -> Fusion:
    """Each set of trials has `same` and `misleading`. A method that learns nothing from genres has no `new` ones."""
    everything, strange = [*new, *seen, home], new or seen
    return Fusion(
        method,
        _fit(method, [home], [np.count_nonzero(~home["misleading"]) / 2], misleading=0.1, sharp=True),
        _fit(method, everything, [_GENRE_WORTH] * len(everything), misleading=0.15),
        _fit(method, [*strange, home], [*[_GENRE_WORTH] * len(strange), _GENRE_WORTH / 4], misleading=0.25),
    )


def _fit(
    method: Method, sets: Sequence[Measures], worths: Sequence[float], misleading: float, sharp: bool = False
) -> np.ndarray:
    """Each set counts as `worth` trials. `misleading` is the share of cases whose subjects are taken to mislead."""
    terms = np.vstack([design(method, trials, sharp) for trials in sets])
    kinds = [2 * trials["misleading"] + trials["same"] for trials in sets]
    share, contrasts = (misleading, _KINDS) if sets[0]["misleading"].any() else (0, _KINDS[:2, :1])
    priors = np.array([1 - share, 1 - share, share, share]) / 2
    weights = np.concatenate(
        [worth * priors[own] / np.bincount(own)[own] for worth, own in zip(worths, kinds, strict=True)]
    )
    precisions = np.r_[0.02, np.full(terms.shape[1] - 1, 0.5 if sharp else 1.0)].repeat(contrasts.shape[1])
    features = np.einsum("nt,kc->nktc", terms, contrasts).reshape(len(terms), len(contrasts), -1)
    targets = np.eye(len(contrasts))[np.concatenate(kinds)]
    fitted = fit_choice(features, targets, weights, np.zeros(len(precisions)), precisions)
    return fitted.reshape(terms.shape[1], -1) @ contrasts.T


def design(method: Method, measures: Measures, sharp: bool) -> np.ndarray:
    terms = [np.ones(len(measures["words"]))]
    if method.comparer:
        terms.append(measures["score"])
    kinds: tuple[str, ...]
    for name in (name for name in method.weighs if name in measures):
        if name == "style":
            kinds = ("", " own", " local", " cohort") if sharp else ("", " own", " local")
            terms += [-np.log(1.02 - measures[name + kind]) for kind in kinds]
        elif name == "subject":
            nearness = measures[name]
            terms += [
                4 * np.maximum(nearness - NEAR_SUBJECT, 0),
                3 * np.maximum(nearness - measures["subject own"], -0.1),
            ]
            terms += [-np.log(1.02 - nearness)] if sharp else []
        elif name == "bert":
            terms += [5 * measures[name]] if sharp else []
        else:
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
