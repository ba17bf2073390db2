"""The paper's Figures 1 to 4: accuracy and confidence by kind of pair, and against years apart."""

from typing import Any

import numpy as np

from penmark.studies.findings import Chart, shares, trends
from penmark.studies.time_gap.outcome import CLASSES, INTERVALS, Outcome, p_value, shown
from penmark.studies.time_gap.statistics import by_gap, pearson


def by_kind(outcome: Outcome, verifier: str, number: int) -> tuple[list[Chart], dict[str, Any]]:
    """A chart for each kind, with a row for each test set; or one chart, if there is one test set."""
    titles = outcome.kind_titles
    cells = {
        kind: {
            name: (*outcome.share_right(verifier, rows), outcome.confidence[verifier][rows].mean())
            for name, members in outcome.sets.items()
            if (rows := members & (outcome.kinds == kind)).any()
        }
        for kind in titles
    }
    panels = {titles[kind]: {shown(name): cell for name, cell in row.items()} for kind, row in cells.items()}
    if len(outcome.sets) == 1:
        panels = {"By kind of pair": {title: next(iter(row.values())) for title, row in panels.items()}}
    charts: list[Chart] = []
    for title, panel in panels.items():
        values = np.array(list(panel.values()))
        series = {"Accuracy": values[:, :3], "Confidence": np.c_[values[:, 3], np.full((len(values), 2), np.nan)]}
        note = "" if charts else f"Confidence is the mean probability that the verifier gave its answer. {INTERVALS}"
        charts.append(
            shares(f"Figure {number}: {title}", f"{verifier}: accuracy and confidence", list(panel), series, note)
        )
    return charts, cells


def by_years(outcome: Outcome, verifier: str, number: int) -> tuple[list[Chart], dict[str, Any]]:
    """A chart for each test set. Pairs from one document are left out: they would put a slope there by themselves."""
    charts: list[Chart] = []
    correlations: dict[str, Any] = {}
    for name, members in outcome.sets.items():
        groups = {
            title: _points(outcome, verifier, members & outcome.across_documents & (outcome.same == same))
            for title, same in CLASSES.items()
        }
        groups = {title: points for title, points in groups.items() if len(points)}
        correlations[name] = {
            title: {"r1": pearson(points[:, 0], points[:, 2]), "r2": pearson(points[:, 5], points[:, 2])}
            for title, points in groups.items()
        }
        notes = [
            f"{title.capitalize()}, {len(groups[title])} points: {_r('r₁', *found['r1'])}, {_r('r₂', *found['r2'])}."
            for title, found in correlations[name].items()
        ]
        if not charts:
            notes.append(
                "r₁ is Pearson's r between years apart and accuracy, and r₂ between confidence and accuracy. Their "
                f"p-values take the points for independent, as in the paper. {INTERVALS}"
            )
        axes = "Years between the two works", "Accuracy and confidence"
        charts.append(trends(f"Figure {number}: {shown(name)}, {verifier}", axes, groups, " ".join(notes)))
    return charts, correlations


def _points(outcome: Outcome, verifier: str, rows: np.ndarray) -> np.ndarray:
    confidence = outcome.confidence[verifier]
    return np.array(
        [
            (outcome.years[group].mean(), len(group), *outcome.share_right(verifier, group), confidence[group].mean())
            for group in by_gap(outcome.years, rows)
        ]
    )


def _r(name: str, r: float, p: float) -> str:
    return f"no {name}" if np.isnan(r) else f"{name} = {r:.2f} ({p_value(p)})".replace("-", "−")
