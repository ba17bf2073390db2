"""Cross-validation on the known texts. Each fold refits everything: vocabulary, weights and calibration.

A method that trains networks is tested on the pieces that it set aside, since five more trainings would take long.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from penmark.attribution.calibration import Calibration
from penmark.attribution.known import MIN_WORDS, PIECE_WORDS, KnownSet, pieces_for
from penmark.attribution.model import Model
from penmark.attribution.scorer import Scores
from penmark.attribution.trials import rows_by_value, spread_over_authors
from penmark.language.spans import excerpt_span

FOLDS = 5
LENGTHS = (25, 50, 100, 250, 500, 1000, 2000, 5000)
MOST_TRIALS_PER_FOLD = 300
# A held-out text serves a length when it has at least this share of it.
_LONG_ENOUGH = 0.7


@dataclass(frozen=True)
class Validation:
    """Held-out trials of about `words` words. `confusion[i, j]` counts texts by author `i` given to `j`.

    Its last column is "none of these". `optimistic` lists authors tested on pieces of the text they were
    learned from. Unless `refitted`, the trials are of the pieces on which the model was tuned and calibrated.
    Precision, recall and F1 are NaN where there is nothing to measure them on.
    """

    authors: tuple[str, ...]
    words: int
    documents: int
    confusion: np.ndarray
    confident: int
    confident_and_wrong: int
    optimistic: tuple[str, ...]
    refitted: bool = True

    @property
    def trials(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.trials)

    @property
    def precision(self) -> np.ndarray:
        return _ratio(self.confusion.diagonal(), self.confusion[:, :-1].sum(axis=0))

    @property
    def recall(self) -> np.ndarray:
        return _ratio(self.confusion.diagonal(), self.confusion.sum(axis=1))

    @property
    def f1(self) -> np.ndarray:
        return _ratio(2 * self.confusion.diagonal(), self.confusion[:, :-1].sum(axis=0) + self.confusion.sum(axis=1))

    @property
    def statement(self) -> str:
        none = self.confusion[:, -1].sum() / self.trials
        return (
            f"In {self.trials:,} held-out trials of about {self.words:,} words, from {self.documents:,} known "
            f"documents, the right candidate was named in {self.accuracy:.0%}, a wrong one in "
            f"{abs(1 - self.accuracy - none):.0%}, and none of them in {none:.0%}. Answers at 90% or more: "
            f"{self.confident:,}, of which wrong: {self.confident_and_wrong:,}."
        )

    def to_dict(self) -> dict[str, Any]:
        measures = {
            name: [None if np.isnan(value) else value for value in getattr(self, name).tolist()]
            for name in ("precision", "recall", "f1")
        }
        return vars(self) | measures | {"confusion": self.confusion.tolist(), "statement": self.statement}


@dataclass(frozen=True)
class _Batch:
    """One fold's trials at one length."""

    length: int
    pieces: np.ndarray
    words: np.ndarray
    calibration: Calibration
    scores: Callable[[], Scores]

    def answer(self, outsider_prior: float) -> np.ndarray:
        return self.calibration.probabilities(self.scores(), self.words, outsider_prior)


