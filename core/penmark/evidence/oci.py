"""The Ordinal Classification Index (Cardoso and Sousa 2011), with the settings of PAN 2019."""

import numpy as np
from numpy.typing import ArrayLike

from penmark.errors import PenmarkError

_DISTANCE_PENALTY = 0.75


def ordinal_classification_index(confusion: ArrayLike) -> float:
    """The error of a square confusion matrix of ordered classes, rows the truth: 0 is perfect, 1 the worst."""
    counts = np.asarray(confusion, float)
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1] or not counts.sum() > 0:
        raise PenmarkError(f"OCI needs a square confusion matrix that is not empty; got shape {counts.shape}")
    size, total = len(counts), counts.sum()
    errors = counts * np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    costs = _DISTANCE_PENALTY * errors / (total * max(size - 1, 1)) - counts / (total + errors.sum())
    cheapest = np.full((size + 1, size + 1), np.inf)
    cheapest[0, 0] = 1
    for (row, column), cost in np.ndenumerate(costs):
        cheapest[row + 1, column + 1] = cost + min(
            cheapest[row, column], cheapest[row, column + 1], cheapest[row + 1, column]
        )
    return max(float(cheapest[-1, -1]), 0.0)


def count_confusion(true_counts: ArrayLike, predicted_counts: ArrayLike) -> np.ndarray:
    """Documents by true (row) and predicted (column) number of authors, from one up to the largest of either."""
    truth, predicted = np.asarray(true_counts, int), np.asarray(predicted_counts, int)
    if truth.shape != predicted.shape or not truth.size or min(truth.min(), predicted.min()) < 1:
        raise PenmarkError("a true and a predicted count of 1 or more are needed for each document")
    confusion = np.zeros((max(truth.max(), predicted.max()),) * 2, int)
    np.add.at(confusion, (truth - 1, predicted - 1), 1)
    return confusion


def author_count_oci(true_counts: ArrayLike, predicted_counts: ArrayLike) -> float:
    """PAN 2019's score, which leaves out the documents that truly have one author."""
    truth, predicted = np.asarray(true_counts), np.asarray(predicted_counts)
    several = truth > 1
    if not several.any():
        raise PenmarkError("OCI needs at least one document by several authors")
    return ordinal_classification_index(count_confusion(truth[several], predicted[several]))
