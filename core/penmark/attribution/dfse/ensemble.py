"""The Z-score weighted ensemble: a soft vote of the three kernels that do best on the texts set aside."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from penmark.attribution.dfse.kernels import KERNELS, Gammas, Sums
from penmark.attribution.dfse.machines import Machines, couple, fit_slope

VOTERS = 3


def z_score_weights(accuracies: Sequence[float]) -> tuple[int, int, int]:
    """The paper's Pseudocode 4, for three accuracies from worst to best."""
    worst, middle, best = accuracies
    if worst == best:
        return 1, 1, 1
    if middle == best:
        return 1, 3, 3
    if worst == middle:
        return 1, 1, 3
    # The worst kernel's Z-score is below 0 and the best one's above, so the middle one's decides.
    return (1, 2, 2) if middle - np.mean(accuracies) > 1e-9 else (1, 2, 3)


def unit_scaled(embeddings: np.ndarray, taught: np.ndarray) -> np.ndarray:
    """Scaled so that the `taught` embeddings span [0, 1], and clipped to it."""
    low, span = taught.min(axis=0), np.ptp(taught, axis=0)
    return np.clip((embeddings - low) / np.where(span > 1e-6, span, np.inf), 0, 1)


@dataclass(frozen=True)
class Choice:
    """For each of `KERNELS`: its accuracy on the texts set aside, its sigmoid's slope, and its weight in the vote."""

    accuracies: np.ndarray
    slopes: np.ndarray
    weights: np.ndarray


class Ensemble:
    """SVCs on the texts between which `taught` holds the sums. Each is fitted when it is first needed."""

    def __init__(self, taught: Sums, labels: np.ndarray) -> None:
        self._taught, self._labels, self._gammas = taught, labels, Gammas.of(taught)
        self._machines: dict[str, Machines] = {}
        self._everyone = np.ones(labels.max() + 1, bool)

    def machines(self, kernel: str) -> Machines:
        if kernel not in self._machines:
            self._machines[kernel] = Machines(KERNELS[kernel](self._taught, self._gammas), self._labels)
        return self._machines[kernel]

    def margins(self, kernel: str, sums: Sums) -> np.ndarray:
        return self.machines(kernel).margins(KERNELS[kernel](sums, self._gammas))

    def choose(self, aside: Sums, labels: np.ndarray) -> Choice:
        """Equal accuracies are ranked by the probability given to the true authors."""
        trials = []
        for kernel in KERNELS:
            margins = self.margins(kernel, aside)
            slope = fit_slope(margins, labels)
            chances = couple(margins, slope, self._everyone)
            fit = np.log(chances[np.arange(len(labels)), labels]).mean()
            trials.append((np.mean(chances.argmax(axis=1) == labels), slope, fit))
        accuracies, slopes, fits = np.array(trials).T
        best = np.lexsort((fits, accuracies))[-VOTERS:]
        weights = np.zeros(len(KERNELS))
        weights[best] = z_score_weights(accuracies[best].tolist())
        return Choice(accuracies, slopes, weights)

    def vote(self, choice: Choice, sums: Sums, present: np.ndarray | None = None) -> np.ndarray:
        """Probabilities, of shape (texts, authors). Those of the `present` authors add up to 1."""
        present = self._everyone if present is None else present
        votes = [
            weight * couple(self.margins(kernel, sums), slope, present)
            for kernel, slope, weight in zip(KERNELS, choice.slopes, choice.weights, strict=True)
            if weight
        ]
        return np.sum(votes, axis=0) / choice.weights.sum()
