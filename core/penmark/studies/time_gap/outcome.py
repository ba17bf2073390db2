"""Every verifier's answer to every pair, as columns, and how figures are written."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from penmark.studies.findings import numbers
from penmark.studies.time_gap import paper
from penmark.studies.time_gap.pairs import Trial
from penmark.studies.time_gap.statistics import Estimate, Resampled, Resampler, average, confidence, rightness
from penmark.verification.dated_pairs import KINDS

CLASSES = {"one author": True, "different authors": False}
INTERVALS = "95% intervals come from resampling the authors, or a single author's works."


class Outcome:
    """`chances` are by verifier's title. `like_paper` says that the test sets stand for the paper's."""

    def __init__(
        self, trials: Sequence[Trial], chances: Mapping[str, np.ndarray], far: int, like_paper: bool, seed: int
    ) -> None:
        self.far, self.like_paper = far, like_paper
        self.subjects = np.array([trial.subject for trial in trials])
        self.kinds = np.array([trial.kind for trial in trials])
        self.same = np.array([trial.pair.same for trial in trials])
        self.years = np.array([trial.pair.years_apart for trial in trials])
        labels = [[work.label for work in trial.pair.works] for trial in trials]
        self.same_orthography = np.array([first is not None and first == second for first, second in labels])
        self.right = {title: rightness(values, self.same) for title, values in chances.items()}
        self.confidence = {title: confidence(values) for title, values in chances.items()}
        self.undecided = {title: int(np.sum(values == 0.5)) for title, values in chances.items()}
        self.resampler = Resampler([trial.units for trial in trials], seed)
        self.in_test_sets = np.isin(self.kinds, list(KINDS))
        self.across_documents = self.kinds != "same-document"
        general = paper.AOZORA if like_paper else "All authors"
        self.sets = {
            subject or general: self.in_test_sets & (self.subjects == subject)
            for subject in dict.fromkeys(self.subjects[self.in_test_sets].tolist())
        }

    @property
    def sets_and_overall(self) -> dict[str, np.ndarray]:
        return self.sets | ({paper.OVERALL: self.in_test_sets} if len(self.sets) > 1 else {})

    @property
    def kind_titles(self) -> dict[str, str]:
        near, far = f"up to {self.far} years apart", f"over {self.far} years apart"
        titles = ("One document", *(f"{who.capitalize()}, {gap}" for who in CLASSES for gap in (near, far)))
        return {kind: title for kind, title in zip(KINDS, titles, strict=True) if kind in self.kinds}

    def share_right(self, verifier: str, rows: np.ndarray) -> Estimate:
        return self.resampler.share(self.right[verifier], rows)

    def accuracy(self, verifier: str, rows: np.ndarray) -> Resampled:
        """The two classes count alike, however many pairs of each there are."""
        return average([self.resampler.mean(self.right[verifier], rows & (self.same == one)) for one in (True, False)])


def shown(name: str) -> str:
    """A test set's or an author's name."""
    return f"{name} ({paper.ROMANISED[name]})" if name in paper.ROMANISED else name


def percent(estimate: Estimate) -> str:
    value, low, high = (f"{100 * one:.1f}" for one in estimate)
    return "–" if np.isnan(estimate.value) else f"{value}%" + f" ({low} to {high})" * bool(np.isfinite(estimate.low))


def points(estimate: Estimate) -> str:
    """A difference between two shares."""
    value, low, high = (f"{100 * one:+.1f}".replace("-", "−") for one in estimate)
    return "–" if np.isnan(estimate.value) else value + f" ({low} to {high})" * bool(np.isfinite(estimate.low))


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def stored(figures: Any) -> Any:
    """Nested figures as JSON."""
    if isinstance(figures, Mapping):
        return {key: stored(value) for key, value in figures.items()}
    return figures if isinstance(figures, int | str) else numbers(figures)
