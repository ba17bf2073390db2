"""The DFSE study's answers as the paper's tables and figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.stats import ttest_rel
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, precision_recall_fscore_support

from penmark.attribution.dfse.embedder import LOSSES
from penmark.attribution.dfse.kernels import KERNELS
from penmark.attribution.dfse.networks import WIDTHS
from penmark.features.arrays import part
from penmark.jobs.context import Arrays
from penmark.studies import dfse_paper as paper
from penmark.studies.dfse_folds import COMBINATIONS
from penmark.studies.findings import Chart, Findings, bars, confusion, curves, section

_MEASURES = {"accuracy": accuracy_score, "F1": partial(f1_score, average="macro", zero_division=0)}
_TABLE_2 = {
    "linear SVC": "DFSE",
    "all": "Catalogue, all features",
    "varying": "Catalogue, σ ≠ 0",
    "spread": "Catalogue, σ ≥ 0.09",
    "set A": "Subset and n-grams, information > 0",
    "set B": "Subset and n-grams, information ≥ 0.09",
}
_TABLE_3 = {
    "default with DFSE": "Default with DFSE as a view",
    "default": "Penmark's default",
    "DFSE": "Our DFSE ensemble",
    "linear SVC": "Our DFSE, linear SVC",
}
_POOLED = "pooled 5-fold"


@dataclass(frozen=True)
class Outcome:
    """Each fold's arrays and true authors. `corpus` names a research corpus that the paper has figures for."""

    folds: Sequence[Arrays]
    truths: Sequence[np.ndarray]
    authors: Sequence[str]
    corpus: str | None

    def by_fold(self, name: str, measure: str = "accuracy") -> np.ndarray:
        """In percent."""
        pairs = zip(self.truths, self.folds, strict=True)
        return 100 * np.array([_MEASURES[measure](truth, fold[f"answers/{name}"]) for truth, fold in pairs])

    def mean(self, name: str, measure: str = "accuracy") -> float:
        return float(self.by_fold(name, measure).mean())

    def pooled(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return np.concatenate(self.truths), np.concatenate([fold[f"answers/{name}"] for fold in self.folds])

    def p_value(self, better: str, worse: str, measure: str = "accuracy") -> float:
        """The paired right-tailed t-test over folds, or its limit where the difference never varies."""
        first, second = self.by_fold(better, measure), self.by_fold(worse, measure)
        if np.ptp(first - second) < 1e-9:
            return float(first[0] - second[0] < 1e-9)
        return float(ttest_rel(first, second, alternative="greater").pvalue)

    def beside_paper(self, ours: list[float], table: dict[str, paper.Row]) -> dict[str, list[float]]:
        theirs = list(paper.on_corpus(table, self.corpus).values())
        name = "The paper, on Fanfic_22" if self.corpus == "fanfic" else "The paper"
        return {"Penmark": ours, name: theirs} if theirs else {"Penmark": ours}


def report(outcome: Outcome) -> Findings:
    names = list(part("answers", outcome.folds[0]))
    chosen = np.array([fold["chosen"] for fold in outcome.folds]).T.tolist()
    figures = {
        **{measure: {name: outcome.by_fold(name, measure).tolist() for name in names} for measure in _MEASURES},
        "p_values": {name: outcome.p_value("DFSE", name) for name in list(COMBINATIONS)[1:]},
        **dict(zip(("k", "set_a_won", "stylistic_features", "sequence_length"), chosen, strict=True)),
    }
    ablation = [_table_4(outcome, "accuracy", paper.TABLE_4_ACCURACY), _table_4(outcome, "F1", paper.TABLE_4_F1)]
    answers = (
        confusion(f"{name}: all folds", outcome.authors, confusion_matrix(*outcome.pooled(name)))
        for name in ("DFSE", "Style NN")
    )
    charts = [
        *section("Ablation", ablation),
        *section("Comparisons", [_table_2(outcome), _table_3(outcome)]),
        *section("Kernels", _kernels(outcome)),
        *section("Training", _losses(outcome)),
        *section("By author", _by_author(outcome)),
        *section("Answers", answers),
    ]
    sample = {"texts": sum(map(len, outcome.truths)), "authors": len(outcome.authors), "folds": len(outcome.folds)}
    return Findings(sample, _statements(outcome), figures, charts)


def _statements(outcome: Outcome) -> list[str]:
    theirs = paper.on_corpus({"DFSE": paper.ENSEMBLE}, outcome.corpus)
    where = " on Fanfic_22, a different corpus" * (outcome.corpus == "fanfic")
    beside = f" The paper reports {theirs['DFSE']}%{where}." if theirs else ""
    alone = ", ".join(f"{name} {outcome.mean(name):.1f}%" for name in WIDTHS)
    return [
        f"DFSE names the right author of {outcome.mean('DFSE'):.1f}% of the texts.{beside}",
        f"Each network alone: {alone}. A linear SVC on all three: {outcome.mean('linear SVC'):.1f}%.",
        f"Penmark's default method scores {outcome.mean('default'):.1f}% on the same folds, and "
        f"{outcome.mean('default with DFSE'):.1f}% with DFSE as one more view "
        f"(p = {outcome.p_value('default with DFSE', 'default'):.2f} for a gain).",
        "The protocol is the paper's: plain stratified five-fold cross-validation of all texts. Near-duplicates "
        "may fall on both sides of it, so these figures can be well above those of casework.",
    ]


def _table_4(outcome: Outcome, measure: str, theirs: dict[str, paper.Row]) -> Chart:
    tests = {name: outcome.p_value("DFSE", name, measure) for name in COMBINATIONS}
    names = [
        f"{name} ({sum(WIDTHS[network] for network in networks)}){'*' * ((tests[name] < 0.05) + (tests[name] < 0.01))}"
        for name, networks in COMBINATIONS.items()
    ]
    listing = "; ".join(f"{name} {value:.3f}" for name, value in list(tests.items())[1:])
    return bars(
        f"Table 4: {measure} of each combination of networks",
        f"{'Macro F1' if measure == 'F1' else 'Accuracy'}, %",
        names,
        outcome.beside_paper([outcome.mean(name, measure) for name in COMBINATIONS], theirs),
        {"Penmark": [outcome.by_fold(name, measure).std(ddof=1) for name in COMBINATIONS]},
        note="Dimensions are in brackets, and whiskers show the standard deviation over folds. * p < 0.05 and "
        f"** p < 0.01 in a paired right-tailed t-test of our DFSE against the row. p: {listing}.",
    )


def _table_2(outcome: Outcome) -> Chart:
    series = outcome.beside_paper([outcome.mean(name) for name in _TABLE_2], paper.TABLE_2)
    note = "Penmark's feature catalogue stands in for the paper's StyloMetrix. σ is of the unscaled feature."
    return bars("Table 2: features under the linear SVC", "Accuracy, %", list(_TABLE_2.values()), series, note=note)


def _table_3(outcome: Outcome) -> Chart:
    rows = {f"{title} · {_POOLED}": outcome.mean(name) for name, title in _TABLE_3.items()}
    ours = list(rows)
    own = {"The paper's ensemble": paper.ENSEMBLE, "The paper's linear SVC": paper.TABLE_2["linear SVC"]}
    for table, protocol in ((own, _POOLED), (paper.TABLE_3, "protocol not stated")):
        rows |= {f"{name} · {protocol}": value for name, value in paper.on_corpus(table, outcome.corpus).items()}
    names = sorted(rows, key=lambda name: -rows[name])
    note = (
        "★ Measured here; any others are as the paper gives them, with its reference numbers. Rows compare only "
        "within a protocol: on the Reuters corpora, pooled folds score far above the official split."
    )
    series = {"Accuracy": [rows[name] for name in names]}
    return bars("Table 3: methods and their protocols", "Accuracy, %", names, series, marked=ours, note=note)


def _kernels(outcome: Outcome) -> list[Chart]:
    scores = 100 * np.array([fold["kernels/accuracies"] for fold in outcome.folds])
    weights = {f"Fold {number}": fold["kernels/weights"] for number, fold in enumerate(outcome.folds, 1)}
    return [
        bars(
            "Each kernel on the training texts set aside",
            "Accuracy, %",
            list(KERNELS),
            {"Mean": scores.mean(axis=0)},
            {"Mean": scores.std(axis=0, ddof=1)},
            note="Kernels are chosen on these texts, which the networks and SVCs never learned from.",
        ),
        bars("Z-score weights of the best three kernels", "Weight in the soft vote", list(KERNELS), weights),
    ]


def _losses(outcome: Outcome) -> list[Chart]:
    charts = []
    for name, losses in part("losses", outcome.folds[0]).items():
        series = {kind: list(enumerate(values, 1)) for kind, values in zip(LOSSES, losses.T, strict=True)}
        charts.append(curves(f"{name}: loss in the first fold", ("Epoch", "Smoothed cross-entropy"), series))
    return charts


def _by_author(outcome: Outcome) -> list[Chart]:
    reports = {
        name: np.array(precision_recall_fscore_support(*outcome.pooled(name), zero_division=0)[:3])
        for name in ("DFSE", *WIDTHS)
    }
    order = np.argsort(reports["DFSE"][2], kind="stable")
    return [
        bars(
            f"{measure} by author: DFSE and its parts",
            measure,
            [outcome.authors[at] for at in order],
            {name: values[row, order] for name, values in reports.items()},
            note="The authors on whom DFSE has the lowest F1 come first.",
        )
        for row, measure in ((2, "F1"), (0, "Precision"), (1, "Recall"))
    ]
