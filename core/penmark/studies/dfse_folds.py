"""One fold of the DFSE study. The networks are trained once, and every ablation is made from their outputs."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from penmark.attribution.dfse.embedder import COLUMNS, fit_embedder
from penmark.attribution.dfse.ensemble import Ensemble, unit_scaled
from penmark.attribution.dfse.kernels import Sums
from penmark.attribution.dfse.machines import most_wins
from penmark.attribution.dfse.selection import linear_answers
from penmark.attribution.dfse.texts import Split, Texts, set_aside
from penmark.attribution.known import prepare_known
from penmark.attribution.model import fit_model
from penmark.attribution.options import Training
from penmark.evidence.logistic import fit_choice
from penmark.features.arrays import nested
from penmark.intake import Document
from penmark.jobs.context import Arrays

COMBINATIONS = {
    "DFSE": ("Style NN", "LSTM", "CNN"),
    "CNN + LSTM": ("LSTM", "CNN"),
    "CNN + Style NN": ("Style NN", "CNN"),
    "Style NN + LSTM": ("Style NN", "LSTM"),
    "CNN": ("CNN",),
    "LSTM": ("LSTM",),
    "Style NN": ("Style NN",),
}
LEAST_DEVIATION = 0.09


@dataclass(frozen=True)
class Fold:
    """`train` and `test` are rows of `texts`, `catalogue` and `labels`."""

    texts: Texts
    catalogue: np.ndarray
    labels: np.ndarray
    train: np.ndarray
    test: np.ndarray

    def split(self, seed: int) -> Split:
        """Of the `train` rows. The paper's protocol knows nothing of near-duplicates, so each text is a group."""
        return set_aside(self.labels[self.train], self.train, seed)


def embed_fold(fold: Fold, training: Training) -> Arrays:
    """The embeddings of the training texts and then the test texts, and the answers from the Style NN's inputs."""
    known, asked, split = fold.texts.take(fold.train), fold.texts.take(fold.test), fold.split(training.seed)
    embedder, selection = fit_embedder(known, split, training)
    arrays = {"embeddings": np.vstack([embedder.embed(known, selection.table), embedder.embed(asked)])}
    table = selection.candidates.table(fold.texts)
    for name, columns in selection.sets.items():
        arrays[f"answers/set {name}"] = _baseline(fold, table[:, columns])
    chosen = np.array([selection.k, selection.better == "A", selection.table.shape[1], embedder.lexicon.length])
    return arrays | nested("losses", embedder.losses) | {"chosen": chosen}


def judge_fold(fold: Fold, embeddings: np.ndarray, seed: int, combinations: dict[str, tuple[str, ...]]) -> Arrays:
    """The ensemble's answers from each combination of networks. For DFSE, also its kernels and probabilities."""
    split = fold.split(seed)
    order = np.r_[split.taught, split.aside, len(fold.train) : len(embeddings)]
    taught, aside = slice(len(split.taught)), slice(len(split.taught), len(fold.train))
    test = slice(len(fold.train), None)
    scaled = unit_scaled(embeddings[order], embeddings[split.taught])
    by_network = {name: Sums.between(scaled[:, at], scaled[taught, at]) for name, at in COLUMNS.items()}
    arrays = {}
    for name, networks in combinations.items():
        sums = reduce(add, (by_network[network] for network in networks))
        ensemble = Ensemble(sums.of(taught), split.labels[split.taught])
        choice = ensemble.choose(sums.of(aside), split.labels[split.aside])
        chances = ensemble.vote(choice, sums.of(test))
        arrays[f"answers/{name}"] = chances.argmax(axis=1)
        if name == "DFSE":
            arrays |= nested("kernels", vars(choice))
            arrays |= {"test": chances, "aside": ensemble.vote(choice, sums.of(aside))}
            arrays["answers/linear SVC"] = most_wins(ensemble.margins("linear", sums.of(test)))
    return arrays


def compare_fold(fold: Fold, judged: Arrays, seed: int) -> Arrays:
    """The answers of the catalogue under the linear SVC, of the default method, and of that with DFSE as a view."""
    deviation = fold.catalogue[fold.train].std(axis=0)
    kept = {"all": deviation >= 0, "varying": deviation > 0, "spread": deviation >= LEAST_DEVIATION}
    answers = {name: _baseline(fold, fold.catalogue[:, columns]) for name, columns in kept.items()}
    split = fold.split(seed)
    inner = replace(fold, train=fold.train[split.taught], test=fold.train[split.aside])
    trial = np.log(np.stack([_default_chances(inner, seed), judged["aside"]], axis=2))
    truth = np.eye(trial.shape[1])[fold.labels[inner.test]]
    weights = fit_choice(trial, truth, np.ones(len(truth)), np.array([1.0, 0.0]), np.ones(2))
    views = np.log(np.stack([_default_chances(fold, seed), judged["test"]], axis=2))
    answers |= {"default": views[:, :, 0].argmax(axis=1), "default with DFSE": (views @ weights).argmax(axis=1)}
    return nested("answers", answers)


def _baseline(fold: Fold, table: np.ndarray) -> np.ndarray:
    return linear_answers(table, fold.labels[fold.train], fold.train, fold.test)


def _default_chances(fold: Fold, seed: int) -> np.ndarray:
    # The names sort as the labels do.
    known = [Document(str(row), fold.texts.texts[row], f"{fold.labels[row]:06}") for row in fold.train]
    model = fit_model(prepare_known(known), "default", False, Training(seed))
    asked = fold.texts.take(fold.test)
    scores = model.score([[text] for text in asked.texts])
    return model.calibration.probabilities(scores, asked.streams.tokens.word_counts, 0)[:, :-1]