class CrossValidation:
    """Runs the folds once, at every length, so that any later question about them is answered at once."""

    def __init__(self, model: Model, fit: Callable[[KnownSet], Model], seed: int) -> None:
        self._known = known = model.known
        self._batches: list[_Batch] = []
        self._refitted = len(model.scorer.testable_) == len(known.labels)
        random = np.random.default_rng(seed)
        if not self._refitted:
            self._run_fold(model, model.scorer.testable_, random)
            return
        folds = assign_folds(known, random)
        for fold in range(FOLDS):
            held = folds == fold
            # An author whose every piece is held out could not be learned, so those pieces go untested.
            held &= np.bincount(known.labels, ~held)[known.labels] > 0
            if held.any():
                self._run_fold(fit(known.subset(np.flatnonzero(~held))), np.flatnonzero(held), random)

    def _run_fold(self, model: Model, held: np.ndarray, random: np.random.Generator) -> None:
        known = self._known
        for length in LENGTHS:
            trials = list(_texts_of_length(known, held, length, random))
            if not trials:
                continue
            pieces = np.array([piece for piece, _, _ in trials])
            chosen = spread_over_authors(known.labels[pieces], MOST_TRIALS_PER_FOLD, random)
            words = np.array([trials[at][1] for at in chosen])
            score = partial(model.score, [trials[at][2] for at in chosen])
            # A fold's model is let go at once. The main one stays, so its slower scoring can wait until asked for.
            scores = partial(Scores, *score()) if self._refitted else cache(score)
            self._batches.append(_Batch(length, pieces[chosen], words, model.calibration, scores))

    def at_length(self, words: float, outsider_prior: float) -> Validation:
        """The trials nearest in length, among the lengths at which most candidates could be tested."""
        known = self._known
        tested: dict[int, set[int]] = {length: set() for length in LENGTHS}
        for batch in self._batches:
            tested[batch.length].update(known.labels[batch.pieces])
        most = max(map(len, tested.values()))
        usable = [length for length in LENGTHS if len(tested[length]) >= 0.8 * most]
        length = min(usable, key=lambda option: abs(np.log(option / max(words, 1))))
        batches = [batch for batch in self._batches if batch.length == length]
        pieces = np.concatenate([batch.pieces for batch in batches])
        chances = np.vstack([batch.answer(outsider_prior) for batch in batches])
        truth, given = known.labels[pieces], chances.argmax(axis=1)
        confusion = np.zeros((len(known.authors), len(known.authors) + 1), int)
        np.add.at(confusion, (truth, given), 1)
        confident = chances[:, :-1].max(axis=1) >= 0.9
        return Validation(
            authors=known.authors,
            words=int(np.median(np.concatenate([batch.words for batch in batches]))),
            documents=len(np.unique(known.sources[pieces])),
            confusion=confusion,
            confident=int(confident.sum()),
            confident_and_wrong=int((confident & (truth != given)).sum()),
            optimistic=tuple(known.single_source_authors),
            refitted=self._refitted,
        )


def assign_folds(known: KnownSet, random: np.random.Generator) -> np.ndarray:
    """A fold for each piece. Groups stay whole, and each author's are dealt out evenly."""
    folds = np.empty(len(known.labels), int)
    dealt = np.zeros((len(known.authors), FOLDS))
    groups = rows_by_value(known.groups)
    for group in sorted((groups[at] for at in random.permutation(len(groups))), key=len, reverse=True):
        fold = np.argmin(dealt[known.labels[group]].sum(axis=0) + dealt.sum(axis=0) / (dealt.sum() + 1))
        folds[group] = fold
        np.add.at(dealt, (known.labels[group], fold), 1)
    return folds


def _texts_of_length(
    known: KnownSet, held: np.ndarray, length: int, random: np.random.Generator
) -> Iterator[tuple[int, float, list[str]]]:
    """Texts that do not overlap, each as its first piece, its word count and its pieces' texts."""
    counts = known.tokens.word_counts
    if length <= PIECE_WORDS:
        least = _LONG_ENOUGH * length if length > LENGTHS[0] else min(MIN_WORDS, counts[held].max())
        for piece in held[counts[held] >= least]:
            start, end = excerpt_span(known.tokens, piece, length, random.random())
            yield piece, min(length, counts[piece]), [known.texts[piece][start:end]]
        return
    step = pieces_for(length)
    for rows in rows_by_value(known.sources[held]):
        for run in np.split(held[rows], range(step, len(rows), step)):
            if counts[run].sum() >= _LONG_ENOUGH * length:
                yield run[0], counts[run].sum(), [known.texts[piece] for piece in run]


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0)
