"""What every verification method provides. Calibration, abstention and validation are shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from penmark.intake import Document


@dataclass(frozen=True)
class Pair:
    """Texts by one known person, and a questioned text.

    In a mock trial, `own_authors` names the reference authors who wrote them, whose texts must not be used.
    """

    known: tuple[str, ...]
    questioned: str
    own_authors: frozenset[str] = frozenset()

    @property
    def known_text(self) -> str:
        return "\n".join(self.known)

    def swapped(self) -> "Pair":
        return Pair((self.questioned,), self.known_text, self.own_authors)


class Comparer(Protocol):
    """A method's raw score: the higher, the more it looks like one author."""

    reference_note: str
    """A sentence that says which reference texts the method uses."""

    unit: float
    """What a score is multiplied by, so that about 1 is a clear result."""

    def __init__(self, language: str, reference: Sequence[Document] = (), seed: int = 0) -> None:
        """With no `reference`, the method uses what ships for the language."""

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        """One score a pair, which does not depend on the other pairs or on their order."""

    def weigh(self, pair: Pair) -> np.ndarray:
        """For each character of the questioned text, how much it speaks for (positive) or against one author."""


@runtime_checkable
class Classifier(Protocol):
    """A comparer that also has a softmax layer, as in the paper by Nieuwazny and others."""

    def softmax(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Its uncalibrated probability of one author."""


def comparer_measures(comparer: Comparer, pairs: Sequence[Pair]) -> dict[str, np.ndarray]:
    """`score` is the mean of both directions, compressed, since a sum over tokens grows without limit."""
    forward, backward = (comparer.scores(turned) for turned in (pairs, [pair.swapped() for pair in pairs]))
    measures = {"score": compressed(comparer.unit * (forward + backward) / 2)}
    return measures | ({"softmax": comparer.softmax(pairs)} if isinstance(comparer, Classifier) else {})


def compressed(scores: np.ndarray) -> np.ndarray:
    return np.arcsinh(scores) * 3
