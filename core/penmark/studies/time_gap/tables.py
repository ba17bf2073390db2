"""Verifiers side by side: the paper's Tables 5 and 6, and the control for orthography."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from penmark.studies.findings import Chart, shares, table
from penmark.studies.time_gap import paper
from penmark.studies.time_gap.outcome import CLASSES, INTERVALS, Outcome, p_value, percent, points, shown
from penmark.studies.time_gap.statistics import Estimate, mcnemar, precision_recall_f1

Shown = tuple[list[Chart], dict[str, Any]]
_PAPERS_OWN = (
    "The paper has other test authors and a Japanese BERT, and pools 3 splits × 5 repeats. Its Overall has Osada too."
)


def accuracies(outcome: Outcome) -> Shown:
    found = {
        verifier: {name: outcome.accuracy(verifier, rows).estimate for name, rows in outcome.sets.items()}
        for verifier in outcome.right
    }
    series: dict[str, Any] = {verifier: list(row.values()) for verifier, row in found.items()}
    for title, theirs in _comparable(outcome, paper.TABLE_5).items():
        values = (paper.accuracy(theirs[name]) if name in theirs else np.nan for name in outcome.sets)
        series[title] = [(value, np.nan, np.nan) for value in values]
    note = f"Half of the pairs are by one author, so guessing scores 50%. {INTERVALS}"
    return [
        shares("Accuracy by test set", "Pairs answered rightly", list(map(shown, outcome.sets)), series, note)
    ], found


def by_class(outcome: Outcome, title: str, verifiers: Sequence[str], rows: np.ndarray, papers: paper.Table) -> Shown:
    """Precision, recall and F1 over `rows`, and McNemar's test of every two verifiers."""
    sets = {name: members & rows for name, members in outcome.sets_and_overall.items()}
    found = {
        verifier: {
            name: [
                score
                for same in CLASSES.values()
                for score in precision_recall_f1(outcome.right[verifier][members], outcome.same[members] == same)
            ]
            for name, members in sets.items()
        }
        for verifier in verifiers
    }
    columns: dict[str, Mapping[str, Sequence[float]]] = {**found, **_comparable(outcome, papers)}
    lines = [
        [
            shown(name),
            kind.capitalize(),
            *(_scores(column.get(name, ())[first : first + 3]) for column in columns.values()),
        ]
        for name in sets
        for first, kind in zip((0, 3), CLASSES, strict=True)
    ]
    note = (
        "Each cell has precision, recall and F1, with the two classes weighing alike."
        + f" {_PAPERS_OWN}" * outcome.like_paper
    )
    tests, p_values = _mcnemar(outcome, verifiers, outcome.in_test_sets & rows)
    return [table(title, ["Test set", "Class", *columns], lines, note), *tests], {"scores": found, "mcnemar": p_values}


def orthography_control(outcome: Outcome, members: np.ndarray) -> Shown:
    """Nothing, where the orthography is the same in all pairs or in none."""
    rows = members & outcome.across_documents
    alike = rows & outcome.same_orthography
    if alike.sum() == rows.sum() or len(set(outcome.same[alike])) < 2:
        return [], {}
    found: dict[str, dict[str, Estimate]] = {
        verifier: {"all": outcome.accuracy(verifier, rows).estimate, "same": outcome.accuracy(verifier, alike).estimate}
        for verifier in outcome.right
    }
    titles = {"all": "Any orthography", "same": "The same orthography"}
    series = {title: [row[key] for row in found.values()] for key, title in titles.items()}
    alike_by_class = (outcome.same_orthography[rows & (outcome.same == same)].mean() for same in CLASSES.values())
    note = (
        "Two works share an orthography in {:.0%} of the pairs by one author and {:.0%} of the others, so spelling "
        "alone is a clue. ".format(*alike_by_class)
        + f"The control keeps the {alike.sum():,} pairs that share one. Pairs from one document are left out. "
        + INTERVALS
    )
    chart = shares(
        "Accuracy with the orthography held equal", "Mean accuracy of the two classes", list(found), series, note
    )
    kinds = {title: alike & (outcome.kinds == kind) for kind, title in list(outcome.kind_titles.items())}
    lines = [
        [title, f"{own.sum():,}", *(percent(outcome.share_right(verifier, own)) for verifier in found)]
        for title, own in kinds.items()
        if own.any()
    ]
    return [chart, table("Accuracy by kind of pair, in the same orthography", ["Kind", "Pairs", *found], lines)], found


def _mcnemar(outcome: Outcome, verifiers: Sequence[str], rows: np.ndarray) -> Shown:
    lines, found = [], {}
    for first, second in combinations(verifiers, 2):
        wins, losses, p = mcnemar(outcome.right[first][rows], outcome.right[second][rows])
        lead = (outcome.accuracy(first, rows) - outcome.accuracy(second, rows)).estimate
        lines.append([first, second, f"{wins:,}", f"{losses:,}", p_value(p), points(lead)])
        found[f"{first} against {second}"] = {"only_first": wins, "only_second": losses, "p": p, "lead": lead}
    header = ["First", "Second", "Only the first is right", "Only the second", "Test", "Lead in mean recall, points"]
    note = (
        f"On {rows.sum():,} pairs. The test takes them for independent, as in the paper, but they share authors: "
        f"where it disagrees with the lead's interval, trust the interval. {INTERVALS}"
    )
    return [table("McNemar's test", header, lines, note)] if lines else [], found


def _comparable(outcome: Outcome, papers: paper.Table) -> paper.Table:
    return papers if outcome.like_paper else {}


def _scores(values: Sequence[float]) -> str:
    return "\N{NO-BREAK SPACE}·\N{NO-BREAK SPACE}".join(f"{value:.2f}" for value in values) or "–"
