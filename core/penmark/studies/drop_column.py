"""Drop-column importance: how much accuracy a random forest loses when it is trained again without a feature."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedKFold

from penmark.jobs.context import Arrays, Context, checkpoint_key

FOLDS = 5


@dataclass(frozen=True)
class Forests:
    """Repeated five-fold cross-validation, with the same folds for every subset of the features."""

    repeats: int
    trees: int
    seed: int

    def trial(self, table: np.ndarray, labels: np.ndarray) -> Arrays:
        """`table` is (documents, features, columns of a feature). Gives the out-of-fold answers of each repeat."""
        rows = table.reshape(len(table), -1)
        answers = np.empty((self.repeats, len(labels)), labels.dtype)
        accuracies, briers = [], []
        folds = RepeatedKFold(n_splits=FOLDS, n_repeats=self.repeats, random_state=self.seed).split(rows)
        for number, (train, test) in enumerate(folds):
            forest = RandomForestClassifier(self.trees, random_state=self.seed + number).fit(rows[train], labels[train])
            chances = forest.predict_proba(rows[test])
            given = answers[number // FOLDS, test] = forest.classes_[chances.argmax(axis=1)]
            accuracies.append(np.mean(given == labels[test]))
            # Written out, because a rare class may be missing from the training fold.
            true = labels[test, None] == forest.classes_
            briers.append(np.mean(1 + np.sum(chances * (chances - 2 * true), axis=1)))
        return {"answers": answers, "accuracies": np.array(accuracies), "briers": np.array(briers)}

    def trial_without(self, table: np.ndarray, labels: np.ndarray, dropped: list[int]) -> Arrays:
        return self.trial(np.delete(table, np.array(dropped, int), axis=1), labels)


@dataclass(frozen=True)
class Ranking:
    """Features from the most important down. Margins are half-widths of 95% intervals.

    `brier_rises` measure the same losses by the forest's probabilities, which vary less than its answers.
    """

    names: list[str]
    importances: np.ndarray
    margins: np.ndarray
    brier_rises: np.ndarray
    brier_margins: np.ndarray
    accuracy: float
    answers: np.ndarray

    def rank(self, name: str) -> int:
        return self.names.index(name) + 1


def rank_features(
    context: Context, names: Sequence[str], table: np.ndarray, labels: np.ndarray, forests: Forests
) -> Ranking:
    without = partial(forests.trial_without, table, labels)
    key = checkpoint_key("forests", table, labels, vars(forests))
    drops = [[], *([column] for column in range(len(names)))]
    full, *reduced = context.map(key, without, drops, "Training forests without each feature")
    losses = np.array([full["accuracies"] - trial["accuracies"] for trial in reduced])
    importances = losses.mean(axis=1).round(12)
    rises = np.array([trial["briers"] - full["briers"] for trial in reduced])
    order = np.lexsort((-rises.mean(axis=1), -importances))
    return Ranking(
        [names[at] for at in order],
        importances[order],
        corrected_margins(losses)[order],
        rises.mean(axis=1)[order],
        corrected_margins(rises)[order],
        float(full["accuracies"].mean()),
        full["answers"][0],
    )


def corrected_margins(differences: np.ndarray) -> np.ndarray:
    """Nadeau and Bengio's corrected t interval for each row of folds, whose training sets overlap."""
    folds = differences.shape[1]
    return stats.t.ppf(0.975, folds - 1) * np.sqrt((1 / folds + 1 / (FOLDS - 1)) * differences.var(axis=1, ddof=1))
