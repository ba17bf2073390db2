"""Who wrote it: the one interface to every attribution method."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from penmark.attribution.document_map import DocumentMap, MapMaker
from penmark.attribution.explanation import Explanation, explain
from penmark.attribution.known import KnownSet, listed, prepare_known
from penmark.attribution.methods import METHODS, OUTSIDER_PRIOR, STEADY_EPOCHS, check_settings
from penmark.attribution.model import Model, fit_model
from penmark.attribution.options import Training
from penmark.attribution.questioned import Questioned, examine
from penmark.attribution.results import Attribution, Candidate, Provenance, rank
from penmark.attribution.scorer import Scores
from penmark.attribution.storage import pack_model, read_model, unpack_model, write_model
from penmark.attribution.trials import rows_by_value
from penmark.attribution.validation import CrossValidation, Validation
from penmark.errors import PenmarkError
from penmark.intake import Document, as_document
from penmark.jobs.context import Context
from penmark.version import __version__

# Batches bound the memory that any number of questioned texts can take.
_CHARACTERS_PER_BATCH = 16_000_000
_CHARACTERS_PER_RESULT, _CHARACTERS_PER_CANDIDATE = 2000, 16
_STAND_IN = "The networks have learned that text and cannot unlearn it, so this answer is the default method's."


class Attributor:
    """Learns the candidates from known texts, then names the likely author of questioned ones.

    Args:
        method: a key of `METHODS`.
        style_only: mask topic words, so that the answer rests on grammar and punctuation alone.
        keep_shared: leave in wording that a questioned text shares with known ones, copies included.
            This is for reproducing published protocols, and unsound in casework.
        seed: fixes the choice of held-out excerpts and folds, and the networks' training.
        glove: for DFSE, pretrained vectors: a file, or `hf:OWNER/NAME/FILE`. By default they are fitted.
        num: for DFSE, the epochs before the learning rate starts to fall.
        solver: for the default method, "exact" or "large". By default the size of the case decides.
    """

    def __init__(
        self,
        method: str = "default",
        *,
        style_only: bool = False,
        keep_shared: bool = False,
        seed: int = 0,
        glove: str | None = None,
        num: int = STEADY_EPOCHS,
        solver: str | None = None,
    ) -> None:
        self.method = method
        self.style_only = style_only
        self.keep_shared = keep_shared
        self.seed = seed
        self.glove = glove
        self.num = num
        self.solver = solver

    def fit(
        self, known: Iterable[Document] | Mapping[str, str | Sequence[str]], progress: Context | None = None
    ) -> Self:
        """`known` holds documents that have authors, or maps each author to a text or a list of texts.

        `progress` is told of each stage, and by a method that trains networks, of each epoch and its losses.
        """
        check_settings(self.method, self.solver, self.glove, self.num)
        if isinstance(known, Mapping):
            known = [
                as_document(text, f"{author}/{number}", author)
                for author, texts in known.items()
                for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1)
            ]
        training = replace(self._training, progress=progress) if progress else self._training
        self.model_ = self._fit(prepare_known(list(known)), training=training, solver=self.solver)
        for derived in ("_cross_validation", "_map_maker", "_known_sha256", "_stand_in"):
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
            __version__,
            self.method,
            self.style_only,
            outsider_prior,
            self.seed,
            self._known_sha256,
            solver=self._model.solver,
            **self._network_settings,
        )
        results = []
        per_result = _CHARACTERS_PER_RESULT + _CHARACTERS_PER_CANDIDATE * len(self.known.authors)
        sizes = np.cumsum([len(document.text) + per_result for document in documents])
        for batch in rows_by_value(sizes // _CHARACTERS_PER_BATCH):
            texts = examine([documents[at] for at in batch], self.known, self.keep_shared)
            own = [text for text in texts if not text.reason and self._judge(text) is self]
            answers = iter(self._answer(own, outsider_prior))
            for text in texts:
                if (judge := self._judge(text)) is self:
                    results.append(self._result(text, None if text.reason else next(answers), provenance))
                else:
                    (result,) = judge.predict(text.document, outsider_prior=outsider_prior)
                    results.append(replace(result, notes=(*result.notes, _STAND_IN)))
        return results

    def explain(self, questioned: str | Document, author: str | None = None, *, top: int = 10) -> Explanation:
        """Why the text scores as it does for `author`, by default the best candidate.

        Names about `top` strong features on each side, some of every kind.
        """
        text, authors = self._answerable(questioned), self.known.authors
        if author is not None and author not in authors:
            raise PenmarkError(f"{author!r} is not a candidate. The candidates are {listed(authors)}.")
        if (judge := self._judge(text)) is not self:
            return judge.explain(questioned, author, top=top)
        label = self._ranking(text, self._scores([text]))[0] if author is None else authors.index(author)
        return explain(text, label, self._model.scorer, self.known, top)

    def validate(
        self, words: int, *, outsider_prior: float = OUTSIDER_PRIOR, progress: Context | None = None
    ) -> Validation:
        """How these candidates fare on held-out texts of about `words` words. The first call runs the folds."""
        _check_prior(outsider_prior)
        return self._cross_validation.at_length(words, outsider_prior, progress or self._training.progress)

    def validate_answer(self, result: Attribution, progress: Context | None = None) -> Validation:
        """The validation to show beside a result: of the method that gave it, at its length and prior."""
        judge = self if result.model.method == self.method else self._stand_in
        return judge.validate(result.words, outsider_prior=result.model.outsider_prior, progress=progress)

    def map(self, questioned: str | Document) -> DocumentMap:
        """The known texts and this one in two dimensions."""
        text = self._answerable(questioned)
        if (judge := self._judge(text)) is not self:
            return judge.map(questioned)
        scores = self._scores([text])
        return self._map_maker.draw(scores, self._ranking(text, scores))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes one file, which holds the known texts too: keep it as you keep the evidence."""
        write_model(Path(path), self.to_bytes())

    def to_bytes(self) -> bytes:
        settings = {name: getattr(self, name) for name in ("method", "style_only", "keep_shared", "seed")}
        return pack_model(self._model, settings | self._network_settings)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.from_bytes(read_model(Path(path)), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "model") -> Self:
        model, settings = unpack_model(data, name)
        attributor = cls(**settings)
        attributor.model_ = model
        return attributor

    @property
    def known(self) -> KnownSet:
        return self._model.known

    @property
    def large(self) -> bool:
        """There are so many known texts that fitting takes a while, and the validation runs one fold of the five."""
        return self._model.scorer.large

    @property
    def notes(self) -> tuple[str, ...]:
        """What an analyst should know about the known texts."""
        single = self.known.single_source_authors
        optimistic = (
            f"Only one independent text is known by {listed(single)}. It is cut into pieces, which share a "
            "topic, so the validation is optimistic, and the probabilities are lowered to allow for that."
        )
        return (*self.known.notes, *([optimistic] if single else []), *self._model.scorer.notes)

    @property
    def _model(self) -> Model:
        if not hasattr(self, "model_"):
            raise PenmarkError("This attributor has no candidates yet. Call fit or load first.")
        return self.model_

    @property
    def _fit(self) -> partial[Model]:
        return partial(fit_model, method=self.method, style_only=self.style_only, training=self._training)

    @property
    def _training(self) -> Training:
        return Training(self.seed, self.glove, self.num)

    @property
    def _network_settings(self) -> dict[str, Any]:
        return {"glove": self.glove, "num": self.num} if METHODS[self.method].trains_networks else {}

    def _judge(self, text: Questioned) -> "Attributor":
        """Who answers. A copy has to be judged without its twin, which networks cannot unlearn."""
        learned = len(text.twins) and not np.isin(text.twins, self._model.scorer.testable_).all()
        return self._stand_in if learned and not text.reason else self

    @cached_property
    def _stand_in(self) -> "Attributor":
        stand_in = Attributor(style_only=self.style_only, seed=self.seed)
        stand_in.model_ = stand_in._fit(self.known, solver=self.solver)
        return stand_in

    @cached_property
    def _cross_validation(self) -> CrossValidation:
        return CrossValidation(self._model, partial(self._fit, solver=self._model.solver), self._training)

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
        ranking: Sequence[Candidate] = ()
        author = outsider = None
        if answer is not None:
            chances, outsider, scores = answer[0][:-1], float(answer[0][-1]), answer[1]
            ranking = rank(self.known.authors, chances, scores)
            author = ranking[0].author if ranking[0].probability >= outsider else None
        return Attribution(
            id=text.document.id,
            author=author,
            ranking=ranking,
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
