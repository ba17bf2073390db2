"""The verifiers under test, and each one's probability that a pair is by one author."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from penmark.errors import PenmarkError
from penmark.features.encoder import ENCODED_LANGUAGES
from penmark.intake import Document
from penmark.jobs.context import Arrays
from penmark.language.detect import language_name
from penmark.resources import MODELS
from penmark.studies.registry import names_in, without_folders
from penmark.verification.comparer import Pair
from penmark.verification.cross_encoder.stored import PREFIX, TrainedModel, find_trained, run_name
from penmark.verification.impostors import Impostors
from penmark.verification.methods import METHODS
from penmark.verification.shipped import load_shipped
from penmark.verification.verifier import Verifier

Texts = tuple[str, str]
_USUAL = ("default", "bert", "impostors")
# So many pairs without one answer show that the verifier cannot work here, as with too small a reference.
_MOST_IN_SILENCE = 10


@dataclass(frozen=True)
class Contender:
    """A cross-encoder has `models`: one for each repeat of each split, in that order."""

    title: str
    method: str
    models: tuple[TrainedModel, ...] = ()

    @property
    def same_document(self) -> bool | None:
        """Whether a cross-encoder was trained with pairs from one document."""
        return self.models[0].recipe.same_document if self.models else None


@dataclass(frozen=True)
class Judge:
    """One verifier in one repeat of one split. It is all that a worker on a cluster is told."""

    method: str
    language: str
    reference: tuple[Document, ...]
    seed: int
    model: TrainedModel | None = None
    cache: Path | None = None

    @property
    def version(self) -> str:
        """Of the weights that answer."""
        if self.model:
            return self.model.version
        shipped = self.language in ENCODED_LANGUAGES and self.method != "impostors"
        return load_shipped(self.language, MODELS).version if shipped else ""

    def __call__(self, pairs: Sequence[Texts]) -> Arrays:
        return {"chances": self._chances(pairs)}

    def _chances(self, pairs: Sequence[Texts]) -> np.ndarray:
        if self.model:
            from penmark.verification.cross_encoder.scoring import same_author_probabilities

            return same_author_probabilities(self.model.folder, pairs, self.cache)
        built = _built(self)
        if isinstance(built, Impostors):  # the paper's own rule: the share of rounds won, with no calibration
            return built.scores([Pair((known,), questioned) for known, questioned in pairs])
        results = list(
            built.verify_many((Document("", known), Document("", questioned)) for known, questioned in pairs)
        )
        if len(results) >= _MOST_IN_SILENCE and all(result.log10_lr is None for result in results):
            raise PenmarkError(f"{self.method} answers none of the pairs. {results[0].reason}")
        return 1 / (1 + 10.0 ** -np.array([result.log10_lr or 0.0 for result in results]))


@lru_cache(maxsize=1)
def _built(judge: Judge) -> Impostors | Verifier:
    if judge.method == "impostors":
        return Impostors(judge.language, judge.reference, judge.seed)
    return Verifier(judge.method, reference=judge.reference, seed=judge.seed)


def find_contenders(methods: str, language: str, splits: int, repeats: int) -> list[Contender]:
    usual = [method for method in _USUAL if METHODS[method].serves(language)]
    contenders = [_contender(method, language, splits, repeats) for method in names_in(methods) or usual]
    if len({one.title for one in contenders}) < len(contenders):
        raise PenmarkError("two of the trained models have one name: rename a folder")
    if language not in ENCODED_LANGUAGES and splits == 1 and not all(one.models for one in contenders):
        raise PenmarkError(
            f"the texts are in {language_name(language)}, for which nothing is calibrated. Choose 2 splits or more, "
            "so that some of your authors serve as the reference for the others"
        )
    return contenders


def _contender(method: str, language: str, splits: int, repeats: int) -> Contender:
    if method in METHODS:
        if not METHODS[method].serves(language):
            raise PenmarkError(f"{method} is not for texts in {language_name(language)}")
        return Contender("Penmark's default" if method == "default" else METHODS[method].title, method)
    if not method.startswith(PREFIX):
        raise PenmarkError(f"there is no verifier {method!r}. Choose from {', '.join(METHODS)} and {PREFIX}NAME")
    models = []
    for split, repeat in product(range(splits), range(repeats)):
        own = run_name(method.rstrip("/"), split, repeat)
        if (model := find_trained(own) or find_trained(method)) is None:
            raise PenmarkError(f"there is no trained model {method} or {own}. `penmark train bert` makes one")
        if model.language != language:
            raise PenmarkError(f"{method} is for {language_name(model.language)}, not {language_name(language)}")
        models.append(model)
    return Contender(f"Cross-encoder ({without_folders(method).removeprefix(PREFIX)})", method, tuple(models))
