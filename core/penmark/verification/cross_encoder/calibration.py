"""From the network's log odds to a likelihood ratio, by the length of the windows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from penmark.evidence.likelihood import LN10
from penmark.evidence.logistic import fit_binary
from penmark.evidence.validation import Validation
from penmark.features.arrays import Arrays
from penmark.verification.fusion import balanced
from penmark.verification.trials import WORTH_PER_AUTHOR

WIDTHS = (32, 90, 254)
_FOLDS = 4


def calibrate(scores: np.ndarray, authors: np.ndarray, tokens: np.ndarray, words: np.ndarray) -> Arrays:
    """`scores` has a row of trials for each width, whose usual `tokens` and `words` a side are given.

    Each trial's stored ratio comes from a line fitted without either of its authors.
    """
    folds = np.sort(authors % _FOLDS, axis=1)
    held_out = np.zeros(scores.shape)
    for own in np.unique(folds, axis=0):
        inside, strangers = (folds == own).all(axis=1), ~np.isin(folds, own).any(axis=1)
        for row, ratios in zip(scores, held_out, strict=True):
            offset, slope = _line(row[strangers], authors[strangers])
            ratios[inside] = offset + slope * row[inside]
    lines = np.array([_line(row, authors) for row in scores])
    return {"tokens": tokens, "words": words, "lines": lines, "scores": scores, "log_lrs": held_out, "authors": authors}


@dataclass(frozen=True, eq=False)
class Calibration:
    arrays: Arrays
    description: str

    def log_lrs(self, scores: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """Between the widths tried, their lines are blended. At half the narrowest, no evidence is left."""
        widths = np.log(np.r_[self.arrays["tokens"][0] / 2, self.arrays["tokens"]])
        places = np.log(np.maximum(tokens, 1))
        offsets, slopes = (np.interp(places, widths, np.r_[0, column]) for column in self.arrays["lines"].T)
        return offsets + slopes * scores

    def validation(self, tokens: float) -> Validation:
        return self.validations[np.abs(np.log(self.arrays["tokens"] / max(tokens, 1))).argmin()]

    @cached_property
    def validations(self) -> list[Validation]:
        return [
            Validation(self.description, int(words), log_lrs, self.arrays["authors"])
            for words, log_lrs in zip(self.arrays["words"], self.arrays["log_lrs"], strict=True)
        ]


def _line(scores: np.ndarray, authors: np.ndarray) -> np.ndarray:
    """An offset and a slope, to log10 ratios. Scores that tell nothing, or point the wrong way, give a ratio of 1."""
    same = authors[:, 0] == authors[:, 1]
    if same.all() or not same.any() or not scores.std():
        return np.zeros(2)
    features = np.column_stack([np.ones(len(same)), (scores - scores.mean()) / scores.std()])
    weights = balanced(same) * min(WORTH_PER_AUTHOR * len(np.unique(authors)), len(same))
    offset, slope = fit_binary(features, same * 1.0, weights, np.zeros(2), np.full(2, 0.5))
    slope /= scores.std()
    return np.array([offset - slope * scores.mean(), slope]) / LN10 if slope > 0 else np.zeros(2)
