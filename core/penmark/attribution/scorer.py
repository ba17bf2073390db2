"""What every attribution method provides. Calibration, abstention and validation are shared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.known import KnownSet
from penmark.attribution.options import Training
from penmark.features.arrays import Arrays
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
    """SHAP values of one score: `base`, `values` and `unsplit` add up to the score.

    `values` and `excess` (how much more of the feature the text has than the known texts) have an entry
    for each column of each of the scorer's `vocabularies`, in order, and then for each of `named`. A method with
    several `networks` gives each one's share; those that it cannot trace to features are also `unsplit`.
    `holders` names known pieces that have a vocabulary's column, where the method can tell without a search.
    """

    base: float
    values: np.ndarray
    excess: np.ndarray
    named: Sequence[str] = ()
    unsplit: dict[str, float] = field(default_factory=dict)
    networks: dict[str, float] = field(default_factory=dict)
    holders: Callable[[int, int], np.ndarray] = lambda vocabulary, column: NO_PIECES


class Scorer(Protocol):
    """A method. A text's profile is a row of numbers; a long text's is the mean of its pieces' rows.

    `testable_` lists the known pieces that `score` can do without: all of them if the method has a closed form,
    and otherwise those that it set aside and never learned from. A `large` fit takes long enough that
    trials and validation go by a sample.
    """

    kept_words_: np.ndarray
    testable_: np.ndarray
    large: bool

    def fit(self, known: KnownSet, style_only: bool, training: Training, state: Arrays | None = None) -> None:
        """Learns from the known pieces, or takes up what `state` gave earlier."""

    def state(self) -> Arrays: ...

    @property
    def notes(self) -> tuple[str, ...]:
        """What an analyst should know about how it was fitted."""

    @property
    def vocabularies(self) -> Sequence[tuple[View, Vocabulary]]: ...

    def profile(self, tokens: Tokens) -> np.ndarray: ...

    def known_profiles(self, pieces: np.ndarray) -> np.ndarray:
        """The profiles of some known pieces."""

    def score(self, profiles: np.ndarray, without: np.ndarray = NO_PIECES) -> Scores:
        """Scores as if the known pieces `without` had not been given."""

    def score_texts(self, pieces: Tokens, averages: csr_array) -> Scores:
        """`score(averages @ profile(pieces))`, by the quickest way. A row of `averages` makes up one text."""

    def shares(self, pieces: Tokens, author: int, without: np.ndarray = NO_PIECES) -> Shares:
        """Splits the score of the text made of `pieces` among the features."""
