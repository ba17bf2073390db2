"""The verification methods. One line here puts a method on the page, the command line and the API.

`penmark train verifier` then calibrates it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from penmark.intake import Document
    from penmark.verification.comparer import Comparer


@dataclass(frozen=True)
class Method:
    """A method weighs either the shared measures named in `weighs`, or the score of a `comparer` of its own."""

    title: str
    weighs: tuple[str, ...] = ()
    comparer: str | None = None
    slow: bool = False

    def build(self, language: str, reference: "Sequence[Document]", seed: int) -> "Comparer | None":
        if self.comparer is None:
            return None
        return resolve_name(f"penmark.verification.{self.comparer}")(language, reference, seed)


METHODS = {
    "default": Method("Fusion (default)", weighs=("style", "letters", "vocabulary", "grammar", "punctuation")),
    "encoder": Method("Style encoder", weighs=("style",)),
    "impostors": Method("Impostors Method", comparer="impostors:Impostors"),
    "lambdag": Method("LambdaG", comparer="lambdag:LambdaG", slow=True),
}
# What the analyst may declare the texts to be. Nothing shipped has seen any of these.
UNSEEN_KINDS = {"email": "e-mail or letters", "chat": "chat messages", "modern-japanese": "present-day Japanese"}
