"""How like the validated texts a pair is.

Two journalists look like one person beside a population of bloggers. So the sharp calibration, which knows one
genre well, is trusted only as far as both texts clearly belong to that genre.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from penmark.evidence.logistic import fit_binary
from penmark.verification.fusion import balanced, with_length
from penmark.verification.measures import NEAR_SUBJECT, Measures, pair_length

# The largest ratio, either way, for texts of a kind that nothing shipped has seen.
CAP = 10
# The genre classifier knows a few genres only. Its log odds are bounded, and lowered for all the others.
_SUREST, _UNKNOWN_GENRES = 7.0, 2.25
# Standard deviations below the home genre's typicality, in the worst block of both texts, where doubt begins.
_ATYPICAL = 1.15
_SAME_GENRE = 0.05
# A cosine of topic vectors that few pairs of different bloggers reach.
_SAME_SUBJECT = 0.5


@dataclass(frozen=True)
class Familiarity:
    """`curves` and `spreads` give the home genre's typicality in each block, as quadratics in log length.

    `likeness` gives the log odds of the home genre from how alike a pair is: in other genres, everyone is.
    `strengths` is the curve of the home genre's embedding lengths.
    """

    home: np.ndarray
    curves: np.ndarray
    spreads: np.ndarray
    likeness: np.ndarray
    strengths: np.ndarray

    @classmethod
    def learn(cls, home: int, at_home: Measures, elsewhere: Sequence[Measures]) -> "Familiarity":
        basis = _basis(at_home["words"]).reshape(-1, 3)
        values = at_home["typicality"].reshape(len(basis), -1)
        curves = np.linalg.lstsq(basis, values)[0]
        spreads = np.linalg.lstsq(basis, np.abs(values - basis @ curves) * np.sqrt(np.pi / 2))[0]
        terms = np.vstack([_likeness_terms(measures) for measures in (at_home, *elsewhere)])
        inside = np.arange(len(terms)) < len(at_home["words"])
        prior = np.zeros(terms.shape[1]), np.full(terms.shape[1], 0.3)
        likeness = fit_binary(terms, inside * 1.0, 1000 * balanced(inside), *prior)
        return cls(np.array(home), curves, spreads, likeness, np.linalg.lstsq(basis, at_home["strength"].ravel())[0])

    def assess(self, measures: Measures) -> Measures:
        return {"trust": self._trust(measures), "marked": self._marked(measures)}

    def _marked(self, measures: Measures) -> np.ndarray:
        """How much style the encoder finds, up to 1. In a new genre, a likeness of two plain texts means little."""
        excess = (measures["strength"] - _basis(measures["words"]) @ self.strengths).mean(axis=1)
        return np.clip(0.5 + 4 * excess, 0.2, 1)

    def _trust(self, measures: Measures) -> np.ndarray:
        """From 0 to 1: how surely each pair is of the home genre."""
        wording = logit(np.clip(measures["genres"][:, :, int(self.home)], 1e-9, 1 - 1e-9)).mean(axis=1)
        basis = _basis(measures["words"])
        deviations = (measures["typicality"] - basis @ self.curves) / np.maximum(basis @ self.spreads, 1e-3)
        oddness = np.maximum(-deviations.min(axis=2).max(axis=1) - _ATYPICAL, 0)
        # A longer text of the home genre shows it more clearly, so more is asked of it.
        length = np.log(pair_length(measures["words"]) / 300)
        by_wording = 2 * (np.minimum(wording, _SUREST) - _UNKNOWN_GENRES - np.minimum(length, 0.7))
        # Two people who write on one subject are a narrower population than the home genre's.
        narrowness = np.maximum(_subject_nearness(measures) - NEAR_SUBJECT, 0)
        return expit(by_wording + _likeness_terms(measures) @ self.likeness - 4.7 * oddness - 30 * narrowness)


def _likeness_terms(measures: Measures) -> np.ndarray:
    style = measures["style"]
    terms = [
        np.ones(len(style)),
        *(3 * term for term in (style, style**2, measures["style own"], measures["style cohort"])),
    ]
    return with_length(terms, measures["words"])


def genres_differ(chances: np.ndarray) -> bool:
    """`chances` has a row of genre probabilities for each side."""
    return bool(chances.prod(axis=0).sum() < _SAME_GENRE)


def same_subject(measures: Measures) -> bool:
    """Two people on one subject share far more words than the validation's pairs of strangers did."""
    return bool(_subject_nearness(measures).mean() > _SAME_SUBJECT)


def _subject_nearness(measures: Measures) -> np.ndarray:
    """Long texts touch on more subjects, so any two of them look nearer. With no topic vectors, none are near."""
    return measures.get("subject", 0) - 0.08 * np.maximum(np.log(pair_length(measures["words"]) / 300), 0)


def _basis(words: np.ndarray) -> np.ndarray:
    length = np.log(np.clip(words, 25, 1200) / 300)
    return np.stack([np.ones_like(length), length, length**2], axis=-1)
