"""What turns a pair into a ratio: the shipped calibration here, or the analyst's in `reference`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from penmark.evidence.validation import Validation
from penmark.verification.bert.comparer import Bert
from penmark.verification.cohort import Cohort
from penmark.verification.comparer import Comparer, Pair, comparer_measures
from penmark.verification.measures import Measures, measure
from penmark.verification.methods import METHODS
from penmark.verification.shipped import Shipped

# A kind of text that no trial has seen also shifts the scores, in a direction that cannot be known.
_UNSEEN_SHRINK = 0.7


class Judge(Protocol):
    @property
    def shipped(self) -> Shipped | None: ...

    @property
    def comparer(self) -> Comparer | None: ...

    @property
    def cohorts(self) -> Sequence[Cohort]: ...

    def measure(self, pairs: Sequence[Pair]) -> Measures: ...

    def log_lrs(self, measures: Measures) -> np.ndarray: ...

    def validation(self, measures: Measures) -> Validation:
        """The trials that are most like the pieces of one case."""

    def gap_terms(self, measures: Measures) -> tuple[np.ndarray, float] | None: ...


@dataclass(frozen=True, eq=False)
class ShippedJudge:
    """With `unseen`, the texts are of a kind never validated, and only the cautious calibration counts."""

    shipped: Shipped
    method: str
    comparer: Comparer | None
    unseen: bool = False
    cohorts: tuple[()] = ()

    @cached_property
    def bert(self) -> Bert | None:
        """Only the sharp calibration weighs BERT, so texts of an unseen kind need not wait for it."""
        return Bert(self.shipped.language) if self._weighs_bert and not self.unseen else None

    @property
    def _weighs_bert(self) -> bool:
        return "bert" in METHODS[self.method].weighs and METHODS["bert"].serves(self.shipped.language)

    def measure(self, pairs: Sequence[Pair]) -> Measures:
        measures = measure(self.shipped.encoder, self.shipped.subjects, pairs)
        measures |= self.shipped.familiarity.assess(measures)
        if self.unseen:
            measures["trust"] = measures["familiar"] = np.zeros(len(pairs))
            measures["marked"] = np.minimum(measures["marked"], _UNSEEN_SHRINK)
        if self._weighs_bert:
            measures["bert"] = self.bert.scores(pairs) if self.bert else np.zeros(len(pairs))
        return measures | (comparer_measures(self.comparer, pairs) if self.comparer else {})

    def log_lrs(self, measures: Measures) -> np.ndarray:
        return self.shipped.fusion(self.method).log_lrs(measures)

    def validation(self, measures: Measures) -> Validation:
        words = 2 / (1 / measures["words"]).sum(axis=1).mean()
        return self.shipped.validation(self.method, self.shipped.genre_of(measures), words)

    def gap_terms(self, measures: Measures) -> tuple[np.ndarray, float]:
        return self.shipped.gap_terms(self.method, self.shipped.genre_of(measures))
