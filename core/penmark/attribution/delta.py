"""Burrows' Delta (Burrows 2002) and Cosine Delta (Smith and Aldridge 2011), against each author's mean."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.known import KnownSet
from penmark.attribution.methods import MOST_EXACT_PIECES
from penmark.attribution.options import Training
from penmark.attribution.scorer import NO_PIECES, Scores, Shares
from penmark.features.arrays import Arrays
from penmark.features.encoder import unit_rows
from penmark.features.ngrams import Vocabulary, learn_ngrams
from penmark.features.streams import Streams, View
from penmark.language.masks import grammar_words, masked_tokens
from penmark.language.tokens import MARK, Tokens, word_ids

_PIECES_PER_STEP = 128


class _Delta:
    """A profile holds the z-scores of the relative frequencies of the most frequent words."""

    most_frequent: int
    notes = ()

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        self.kept_words_, self.testable_ = word_ids([]), np.arange(len(known.labels))
        self.vocabulary_ = Vocabulary(1, state["keys"] if state else self._choose_words(known, style_only))
        frequencies = self._frequencies(known.tokens)
        self.mean_ = frequencies.mean(axis=0)
        frequencies -= self.mean_
        deviation = np.sqrt(np.einsum("ij,ij->j", frequencies, frequencies) / (len(frequencies) - 1))
        self.deviation_ = np.where(deviation > 0, deviation, 1)
        frequencies /= self.deviation_
        self._known, self._labels, self._sizes = frequencies, known.labels, np.bincount(known.labels)
        self._centroids = _members(self._labels) @ self._known / self._sizes[:, None]
        self._squares = (self._centroids**2).sum(axis=1)
        self.large = len(known.labels) > MOST_EXACT_PIECES

    def _choose_words(self, known: KnownSet, style_only: bool) -> np.ndarray:
        tokens = known.tokens
        stream = Streams(tokens, self.kept_words_)[View.WORDS]
        vocabulary, _ = learn_ngrams(stream, 1)
        counted = tokens.kinds > MARK
        if style_only:
            counted &= ~masked_tokens(tokens, grammar_words(tokens, known.language))
        uses = np.bincount(vocabulary.locate(stream)[counted], minlength=len(vocabulary))
        best = np.argsort(-uses, kind="stable")[: self.most_frequent]
        return vocabulary.keys[best[uses[best] > 0]]

    def _frequencies(self, tokens: Tokens) -> np.ndarray:
        counts = self.vocabulary_.count(Streams(tokens, self.kept_words_)[View.WORDS])
        counts.data = counts.data / np.repeat(np.maximum(tokens.word_counts, 1), np.diff(counts.indptr))
        return counts.toarray()

    def state(self) -> Arrays:
        return {"keys": self.vocabulary_.keys}

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]:
        return [(View.WORDS, self.vocabulary_)]

    def profile(self, tokens: Tokens) -> np.ndarray:
        return (self._frequencies(tokens) - self.mean_) / self.deviation_

    def known_profiles(self, pieces: np.ndarray) -> np.ndarray:
        return self._known[pieces]

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        origin, authors, moved = self._without(without)
        similarity = self._similarity(profiles, self._centroids, self._squares, origin)
        similarity[:, authors] = self._similarity(profiles, moved, (moved**2).sum(axis=1), origin)
        return Scores(similarity, similarity)

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        return self.score(averages @ self.profile(pieces))

    def _without(self, pieces: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The mean of the other pieces, the authors who lose some, and their centroids then.

        z-scores sum to zero, so a held-out text would push its own author's mean away unless the origin moved too.
        """
        authors, owners, lost = np.unique(self._labels[pieces], return_inverse=True, return_counts=True)
        gone = (owners == np.arange(len(authors))[:, None]) @ self._known[pieces]
        sizes = self._sizes[authors, None]
        moved = (self._centroids[authors] * sizes - gone) / np.maximum(sizes - lost[:, None], 1)
        return -gone.sum(axis=0) / (len(self._labels) - len(pieces)), authors, moved

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        origin, authors, moved = self._without(without)
        centroid = (moved[authors == author][0] if author in authors else self._centroids[author]) - origin
        profile = self.profile(pieces).mean(axis=0, keepdims=True) - origin
        others = np.delete(self.testable_, without)
        steps = np.split(others, range(_PIECES_PER_STEP, len(others), _PIECES_PER_STEP))
        usual = np.sum([self._terms(self._known[step] - origin, centroid).sum(axis=0) for step in steps], axis=0)
        usual /= len(others)
        return Shares(float(usual.sum()), self._terms(profile, centroid)[0] - usual, profile[0])

    def _similarity(
        self, profiles: np.ndarray, centroids: np.ndarray, squares: np.ndarray, origin: np.ndarray
    ) -> np.ndarray:
        """As seen from `origin`. `squares` are the centroids' squared lengths."""
        raise NotImplementedError

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        """Each word's term in the similarity to one centroid."""
        raise NotImplementedError


def _members(labels: np.ndarray) -> csr_array:
    return csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))


class BurrowsDelta(_Delta):
    """The score is minus the mean absolute difference of z-scores."""

    most_frequent = 500

    def _similarity(
        self, profiles: np.ndarray, centroids: np.ndarray, squares: np.ndarray, origin: np.ndarray
    ) -> np.ndarray:
        from scipy.spatial.distance import cdist

        return -cdist(profiles, centroids, "cityblock") / profiles.shape[1]

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        return -np.abs(profiles - centroid) / profiles.shape[1]


class CosineDelta(_Delta):
    """The score is the cosine between z-scores."""

    most_frequent = 2000

    def _similarity(
        self, profiles: np.ndarray, centroids: np.ndarray, squares: np.ndarray, origin: np.ndarray
    ) -> np.ndarray:
        # Moving every centroid to the origin would copy them all for each held-out trial.
        directions = unit_rows(profiles - origin)
        lengths = np.sqrt(np.maximum(squares - 2 * (centroids @ origin) + origin @ origin, 0))
        return (directions @ centroids.T - (directions @ origin)[:, None]) / np.maximum(lengths, 1e-9)

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        return unit_rows(profiles) * unit_rows(centroid)
