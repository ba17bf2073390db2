"""DFSE as an attribution method."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.dfse.embedder import COLUMNS, MOST_TEXTS, Embedder, fit_embedder
from penmark.attribution.dfse.ensemble import Choice, Ensemble, unit_scaled
from penmark.attribution.dfse.kernels import KERNELS, Sums
from penmark.attribution.dfse.measures import measure
from penmark.attribution.dfse.networks import WIDTHS
from penmark.attribution.dfse.pretrained import locate_glove
from penmark.attribution.dfse.shapley import owen_values
from penmark.attribution.dfse.texts import Texts, set_aside
from penmark.attribution.dfse.training import read
from penmark.attribution.known import KnownSet
from penmark.attribution.options import Training
from penmark.attribution.ridge import RidgeScorer
from penmark.attribution.scorer import NO_PIECES, Scores, Shares
from penmark.errors import PenmarkError
from penmark.features.arrays import Arrays, nested, part
from penmark.features.ngrams import Vocabulary
from penmark.features.streams import View
from penmark.language.tokens import Tokens

_WIDTH = sum(WIDTHS.values())
_STYLE, *_WORD_NETWORKS = WIDTHS
# Rows at a time, since each takes a number for every pair of authors and every known piece.
_BATCH = 256


class DfseScorer:
    """A score is the log of the ensemble's probability. A profile is the embedding, then the default method's.

    Networks learn what tells the candidates apart, and not what is unlike them all. So closeness, which
    warns of a strange text, is the default method's.
    """

    large = False

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        if len(known.labels) > MOST_TEXTS:
            raise PenmarkError(f"DFSE takes up to {MOST_TEXTS:,} pieces of known text, not {len(known.labels):,}.")
        if training.glove:
            locate_glove(training.glove)  # a wrong name is refused before the long work
        self._ridge = RidgeScorer()
        self._ridge.fit(known, style_only, Training(training.seed), state and part("ridge", state))
        self.kept_words_ = self._ridge.kept_words_
        self._masked, self._english, self._labels = style_only, known.language == "en", known.labels
        if state:
            self.embedder_ = Embedder.from_arrays(part("embedder", state))
            self.testable_, embeddings, self._usual_style = state["aside"], state["embeddings"], state["usual_style"]
        else:
            embeddings = self._train(known, training)
        self._embeddings = embeddings
        self._taught = np.delete(embeddings, self.testable_, axis=0)
        self._scaled = unit_scaled(self._taught, self._taught)
        self._ensemble = Ensemble(self._sums(self._taught), np.delete(known.labels, self.testable_))
        self.choice_ = (
            Choice(**part("choice", state))
            if state
            else self._ensemble.choose(self._sums(embeddings[self.testable_]), known.labels[self.testable_])
        )

    def _train(self, known: KnownSet, training: Training) -> np.ndarray:
        split = set_aside(known.labels, known.groups, training.seed)
        for first in range(0, len(known.texts), 50):
            training.progress.report(0.4 * first / len(known.texts), f"Tagging: {first:,} of {len(known.texts):,}")
            measure(known.texts[first : first + 50], self._english)
        texts = self._read(known.texts)
        self.embedder_, selection = fit_embedder(
            texts, split, replace(training, progress=training.progress.part(0.4, 0.9))
        )
        training.progress.report(0.9, "Choosing kernels and calibrating")
        self.testable_, self._usual_style = split.aside, selection.table[split.taught].mean(axis=0)
        return self.embedder_.embed(texts, selection.table)

    def state(self) -> Arrays:
        own = {
            "aside": self.testable_,
            "embeddings": self._embeddings,
            "usual_style": self._usual_style,
        }
        parts = {"ridge": self._ridge.state(), "embedder": self.embedder_.to_arrays(), "choice": vars(self.choice_)}
        return own | {key: array for name, arrays in parts.items() for key, array in nested(name, arrays).items()}

    @property
    def notes(self) -> tuple[str, ...]:
        voters = sorted(zip(KERNELS, self.choice_.weights, strict=True), key=lambda voter: -voter[1])
        glove = f"the pretrained {self.embedder_.glove}" if self.embedder_.glove else "fitted to the known texts"
        made = (
            f"DFSE learned from {len(self._taught):,} pieces of known text, and set {len(self.testable_):,} aside to "
            f"choose kernels and calibrate. Its GloVe vectors are {glove}. Kernels and weights: "
            f"{', '.join(f'{kernel} {weight:.0f}' for kernel, weight in voters if weight)}."
        )
        foreign = "DFSE's grammar features and sentence clusters are for English, and are left out."
        return (made,) if self._english else (made, foreign)

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]:
        return self.embedder_.stylistics.vocabularies

    def profile(self, tokens: Tokens) -> np.ndarray:
        if not len(tokens.word_counts):
            return self.known_profiles(NO_PIECES)
        return np.hstack([self.embedder_.embed(self._read(_texts_of(tokens))), self._ridge.profile(tokens)])

    def known_profiles(self, pieces: np.ndarray) -> np.ndarray:
        return np.hstack([self._embeddings[pieces], self._ridge.known_profiles(pieces)])

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        """An author with all pieces in `without` leaves the SVCs, though the networks cannot forget them."""
        present = np.bincount(np.delete(self._labels, without), minlength=self._labels.max() + 1) > 0
        closeness = self._ridge.score(profiles[:, _WIDTH:], without).closeness
        return Scores(self._log_chances(profiles[:, :_WIDTH], present), closeness)

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        return self.score(averages @ self.profile(pieces))

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        """A feature or a network that is left out takes its mean over the taught pieces."""
        texts = self._read(_texts_of(pieces))
        table = self.embedder_.stylistics.table(texts)
        game = partial(self._play, author, table, self.embedder_.embed(texts, table).mean(axis=0))
        values, rest = owen_values(game, table.shape[1], len(_WORD_NETWORKS), np.random.default_rng(0))
        unsplit = dict(zip(_WORD_NETWORKS, rest.tolist(), strict=True))
        return Shares(
            base=float(game(np.zeros((1, table.shape[1]), bool), np.zeros(len(rest), bool))[0]),
            values=values,
            excess=table.mean(axis=0) - self._usual_style,
            named=self.embedder_.stylistics.names,
            unsplit=unsplit,
            networks={_STYLE: float(values.sum()), **unsplit},
        )

    def _play(
        self, author: int, table: np.ndarray, embedding: np.ndarray, features: np.ndarray, networks: np.ndarray
    ) -> np.ndarray:
        """The author's score when only some features and word networks have the text's values."""
        mixed = np.tile(self._taught.mean(axis=0), (len(features), 1))
        style = self.embedder_.networks[_STYLE]
        by_piece = (read(style, np.where(features, row, self._usual_style)) for row in table)
        mixed[:, COLUMNS[_STYLE]] = sum(by_piece) / len(table)
        for name in np.array(_WORD_NETWORKS)[networks]:
            mixed[:, COLUMNS[name]] = embedding[COLUMNS[name]]
        return self._log_chances(mixed)[:, author]

    def _log_chances(self, embeddings: np.ndarray, present: np.ndarray | None = None) -> np.ndarray:
        batches = np.split(embeddings, range(_BATCH, len(embeddings), _BATCH))
        return np.log(np.vstack([self._ensemble.vote(self.choice_, self._sums(rows), present) for rows in batches]))

    def _sums(self, embeddings: np.ndarray) -> Sums:
        return Sums.between(unit_scaled(embeddings, self._taught), self._scaled)

    def _read(self, texts: Sequence[str]) -> Texts:
        return Texts(texts, measure(texts, self._english), self._english, self.kept_words_ if self._masked else None)


def _texts_of(tokens: Tokens) -> list[str]:
    joined = tokens.chars.tobytes().decode("utf-32-le")
    return [joined[start:end] for start, end in pairwise(tokens.char_offsets)]
