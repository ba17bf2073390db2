"""The verification methods. One line here puts a method on the page, the command line and the API.

`penmark train verifier` then calibrates it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from penmark.errors import PenmarkError
from penmark.verification.cross_encoder.stored import TrainedModel, find_trained, trained_models

if TYPE_CHECKING:
    from penmark.intake import Document
    from penmark.verification.comparer import Comparer


@dataclass(frozen=True)
class Method:
    """A method weighs either the shared measures named in `weighs`, or the score of a `comparer` of its own.

    With no `languages`, it serves any language that a reference is given for. A user's own is `trained`.
    """

    title: str
    weighs: tuple[str, ...] = ()
    comparer: str | None = None
    slow: bool = False
    languages: tuple[str, ...] | None = None
    trained: TrainedModel | None = None

    def serves(self, language: str) -> bool:
        return self.languages is None or language in self.languages

    def build(self, language: str, reference: "Sequence[Document]", seed: int) -> "Comparer | None":
        if self.trained:
            return resolve_name("penmark.verification.cross_encoder.judge:TrainedComparer")(self.trained)
        if self.comparer is None:
            return None
        return resolve_name(f"penmark.verification.{self.comparer}")(language, reference, seed)


METHODS = {
    "default": Method(
        "Fusion (default)", weighs=("style", "letters", "vocabulary", "grammar", "punctuation", "subject", "bert")
    ),
    "encoder": Method("Style encoder", weighs=("style",), languages=("en", "ja")),
    "bert": Method("BERT", comparer="bert.comparer:Bert", slow=True, languages=("ja",)),
    "impostors": Method("Impostors Method", comparer="impostors:Impostors"),
    "lambdag": Method("LambdaG", comparer="lambdag:LambdaG", slow=True),
}
# What the analyst may declare the texts to be. Nothing shipped has seen any of these.
UNSEEN_KINDS = {"email": "e-mail or letters", "chat": "chat messages", "modern-japanese": "present-day Japanese"}


def available_methods() -> dict[str, Method]:
    """The shipped methods, and the models that the user has trained."""
    return METHODS | {key: _of_model(model) for key, model in trained_models().items()}


def find_method(key: str) -> Method:
    if key in METHODS:
        return METHODS[key]
    if model := find_trained(key):
        return _of_model(model)
    raise PenmarkError(f"Unknown method {key!r}. Choose from {', '.join(available_methods())}.")


def _of_model(model: TrainedModel) -> Method:
    return Method(model.title, slow=True, languages=(model.language,), trained=model)
