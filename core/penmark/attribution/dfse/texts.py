"""Texts with what is measured of each once, whatever fold it falls in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from penmark.attribution.trials import rows_by_value
from penmark.errors import PenmarkError
from penmark.features.streams import Streams, View
from penmark.language.tokens import tokenize, word_ids

_MANY_PER_AUTHOR = 40


@dataclass(frozen=True)
class Texts:
    """`measures` is (texts, `measures.NAMES`). Given `kept_words`, all other words are masked."""

    texts: Sequence[str]
    measures: np.ndarray
    english: bool = True
    kept_words: np.ndarray | None = None

    @cached_property
    def streams(self) -> Streams:
        return Streams(tokenize(self.texts), word_ids([]) if self.kept_words is None else self.kept_words)

    @property
    def word_view(self) -> View:
        return View.WORDS if self.kept_words is None else View.FRAMES

    @property
    def character_view(self) -> View:
        return View.CHARACTERS if self.kept_words is None else View.SHAPES

    @property
    def has_subjects(self) -> bool:
        """Whether sentences may be clustered by meaning."""
        return self.english and self.kept_words is None

    def take(self, rows: np.ndarray) -> "Texts":
        return Texts([self.texts[row] for row in rows], self.measures[rows], self.english, self.kept_words)


@dataclass(frozen=True)
class Split:
    """Rows of the training texts. Networks and SVCs learn from the `taught`; every choice is made on the `aside`."""

    labels: np.ndarray
    taught: np.ndarray
    aside: np.ndarray


def set_aside(labels: np.ndarray, groups: np.ndarray, seed: int) -> Split:
    """A fifth of each author's texts, or a tenth where there are many. Groups stay whole where they can."""
    folds = 10 if len(labels) >= _MANY_PER_AUTHOR * (labels.max() + 1) else 5
    random = np.random.default_rng(seed)
    aside = np.zeros(len(labels), bool)
    sizes = np.bincount(groups)
    for own in rows_by_value(labels):
        wanted, shuffled = round(len(own) / folds), random.permutation(np.unique(groups[own]))
        for group in shuffled[np.argsort(np.maximum(sizes[shuffled], wanted), kind="stable")]:
            trial = aside | (groups == group)
            # Where every group is too large the smallest is taken, so that the author is tested at all.
            fits = not aside[own].any() or trial[own].sum() <= wanted
            if fits and np.bincount(labels, ~trial).all():
                aside = trial
    if len(set(labels[aside])) < 2:
        raise PenmarkError("DFSE needs texts that it can set aside, and these are all near-duplicates of each other.")
    return Split(labels, np.flatnonzero(~aside), np.flatnonzero(aside))
