"""The Impostors Method (Koppel and Winter 2014), with the settings of Nieuwazny and others (2022)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numba import njit

from penmark.errors import PenmarkError
from penmark.features.ngrams import Vocabulary, learn_ngrams
from penmark.intake import Document
from penmark.verification.comparer import Pair
from penmark.verification.reference_sets import (
    bigram_weights,
    by_others,
    character_stream,
    describe_reference,
    shipped_reference,
)

ROUNDS = 100
FEATURE_SHARE = 0.9
CANDIDATES = 100
IMPOSTORS_A_ROUND = 5


class Impostors:
    """The score is the share of rounds in which the known text is nearer the questioned than every impostor.

    A longer text is nearer to everything, so each round sets stretches of one length against each other:
    the known texts' length, or the impostors' median if that is less. A text is held as the column of the
    2-gram at each character, or -1.
    """

    unit = 1.0

    def __init__(self, language: str, reference: Sequence[Document] = (), seed: int = 0) -> None:
        self._reference = tuple(reference)
        self._seed = seed
        rng = np.random.default_rng(seed)
        if reference:
            stream = character_stream([document.text for document in reference])
            self._vocabulary, self._counts = learn_ngrams(stream, 2)
            self._impostors, self._lengths = self._vocabulary.locate(stream), np.diff(stream.offsets)
        else:
            shipped = shipped_reference(language)
            self._vocabulary, self._shipped_weights = Vocabulary(2, shipped["bigrams"]), shipped["weights"]
            self._impostors, self._lengths = _deal_out(shipped, rng), shipped["lengths"]
        self._starts = np.cumsum(self._lengths) - self._lengths
        width = len(self._vocabulary)
        self._subsets = np.array([rng.permutation(width) < FEATURE_SHARE * width for _ in range(ROUNDS)])
        self.reference_note = describe_reference(language, reference, "character 2-gram counts")

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        return np.array([self._contest(pair, explain=False)[0] for pair in pairs], float)

    def weigh(self, pair: Pair) -> np.ndarray:
        """Each 2-gram's part in the known text's mean lead over the nearest impostor, spread over its characters."""
        _, leads, questioned = self._contest(pair, explain=True)
        places = np.flatnonzero(questioned >= 0)
        halves = (leads / np.maximum(np.bincount(questioned[places], minlength=len(leads)), 1))[questioned[places]] / 2
        weights = np.zeros(len(questioned))
        weights[places] += halves
        weights[places + 1] += halves
        return weights

    def _contest(self, pair: Pair, explain: bool) -> tuple[float, np.ndarray, np.ndarray]:
        usable, weights = self._population(pair.own_authors)
        columns = self._vocabulary.locate(character_stream([pair.questioned, *pair.known]))
        questioned, known = np.split(columns, [len(pair.questioned)])
        length = min(len(known), int(np.median(self._lengths[usable])))

        rng = np.random.default_rng(self._seed)
        candidates = rng.permutation(usable[self._lengths[usable] >= length])[:CANDIDATES]
        # With fewer texts than a round needs, each gives several stretches.
        candidates = np.resize(candidates, max(len(candidates), IMPOSTORS_A_ROUND))
        drawn = rng.permuted(np.tile(candidates, (ROUNDS, 1)), axis=1)[:, :IMPOSTORS_A_ROUND]
        impostor_starts = self._starts[drawn] + rng.integers(self._lengths[drawn] - length + 1)
        known_starts = rng.integers(len(known) - length + 1, size=ROUNDS)

        vector = np.bincount(questioned[questioned >= 0], minlength=len(weights)) * weights
        vector /= np.sqrt(np.square(vector).sum()) or 1
        share, leads = play_rounds(
            vector, known, known_starts, self._impostors, impostor_starts, length, weights, self._subsets, explain
        )
        return share, leads, questioned

    def _population(self, own_authors: frozenset[str]) -> tuple[np.ndarray, np.ndarray]:
        """The impostors that a trial may use, and feature weights that have not seen its authors."""
        if not self._reference:
            return np.arange(len(self._lengths)), self._shipped_weights.astype(float)
        usable = np.flatnonzero(by_others(self._reference, own_authors) & (self._lengths > 1))
        if not len(usable):
            raise PenmarkError("Impostors needs reference texts by other people, and the reference has none.")
        return usable, bigram_weights(self._counts[usable])


def _deal_out(shipped: dict[str, np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Each shipped vector as its 2-grams in random order, so that a stretch is a sample of the text."""
    texts = []
    for (first, last), length in zip(pairwise(shipped["offsets"]), shipped["lengths"], strict=True):
        columns = np.repeat(shipped["columns"][first:last].astype(np.int32), shipped["counts"][first:last])
        texts.append(rng.permutation(np.pad(columns, (0, length - len(columns)), constant_values=-1)))
    return np.concatenate(texts)


@njit(cache=True, nogil=True)
def play_rounds(
    questioned: np.ndarray,
    known: np.ndarray,
    known_starts: np.ndarray,
    impostors: np.ndarray,
    impostor_starts: np.ndarray,
    length: int,
    weights: np.ndarray,
    subsets: np.ndarray,
    explain: bool,
) -> tuple[float, np.ndarray]:
    """The share of rounds that the known text wins (a tie is half), and if asked each feature's part in its lead."""
    leads = np.zeros(len(weights))
    scratch = np.zeros(len(weights) + 1, np.int32), np.empty(length + 1, np.int32)
    present = np.flatnonzero(questioned)
    credit = explain / len(subsets)
    wins = 0.0
    for number, subset in enumerate(subsets):
        target = questioned, (questioned[present] * subset[present]).sum(), weights, subset
        own = _minmax(known[known_starts[number] :][:length], target, scratch, leads, credit)
        best, nearest = -1.0, 0
        for start in impostor_starts[number]:
            similarity = _minmax(impostors[start : start + length], target, scratch, leads, 0.0)
            if similarity > best:
                best, nearest = similarity, start
        if explain:
            _minmax(impostors[nearest : nearest + length], target, scratch, leads, -credit)
        wins += (own > best) + (own == best) / 2
    return wins / len(subsets), leads


@njit(cache=True, nogil=True)
def _minmax(
    stretch: np.ndarray,
    target: tuple[np.ndarray, float, np.ndarray, np.ndarray],
    scratch: tuple[np.ndarray, np.ndarray],
    leads: np.ndarray,
    credit: float,
) -> float:
    """Σ min / Σ max of two unit TF-IDF vectors over a subset. Adds `credit` times each feature's part to `leads`."""
    questioned, questioned_sum, weights, subset = target
    counts, seen = scratch
    counts[0] = 1  # slot 0 takes the unknown 2-grams
    used = 0
    for column in stretch:
        seen[np.uint32(used)] = column
        used += counts[np.uint32(column + 1)] == 0
        counts[np.uint32(column + 1)] += 1
    columns = seen[:used].view(np.uint32)
    squares = 0.0
    for column in columns:
        squares += (counts[column + 1] * weights[column]) ** 2
    scale = 1 / np.sqrt(squares) if squares else 0.0
    shared, either = 0.0, questioned_sum
    for column in columns:
        value = counts[column + 1] * weights[column] * scale * subset[column]
        shared += min(value, questioned[column])
        either += value
    either -= shared
    for column in columns:
        if credit and shared and subset[column]:
            leads[column] += credit * min(counts[column + 1] * weights[column] * scale, questioned[column]) / either
        counts[column + 1] = 0
    return shared / either if shared else 0.0
