"""Drop-column importance: how much accuracy a random forest loses when it is trained again without a feature."""

from collections.abc import Sequence
from dataclasses import dataclass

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
        accuracies, impurities = [], []
        folds = RepeatedKFold(n_splits=FOLDS, n_repeats=self.repeats, random_state=self.seed).split(rows)
        for number, (train, test) in enumerate(folds):
            forest = RandomForestClassifier(self.trees, random_state=self.seed + number).fit(rows[train], labels[train])
            given = answers[number // FOLDS, test] = forest.predict(rows[test])
            accuracies.append(np.mean(given == labels[test]))
            impurities.append(forest.feature_importances_.reshape(table.shape[1:]).sum(axis=1))
        return {"answers": answers, "accuracies": np.array(accuracies), "impurity": np.mean(impurities, axis=0)}


@dataclass(frozen=True)
class Ranking:
    """Features from the most important down. `margins` are half-widths of 95% intervals."""

    names: list[str]
    importances: np.ndarray
    margins: np.ndarray
    impurities: np.ndarray
    accuracy: float
    answers: np.ndarray

    def rank(self, name: str) -> int:
        return self.names.index(name) + 1


def rank_features(
    context: Context, names: Sequence[str], table: np.ndarray, labels: np.ndarray, forests: Forests
) -> Ranking:
    def without(dropped: list[int]) -> Arrays:
        return forests.trial(np.delete(table, np.array(dropped, int), axis=1), labels)

    key = checkpoint_key("forests", table, labels, vars(forests))
    drops = [[], *([column] for column in range(len(names)))]
    full, *reduced = context.map(key, without, drops, "Training forests without each feature")
    losses = np.array([full["accuracies"] - trial["accuracies"] for trial in reduced])
    importances = losses.mean(axis=1).round(12)
    order = np.lexsort((-full["impurity"], -importances))
    return Ranking(
        [names[at] for at in order],
        importances[order],
        corrected_margins(losses)[order],
        full["impurity"][order],
        float(full["accuracies"].mean()),
        full["answers"][0],
    )


def corrected_margins(differences: np.ndarray) -> np.ndarray:
    """Nadeau and Bengio's corrected t interval for each row of folds, whose training sets overlap."""
    folds = differences.shape[1]
    return stats.t.ppf(0.975, folds - 1) * np.sqrt((1 / folds + 1 / (FOLDS - 1)) * differences.var(axis=1, ddof=1))
