"""The default method: ridge regression on several n-gram views, solved through the kernel.

The solution without any set of known pieces follows in closed form, so held-out trials need no refitting.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import inv
from scipy.sparse import csr_array

from penmark.attribution.known import KnownSet
from penmark.attribution.options import Training
from penmark.attribution.scorer import NO_PIECES, Scores, Shares
from penmark.features.arrays import Arrays
from penmark.features.dot_index import DotIndex
from penmark.features.ngrams import Vocabulary
from penmark.features.space import (
    ANY_LANGUAGE_RECIPES,
    UNMASKED_WORDS,
    Block,
    Recipe,
    blocks_from_arrays,
    blocks_to_arrays,
    learn_blocks,
    vectorize,
)
from penmark.features.streams import Streams, View
from penmark.language.masks import commonest_words, grammar_words
from penmark.language.tokens import Tokens
from penmark.parallel import thread_map

PENALTY = 0.05
# Past this many, a weight for each n-gram and author is quicker than comparing each text with each piece.
_BULK_PIECES_PER_AUTHOR = 8
STYLE_RECIPES = (
    Recipe(View.FRAMES, 4, 1),
    Recipe(View.FRAMES, 3, 1.5),
    Recipe(View.FRAMES, 2, 2),
    Recipe(View.FRAMES, 1, 1),
    Recipe(View.SHAPES, 4, 1),
)


def ngram_views(known: KnownSet, style_only: bool) -> tuple[np.ndarray, Sequence[Recipe]]:
    """The words to leave unmasked, and the blocks to learn."""
    if style_only:
        return grammar_words(known.tokens, known.language), STYLE_RECIPES
    return commonest_words(known.tokens, UNMASKED_WORDS), ANY_LANGUAGE_RECIPES


class NgramScorer:
    """What the default method's two solvers share."""

    kept_words_: np.ndarray
    blocks_: list[Block]
    penalty_: float
    notes = ()

    def state(self) -> Arrays:
        return {"kept_words": self.kept_words_, "penalty": np.array([self.penalty_]), **blocks_to_arrays(self.blocks_)}

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]:
        return [(block.view, block.vocabulary) for block in self.blocks_]

    def _vectors(self, tokens: Tokens) -> list[csr_array]:
        return vectorize(self.blocks_, Streams(tokens, self.kept_words_))

    def _mean_vector(self, pieces: Tokens) -> np.ndarray:
        count = len(pieces.word_counts)
        return _blend(self._vectors(pieces), np.full(count, 1 / count))


class RidgeScorer(NgramScorer):
    """A profile is a text's dot product with every known piece.

    A score is the fitted chance of "this author" less the author's share of the known pieces, so the
    average known text scores 0 for everyone, however much each wrote.
    """

    large = False

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        training.progress.report(0, f"Counting n-grams in {len(known.labels):,} pieces")
        if state:
            self.kept_words_, self.penalty_ = state["kept_words"], float(state["penalty"][0])
            self.blocks_ = blocks_from_arrays(state)
            self.vectors_ = self._vectors(known.tokens)
        else:
            self.penalty_ = PENALTY
            self.kept_words_, recipes = ngram_views(known, style_only)
            self.blocks_, self.vectors_ = learn_blocks(Streams(known.tokens, self.kept_words_), recipes)
        training.progress.report(0.3, f"Fitting {len(known.authors):,} candidates")
        self._index = DotIndex(self.vectors_)
        self.testable_ = np.arange(len(known.labels))
        self._solve(known.labels)

    def _solve(self, labels: np.ndarray) -> None:
        size = len(labels)
        self._members = (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float32)
        self._sizes = self._members.sum(axis=0)
        self._centre = self._index.gram.mean(axis=1, dtype=np.float64).astype(np.float32)
        system = self._index.gram - self._centre
        system -= (self._centre - self._centre.mean() - 1 / size)[:, None]
        system.flat[:: size + 1] += self.penalty_
        # Taking the constant direction out of the inverse leaves the intercept unpenalised.
        self._inverse = inv(system.T, assume_a="pos", overwrite_a=True, check_finite=False).T
        self._inverse -= 1 / (size * (1 + self.penalty_))
        self._dual = self._inverse @ self._members
        self._dual -= self._dual.mean(axis=0)

    def profile(self, tokens: Tokens) -> np.ndarray:
        return self._index.products(self._vectors(tokens))

    def known_profiles(self, pieces: np.ndarray) -> np.ndarray:
        return self._index.gram[pieces]

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        centred = profiles - self._centre
        centred -= centred.mean(axis=1, keepdims=True)
        scores = centred @ self._dual
        totals, sizes = profiles @ self._members, self._sizes
        if len(without):
            scores -= (centred @ self._inverse[without].T + 1 / len(self._centre)) @ self._errors(without)
            totals -= profiles[:, without] @ self._members[without]
            sizes = sizes - self._members[without].sum(axis=0)
            scores += self._sizes / len(self._centre) - sizes / sizes.sum()
        return Scores(scores, log_closeness(totals / np.maximum(sizes, 1)))

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        if averages.shape[1] < _BULK_PIECES_PER_AUTHOR * len(self._sizes):
            return self.score(averages @ self.profile(pieces))
        streams = Streams(pieces, self.kept_words_)
        mixes = np.hstack([self._dual, self._members / self._sizes])

        def products(at: int) -> np.ndarray:
            return self.blocks_[at].vectors(streams) @ (self.vectors_[at].T @ mixes)

        scores, similarity = np.hsplit(averages @ sum(thread_map(products, range(len(self.blocks_)))), 2)
        return Scores(scores - self._centre @ self._dual, log_closeness(similarity))

    def _errors(self, without: np.ndarray) -> np.ndarray:
        """How far the model fitted without some pieces misses their targets."""
        return np.linalg.solve(self._inverse[without[:, None], without], self._dual[without])

    def coefficients(self, author: int, without: np.ndarray = NO_PIECES) -> np.ndarray:
        """The weight of each n-gram in an author's score."""
        dual = self._dual[:, author].astype(float)
        if len(without):
            dual -= self._errors(without)[:, author] @ self._inverse[without]
        return _blend(self.vectors_, dual - dual.mean())

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        present = np.ones(len(self._centre), np.float32)
        present[without] = 0
        present /= present.sum()
        excess = self._mean_vector(pieces) - _blend(self.vectors_, present)
        values = self.coefficients(author, without).astype(float) * excess
        return Shares(0.0, values, excess)


def log_closeness(mean_similarity: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(mean_similarity, 1e-3))


def _blend(vectors: Sequence[csr_array], weights: np.ndarray) -> np.ndarray:
    """The weighted sum of the rows, with the blocks end to end."""
    return np.concatenate([block.T @ weights.astype(np.float32) for block in vectors])
