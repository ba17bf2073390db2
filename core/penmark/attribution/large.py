"""The default method for many known pieces: the same n-grams, through `SplitRidge`, with each author's scores
put on one scale."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.known import KnownSet
from penmark.attribution.options import Training
from penmark.attribution.ridge import NgramScorer, log_closeness, ngram_views
from penmark.attribution.scorer import NO_PIECES, Scores, Shares
from penmark.attribution.split_ridge import SplitRidge
from penmark.attribution.trials import held_out_scores, spread_over_authors
from penmark.features.arrays import Arrays
from penmark.features.postings import Postings
from penmark.features.space import Block, Recipe, blocks_from_arrays, learn_block
from penmark.features.streams import Streams
from penmark.language.tokens import Tokens, tokenize
from penmark.parallel import thread_map

PENALTY = 0.5
# The power of the inverse document frequency. With many pieces, the rare n-grams are well enough known to say more.
RARITY = 1.0
MOST_COMMON = 4000
# An n-gram in over this share of the pieces that is too faint to count as common is left out: it is not rare either.
WIDESPREAD = 0.15
_FEW_HOLDERS = 200
# How much a candidate's likeness to themself widens their scale, and the most that it counts, in typical ones.
COHESION, MOST_COHESION = 0.6, 6
# The pieces whose held-out scores show how each author scores on the others' texts.
MOST_SAMPLED = 1000
_TEXTS_PER_BATCH = 512
_TEXTS_PER_TASK = 32


class LargeScorer(NgramScorer):
    """A score is in standard deviations above the candidate's held-out scores on the other candidates' texts.

    A profile is a text's product with every known piece over the rare n-grams, and then `SplitRidge.lean`.
    """

    large = True

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        self._known, report = known, training.progress.report
        self.testable_, self._sizes = np.arange(len(known.labels)), np.bincount(known.labels).astype(np.float32)
        report(0, f"Counting n-grams in {len(known.labels):,} pieces")
        self._index(style_only, state)
        self._edges = np.cumsum([0, *(len(block.vocabulary) for block in self.blocks_)])
        self.common_ = state["common"] if state else self._choose_common()
        self.penalty_ = float(state["penalty"][0]) if state else PENALTY

        report(0.4, f"Fitting {len(known.authors):,} candidates")
        common = np.zeros((len(self.common_) + 1, len(known.labels)), np.float32)
        for postings, (rows, columns) in zip(self._postings, self._common_by_block(), strict=True):
            postings.copy_out(columns, common[rows])
            unwanted = postings.counts > max(WIDESPREAD * len(known.labels), _FEW_HOLDERS)
            unwanted[columns] = True
            postings.empty(unwanted)
        noise = self.penalty_ + np.sum([postings.squares() for postings in self._postings], axis=0)
        self._ridge = SplitRidge(common, noise, known.labels)

        report(0.7, "Putting the candidates' scores on one scale")
        self.usual_, self.spread_ = np.zeros(len(known.authors)), np.ones(len(known.authors))
        self.usual_, self.spread_ = (state["usual"], state["spread"]) if state else self._scale(training.seed)

    def _index(self, style_only: bool, state: Arrays | None) -> None:
        """Each block goes into postings as soon as it is counted, since all of them as rows would double the memory."""
        known = self._known
        self.kept_words_, recipes = (state["kept_words"], ()) if state else ngram_views(known, style_only)
        streams = Streams(known.tokens, self.kept_words_)

        def learn(recipe: Recipe) -> tuple[Block, Postings]:
            block, vectors = learn_block(streams, recipe, sum(one.share for one in recipes), rarity=RARITY)
            return block, Postings(vectors)

        if state:
            self.blocks_ = blocks_from_arrays(state)
            self._postings = thread_map(lambda block: Postings(block.vectors(streams)), self.blocks_)
        else:
            self.blocks_, self._postings = map(list, zip(*thread_map(learn, recipes), strict=True))

    def _choose_common(self) -> np.ndarray:
        """The n-grams with most weight in the known texts, favouring those that are slow to multiply as rare ones."""
        energies = np.concatenate([postings.energies * np.sqrt(postings.counts) for postings in self._postings])
        count = min(MOST_COMMON, 2 * len(self.testable_), len(energies) // 2)
        return np.sort(np.argpartition(-energies, count)[:count]) if count else NO_PIECES

    def _common_by_block(self) -> list[tuple[slice, np.ndarray]]:
        """Where each block's n-grams stand among the common ones, and their columns in the block."""
        bounds = np.searchsorted(self.common_, self._edges)
        return [(rows, self.common_[rows] - edge) for rows, edge in zip(map(slice, bounds, bounds[1:]), self._edges)]  # noqa: B905

    def _scale(self, seed: int) -> tuple[np.ndarray, np.ndarray]:
        known = self._known
        # A stream of its own, so that these are not the pieces that calibrate.
        pieces = spread_over_authors(known.labels, MOST_SAMPLED, np.random.default_rng([seed, 1]))
        scores = held_out_scores(self, self.known_profiles(pieces), pieces, known.groups).score
        others = known.labels[pieces, None] != np.arange(len(known.authors))
        variances = scores.var(axis=0, where=others)
        # A few trials' worth of the typical variance steadies a candidate who has few others to be tried on.
        trials = others.sum(axis=0)
        variances = (trials * variances + 10 * variances.mean()) / (trials + 10) + 1e-12
        # A candidate whose texts are much alike scores their own far higher still, so a middling score says less.
        own = self._cohesion() ** 2 / variances
        own = np.minimum(own / (own.mean() + 1e-12), MOST_COHESION)
        return scores.mean(axis=0, where=others), np.sqrt(variances * (1 + COHESION * own))

    def _cohesion(self) -> np.ndarray:
        """How much more each author's pieces are like each other than like all pieces, in the rare n-grams."""
        labels, sizes = self._known.labels, self._sizes.astype(float)
        within = np.sum(thread_map(lambda postings: postings.products_within(labels), self._postings), axis=0)
        usual = np.bincount(labels, np.sum(thread_map(Postings.products_with_mean, self._postings), axis=0)) / sizes
        return np.maximum(within / np.maximum(sizes * (sizes - 1) / 2, 1) - usual, 0)

    def state(self) -> Arrays:
        return super().state() | {"common": self.common_, "usual": self.usual_, "spread": self.spread_}

    def profile(self, tokens: Tokens) -> np.ndarray:
        return self._profile(self._vectors(tokens))

    def known_profiles(self, pieces: np.ndarray) -> np.ndarray:
        return self.profile(tokenize([self._known.texts[piece] for piece in pieces]))

    def _profile(self, vectors: Sequence[csr_array]) -> np.ndarray:
        count, size = vectors[0].shape[0], len(self.testable_)
        profiles = np.zeros((count, size + len(self.common_) + 1), np.float32)
        common = np.zeros((count, len(self.common_) + 1), np.float32)

        def multiply(first: int) -> None:
            texts = slice(first, first + _TEXTS_PER_TASK)
            for block, postings in zip(vectors, self._postings, strict=True):
                postings.add_products(block[texts], profiles[texts])

        thread_map(multiply, range(0, count, _TEXTS_PER_TASK))
        for block, (rows, columns) in zip(vectors, self._common_by_block(), strict=True):
            common[:, rows] = block[:, columns].toarray()
        for first in range(0, count, _TEXTS_PER_BATCH):
            texts = slice(first, first + _TEXTS_PER_BATCH)
            profiles[texts, size:] = self._ridge.lean(common[texts], profiles[texts, :size])
        return profiles

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        rare, lean = np.hsplit(profiles, [len(self.testable_)])
        scores, sizes = self._ridge.predict(lean, rare, without), self._sizes
        if len(without):
            rare = rare.copy()
            rare[:, without] = 0
            sizes = sizes - np.bincount(self._known.labels[without], minlength=len(sizes))
        closeness = log_closeness(self._ridge.by_author(rare) / np.maximum(sizes, 1))
        return Scores((scores - self.usual_) / self.spread_, closeness)

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        vectors = self._vectors(pieces)
        batches = (
            averages[first : first + _TEXTS_PER_BATCH] for first in range(0, averages.shape[0], _TEXTS_PER_BATCH)
        )
        parts = [self.score(self._profile([batch @ block for block in vectors])) for batch in batches]
        return Scores(*map(np.vstack, zip(*parts, strict=True)))

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        common, residuals, intercept = self._ridge.coefficients(author, without)
        weights = np.concatenate(thread_map(lambda postings: postings.blend(residuals), self._postings), dtype=float)
        weights[self.common_] = common
        weights /= self.spread_[author]
        usual = np.concatenate([postings.means for postings in self._postings])
        excess = self._mean_vector(pieces) - usual
        base = weights @ usual + (intercept - self.usual_[author]) / self.spread_[author]
        return Shares(
            float(base), weights * excess, excess, holders=lambda block, column: self._postings[block].holders(column)
        )
