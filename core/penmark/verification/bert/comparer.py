"""The shipped BERT verifier: the cosine of two texts' embeddings, so each text is read once."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from penmark.intake import Document
from penmark.language.spans import adding_up_to
from penmark.verification.bert.head import likeness, load_head
from penmark.verification.comparer import Pair

if TYPE_CHECKING:
    from penmark.verification.bert.reader import Reader

_REMEMBERED_TEXTS = 20_000


class Bert:
    unit = 1.0
    reference_note = "BERT compares the two texts directly. A reference only calibrates it."

    def __init__(self, language: str, reference: Sequence[Document] = (), seed: int = 0) -> None:
        self._head = load_head()

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        return likeness(np.array([[_embedding(pair.known_text), _embedding(pair.questioned)] for pair in pairs]))

    def softmax(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self._head.softmax(self.scores(pairs))

    def weigh(self, pair: Pair) -> np.ndarray:
        """Each unit's term in the cosine goes to the tokens that made it fire. The weights add up to the score."""
        weights = _reader().spread(pair.questioned, partial(self._head.terms, partner=_embedding(pair.known_text)))
        # The cohort and the units that never fired count too, and belong to no token.
        return adding_up_to(self.scores([pair])[0], weights)


@lru_cache(_REMEMBERED_TEXTS)
def _embedding(text: str) -> np.ndarray:
    return load_head().embed(_reader().profile(text)[None])[0]


def _reader() -> "Reader":
    """torch is imported with the first text that is read."""
    from penmark.verification.bert.reader import load_reader

    return load_reader()
