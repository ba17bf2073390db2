"""Who wrote it: the one interface to every attribution method."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np

from penmark import __version__
from penmark.attribution.document_map import DocumentMap, MapMaker
from penmark.attribution.explanation import Explanation, explain
from penmark.attribution.known import KnownSet, listed, prepare_known
from penmark.attribution.methods import METHODS, OUTSIDER_PRIOR
from penmark.attribution.model import Model, fit_model
from penmark.attribution.questioned import Questioned, examine
from penmark.attribution.results import Attribution, Candidate, Provenance
from penmark.attribution.scorer import Scores
from penmark.attribution.storage import load_model, save_model
from penmark.attribution.trials import rows_by_value
from penmark.attribution.validation import CrossValidation, Validation
from penmark.errors import PenmarkError
from penmark.intake import Document, as_document

# Batches bound the memory that any number of questioned texts can take.
_CHARACTERS_PER_BATCH = 16_000_000
_CHARACTERS_PER_RESULT = 2000


class Attributor:
    """Learns the candidates from known texts, then names the likely author of questioned ones.

    Args:
        method: a key of `METHODS`.
        style_only: mask topic words, so that the answer rests on grammar and punctuation alone.
        keep_shared: leave in wording that a questioned text shares with known ones, copies included.
            This is for reproducing published protocols, and unsound in casework.
        seed: fixes the choice of held-out excerpts and folds.
    """

    def __init__(
        self, method: str = "default", *, style_only: bool = False, keep_shared: bool = False, seed: int = 0
    ) -> None:
        self.method = method
        self.style_only = style_only
        self.keep_shared = keep_shared
        self.seed = seed

    def fit(self, known: Iterable[Document] | Mapping[str, str | Sequence[str]]) -> Self:
        """`known` holds documents that have authors, or maps each author to a text or a list of texts."""
        if self.method not in METHODS:
            raise PenmarkError(f"Unknown method {self.method!r}. Choose from {', '.join(METHODS)}.")
        if isinstance(known, Mapping):
            known = [
                as_document(text, f"{author}/{number}", author)
                for author, texts in known.items()
                for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1)
            ]
        self.model_ = self._fit(prepare_known(list(known)))
        for derived in ("_cross_validation", "_map_maker", "_known_sha256"):
            vars(self).pop(derived, None)
        return self

    def predict(
        self, questioned: str | Document | Iterable[str | Document], *, outsider_prior: float = OUTSIDER_PRIOR
    ) -> list[Attribution]:
        """One result for each text, in order. An `outsider_prior` of 0 closes the set of candidates."""
        _check_prior(outsider_prior)
        given = [questioned] if isinstance(questioned, str | Document) else questioned
        documents = [as_document(text, f"text {number}") for number, text in enumerate(given, 1)]
        provenance = Provenance(
            __version__, self.method, self.style_only, outsider_prior, self.seed, self._known_sha256
        )
        results = []
        sizes = np.cumsum([len(document.text) + _CHARACTERS_PER_RESULT for document in documents])
        for batch in rows_by_value(sizes // _CHARACTERS_PER_BATCH):
            texts = examine([documents[at] for at in batch], self.known, self.keep_shared)
            answers = iter(self._answer([text for text in texts if not text.reason], outsider_prior))
            results += [self._result(text, None if text.reason else next(answers), provenance) for text in texts]
        return results

    def explain(self, questioned: str | Document, author: str | None = None, *, top: int = 10) -> Explanation:
        """Why the text scores as it does for `author`, by default the best candidate.

        Names about `top` strong features on each side, some of every kind.
        """
        text, authors = self._answerable(questioned), self.known.authors
        if author is not None and author not in authors:
            raise PenmarkError(f"{author!r} is not a candidate. The candidates are {listed(authors)}.")
        label = self._ranking(text, self._scores([text]))[0] if author is None else authors.index(author)
        return explain(text, label, self._model.scorer, self.known, top)

    def validate(self, words: int, *, outsider_prior: float = OUTSIDER_PRIOR) -> Validation:
        """How these candidates fare in cross-validation on texts of about `words` words."""
        _check_prior(outsider_prior)
        return self._cross_validation.at_length(words, outsider_prior)

    def map(self, questioned: str | Document) -> DocumentMap:
        """The known texts and this one in two dimensions."""
        text = self._answerable(questioned)
        scores = self._scores([text])
        return self._map_maker.draw(scores, self._ranking(text, scores))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes one file, which holds the known texts too: keep it as you keep the evidence."""
        settings = {name: getattr(self, name) for name in ("method", "style_only", "keep_shared", "seed")}
        save_model(Path(path), self._model, settings)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        model, settings = load_model(Path(path))
        attributor = cls(**settings)
        attributor.model_ = model
        return attributor

    @property
    def known(self) -> KnownSet:
        return self._model.known

    @property
    def notes(self) -> tuple[str, ...]:
        """What an analyst should know about the known texts."""
        single = self.known.single_source_authors
        optimistic = (
            f"Only one independent text is known by {listed(single)}. It is cut into pieces, which share a "
            "topic, so the validation is optimistic, and the probabilities are lowered to allow for that."
        )
        return (*self.known.notes, optimistic) if single else self.known.notes

    @property
    def _model(self) -> Model:
        if not hasattr(self, "model_"):
            raise PenmarkError("This attributor has no candidates yet. Call fit or load first.")
        return self.model_

    @property
    def _fit(self) -> partial[Model]:
        return partial(fit_model, method=self.method, style_only=self.style_only, seed=self.seed)

    @cached_property
    def _cross_validation(self) -> CrossValidation:
        return CrossValidation(self.known, self._fit, self.seed)

    @cached_property
    def _map_maker(self) -> MapMaker:
        return MapMaker(self._model, self.seed)

    @cached_property
    def _known_sha256(self) -> str:
        listing = [(document.author, document.sha256) for document in self.known.documents]
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()

    def _answerable(self, questioned: str | Document) -> Questioned:
        (text,) = examine([as_document(questioned, "text 1")], self.known, self.keep_shared)
        if text.reason:
            raise PenmarkError(text.reason)
        return text

    def _scores(self, texts: Sequence[Questioned]) -> Scores:
        scores = self._model.score([text.pieces for text in texts])
        for row, text in enumerate(texts):
            if len(text.twins):
                scores.score[row], scores.closeness[row] = self._model.score([text.pieces], text.twins)
        return scores

    def _ranking(self, text: Questioned, scores: Scores) -> np.ndarray:
        chances = self._model.calibration.probabilities(scores, np.array([text.words]), 0)
        return np.argsort(-chances[0, :-1], kind="stable")

    def _answer(self, texts: Sequence[Questioned], outsider_prior: float) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each text's probabilities and scores."""
        if not texts:
            return []
        scores = self._scores(texts)
        words = np.array([text.words for text in texts])
        return list(
            zip(
                self._model.calibration.probabilities(scores, words, outsider_prior),
                scores.score,
                strict=True,
            )
        )

    def _result(
        self, text: Questioned, answer: tuple[np.ndarray, np.ndarray] | None, provenance: Provenance
    ) -> Attribution:
        ranking: list[Candidate] = []
        author = outsider = None
        if answer is not None:
            (*chances, outsider), scores = answer[0].tolist(), answer[1].tolist()
            ranking = list(map(Candidate, self.known.authors, chances, scores))
            ranking.sort(key=lambda candidate: -candidate.probability)
            author = ranking[0].author if ranking[0].probability >= outsider else None
        return Attribution(
            id=text.document.id,
            author=author,
            ranking=tuple(ranking),
            outsider_probability=outsider,
            reason=text.reason,
            words=text.words,
            language=text.language,
            copies=text.copies,
            shared=text.shared,
            notes=text.notes + self.notes,
            sha256=text.document.sha256,
            model=provenance,
        )


def _check_prior(outsider_prior: float) -> None:
    if not 0 <= outsider_prior < 1:
        raise PenmarkError(f"The outsider prior must be at least 0 and below 1, not {outsider_prior!r}.")
