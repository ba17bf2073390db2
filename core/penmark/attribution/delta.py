"""Burrows' Delta (Burrows 2002) and Cosine Delta (Smith and Aldridge 2011), against each author's mean."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from penmark.attribution.known import KnownSet
from penmark.attribution.options import Training
from penmark.attribution.scorer import NO_PIECES, Scores, Shares
from penmark.features.arrays import Arrays
from penmark.features.encoder import unit_rows
from penmark.features.ngrams import Vocabulary, learn_ngrams
from penmark.features.streams import Streams, View
from penmark.language.masks import grammar_words, masked_tokens
from penmark.language.tokens import MARK, Tokens, word_ids


class _Delta:
    """A profile holds the z-scores of the relative frequencies of the most frequent words."""

    most_frequent: int
    notes = ()

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        self.kept_words_, self.testable_ = word_ids([]), np.arange(len(known.labels))
        self.vocabulary_ = Vocabulary(1, state["keys"] if state else self._choose_words(known, style_only))
        frequencies = self._frequencies(known.tokens)
        self.mean_ = frequencies.mean(axis=0)
        deviation = frequencies.std(axis=0, ddof=1)
        self.deviation_ = np.where(deviation > 0, deviation, 1)
        self.known_profiles_ = (frequencies - self.mean_) / self.deviation_
        self._members = np.eye(len(known.authors))[known.labels]
        self._totals = self._members.T @ self.known_profiles_
        self._sizes = self._members.sum(axis=0)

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
        counts = self.vocabulary_.count(Streams(tokens, self.kept_words_)[View.WORDS]).toarray()
        return counts / np.maximum(tokens.word_counts, 1)[:, None]

    def state(self) -> Arrays:
        return {"keys": self.vocabulary_.keys}

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]:
        return [(View.WORDS, self.vocabulary_)]

    def profile(self, tokens: Tokens) -> np.ndarray:
        return (self._frequencies(tokens) - self.mean_) / self.deviation_

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        # z-scores sum to zero, so a held-out text would push its own author's mean away unless the
        # origin moves to the mean of the rest.
        origin = self._origin(without)
        similarity = self._similarity(profiles - origin, self._centroids(without) - origin)
        return Scores(similarity, similarity)

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        return self.score(averages @ self.profile(pieces))

    def _origin(self, without: np.ndarray) -> np.ndarray:
        return -self.known_profiles_[without].sum(axis=0) / (len(self._members) - len(without))

    def _centroids(self, without: np.ndarray) -> np.ndarray:
        totals = self._totals - self._members[without].T @ self.known_profiles_[without]
        return totals / np.maximum(self._sizes - self._members[without].sum(axis=0), 1)[:, None]

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        origin = self._origin(without)
        centroid = self._centroids(without)[author] - origin
        profile = self.profile(pieces).mean(axis=0, keepdims=True) - origin
        usual = self._terms(np.delete(self.known_profiles_, without, axis=0) - origin, centroid).mean(axis=0)
        return Shares(float(usual.sum()), self._terms(profile, centroid)[0] - usual, profile[0])

    def _similarity(self, profiles: np.ndarray, centroids: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        """Each word's term in the similarity to one centroid."""
        raise NotImplementedError


class BurrowsDelta(_Delta):
    """The score is minus the mean absolute difference of z-scores."""

    most_frequent = 500

    def _similarity(self, profiles: np.ndarray, centroids: np.ndarray) -> np.ndarray:
        return -cdist(profiles, centroids, "cityblock") / profiles.shape[1]

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        return -np.abs(profiles - centroid) / profiles.shape[1]


class CosineDelta(_Delta):
    """The score is the cosine between z-scores."""

    most_frequent = 2000

    def _similarity(self, profiles: np.ndarray, centroids: np.ndarray) -> np.ndarray:
        return unit_rows(profiles) @ unit_rows(centroids).T

    def _terms(self, profiles: np.ndarray, centroid: np.ndarray) -> np.ndarray:
        return unit_rows(profiles) * unit_rows(centroid)
