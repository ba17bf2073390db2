"""Scoring features against authors, for thousands of features at once."""

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import rankdata

from penmark.attribution.dfse.machines import Machines, most_wins
from penmark.attribution.dfse.texts import Split

_BINS = 4


def f_scores(table: csr_array, labels: np.ndarray) -> np.ndarray:
    """The one-way F statistic of each column, without its constant factor."""
    sizes = np.bincount(labels)
    members = csr_array((sizes[labels] ** -0.5, (labels, np.arange(len(labels)))))
    correction = table.sum(axis=0, dtype=float) ** 2 / len(labels)
    explained = ((members @ table) ** 2).sum(axis=0)
    squares = np.bincount(table.indices, table.data.astype(float) ** 2, table.shape[1])
    return (explained - correction) / np.maximum(squares - explained, 1e-12)


def mutual_information(table: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """In nats, between each column's quartile and the author, less what chance gives (Miller and Madow)."""
    (texts, width), authors = table.shape, labels.max() + 1
    # Ties share their middle rank, so a rare n-gram's presence and absence fall in different bins.
    bins = ((rankdata(table, axis=0) - 0.5) * _BINS / texts).astype(int)
    cells = (np.arange(width) * _BINS + bins) * authors + labels[:, None]
    joint = np.bincount(cells.ravel(), minlength=width * _BINS * authors).reshape(width, _BINS, authors) / texts
    by_bin, by_author = joint.sum(axis=2), joint.sum(axis=1)

    def entropy(shares: np.ndarray) -> np.ndarray:
        bias = ((shares > 0).sum(axis=1) - 1) / (2 * texts)
        return bias - (shares * np.log(np.maximum(shares, 1e-300))).sum(axis=1)

    information = entropy(by_bin) + entropy(by_author) - entropy(joint.reshape(width, -1))
    return np.where(information > 1e-9, information, 0)


def standardised(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Z-scores, by the mean and deviation of some rows."""
    deviation = table[rows].std(axis=0)
    return ((table - table[rows].mean(axis=0)) / np.where(deviation > 1e-9, deviation, np.inf)).astype(np.float32)


def linear_answers(table: np.ndarray, labels: np.ndarray, taught: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """The authors of the rows `asked`, by the baseline: a linear SVC on the rows `taught`, which have `labels`."""
    scores = standardised(table, taught) / np.float32(max(table.shape[1], 1) ** 0.5)
    known = scores[taught]
    return most_wins(Machines(known @ known.T, labels).margins(scores[asked] @ known.T))


def linear_accuracy(table: np.ndarray, split: Split) -> float:
    answers = linear_answers(table, split.labels[split.taught], split.taught, split.aside)
    return float(np.mean(answers == split.labels[split.aside]))
