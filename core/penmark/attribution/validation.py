"""Cross-validation on the known texts. Each fold refits everything: vocabulary, weights and calibration.

A method that trains networks is tested on the pieces that it set aside, since five more trainings would take long.
A large fit runs one fold, which has texts enough for as many trials as the five have otherwise.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from threading import Lock
from typing import Any

import numpy as np

from penmark.attribution.calibration import Calibration
from penmark.attribution.known import MIN_WORDS, PIECE_WORDS, KnownSet, pieces_for
from penmark.attribution.model import Model
from penmark.attribution.options import Training
from penmark.attribution.results import MANY_CANDIDATES
from penmark.attribution.scorer import Scores
from penmark.attribution.trials import rows_by_value, spread_over_authors
from penmark.jobs.context import Context
from penmark.language.spans import excerpt_span

FOLDS = 5
LENGTHS = (25, 50, 100, 250, 500, 1000, 2000, 5000)
MOST_TRIALS = 1500
# A held-out text serves a length when it has at least this share of it.
_LONG_ENOUGH = 0.7


@dataclass(frozen=True)
class Validation:
    """Held-out trials of about `words` words. `confusion[i, j]` counts texts by author `i` given to `j`.

    Its last column is "none of these". `optimistic` lists authors tested on pieces of the text they were
    learned from. Unless `refitted`, the trials are of the pieces on which the model was tuned and calibrated.
    `folds` is how many of the five were run.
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
    folds: int = FOLDS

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

    def among(self, authors: Sequence[str]) -> np.ndarray:
        """The confusion of some candidates, then all the others as one. The last column is still "none of these"."""
        places = np.full(len(self.authors) + 1, len(authors))
        places[[*map(self.authors.index, authors), -1]] = [*range(len(authors)), len(authors) + 1]
        truth, given = np.nonzero(self.confusion)
        pooled = np.zeros((len(authors) + 1, len(authors) + 2), int)
        np.add.at(pooled, (places[truth], places[given]), self.confusion[truth, given])
        return pooled

    def to_dict(self) -> dict[str, Any]:
        """For many candidates, `confusion` is None and `confusion_cells` has each filled (row, column, count)."""
        matrix: dict[str, Any] = {"confusion": None}
        if len(self.authors) > MANY_CANDIDATES:
            cells = np.nonzero(self.confusion)
            matrix["confusion_cells"] = np.column_stack([*cells, self.confusion[cells]]).tolist()
        else:
            matrix["confusion"] = self.confusion.tolist()
        measures = {
            name: [None if np.isnan(value) else value for value in getattr(self, name).tolist()]
            for name in ("precision", "recall", "f1")
        }
        return vars(self) | measures | matrix | {"statement": self.statement}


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

    def __init__(self, model: Model, fit: Callable[..., Model], training: Training) -> None:
        self._model, self._known, self._fit, self._training = model, model.known, fit, training
        self._refitted = len(model.scorer.testable_) == len(model.known.labels)
        self._folds = 1 if model.scorer.large else FOLDS
        self._batches: list[_Batch] = []
        self._lock = Lock()

    def _run(self, progress: Context) -> Iterator[_Batch]:
        known, random = self._known, np.random.default_rng(self._training.seed)
        if not self._refitted:
            yield from self._run_fold(self._model, self._model.scorer.testable_, random, progress)
            return
        folds = assign_folds(known, random)
        # An author whose every piece is held out could not be learned, so those pieces go untested.
        masks = (folds == fold for fold in range(FOLDS))
        masks = (held & (np.bincount(known.labels, ~held)[known.labels] > 0) for held in masks)
        for number, held in enumerate([held for held in masks if held.any()][: self._folds]):
            stage = progress.part(number / self._folds, (number + 1) / self._folds)
            training = replace(self._training, progress=stage.part(0, 0.7))
            model = self._fit(known.subset(np.flatnonzero(~held)), training=training)
            yield from self._run_fold(model, np.flatnonzero(held), random, stage.part(0.7, 1))

    def _run_fold(
        self, model: Model, held: np.ndarray, random: np.random.Generator, progress: Context
    ) -> Iterator[_Batch]:
        known = self._known
        for number, length in enumerate(LENGTHS):
            progress.report(number / len(LENGTHS), f"Testing held-out texts of {length:,} words")
            trials = list(_texts_of_length(known, held, length, random))
            if not trials:
                continue
            pieces = np.array([piece for piece, _, _ in trials])
            chosen = spread_over_authors(known.labels[pieces], MOST_TRIALS // self._folds, random)
            words = np.array([trials[at][1] for at in chosen])
            score = partial(model.score, [trials[at][2] for at in chosen])
            # A fold's model is let go at once. The main one stays, so its slower scoring can wait until asked for.
            scores = partial(Scores, *score()) if self._refitted else cache(score)
            yield _Batch(length, pieces[chosen], words, model.calibration, scores)

    def at_length(self, words: float, outsider_prior: float, progress: Context) -> Validation:
        """The trials nearest in length, among the lengths at which most candidates could be tested."""
        with self._lock:
            self._batches = self._batches or list(self._run(progress))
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
            folds=self._folds if self._refitted else 1,
        )


def assign_folds(known: KnownSet, random: np.random.Generator) -> np.ndarray:
    """A fold for each piece. Groups stay whole, and each author's are dealt out evenly."""
    folds = np.empty(len(known.labels), int)
    dealt = np.zeros((len(known.authors), FOLDS))
    groups, totals = rows_by_value(known.groups), np.zeros(FOLDS)
    for group in sorted((groups[at] for at in random.permutation(len(groups))), key=len, reverse=True):
        fold = np.argmin(dealt[known.labels[group]].sum(axis=0) + totals / (totals.sum() + 1))
        totals[fold] += len(group)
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
