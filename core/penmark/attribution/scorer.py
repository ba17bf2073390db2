"""What every attribution method provides. Calibration, abstention and validation are shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.known import KnownSet
from penmark.features.ngrams import Vocabulary
from penmark.features.streams import View
from penmark.language.tokens import Tokens

NO_PIECES = np.empty(0, int)


class Scores(NamedTuple):
    """Both of shape (texts, authors). `score` ranks the candidates.

    `closeness` is likeness to one candidate whoever the others are.
    """

    score: np.ndarray
    closeness: np.ndarray


@dataclass(frozen=True)
class Shares:
    """SHAP values of one score: `base + values.sum()` is the score.

    `values` and `excess` (how much more of the feature the text has than the known texts) have an entry
    for each column of each of the scorer's `vocabularies`, in order.
    """

    base: float
    values: np.ndarray
    excess: np.ndarray


class Scorer(Protocol):
    """A method. A text's profile is a row of numbers; a long text's is the mean of its pieces' rows."""

    kept_words_: np.ndarray
    known_profiles_: np.ndarray

    def fit(self, known: KnownSet, style_only: bool, state: dict[str, np.ndarray] | None = None) -> None:
        """Learns from the known pieces, or takes up what `state` gave earlier."""

    def state(self) -> dict[str, np.ndarray]: ...

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]: ...

    def profile(self, tokens: Tokens) -> np.ndarray: ...

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        """Scores as if the known pieces `without` had not been given."""

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        """`score(averages @ profile(pieces))`, by the quickest way. A row of `averages` makes up one text."""

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        """Splits the score of the text made of `pieces` among the features."""
