"""A confusion matrix."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from penmark.attribution.results import Attribution
from penmark.attribution.validation import Validation
from penmark.plots.style import FOR, category_axis, new_figure

MOST_WITH_NUMBERS = 20
MOST_CANDIDATES = 15


def candidates_figure(validation: Validation, result: Attribution) -> go.Figure:
    """The likeliest candidates first. Of many, the others share one row and one column."""
    total = len(result.ranking)
    names = [one.author for one in result.ranking[: MOST_CANDIDATES if total > MOST_WITH_NUMBERS else total]]
    counts = validation.among(names)
    if others := total - len(names):
        names.append(f"Any of the other {others:,}")
    else:
        counts = np.delete(counts[:-1], -2, axis=1)
    title = f"Confusion matrix: trials of about {validation.words:,} words"
    return confusion_figure(counts, names, [*names, "None of these"], title)


def confusion_figure(counts: np.ndarray, truths: Sequence[str], answers: Sequence[str], title: str) -> go.Figure:
    """Rows are the truth. Colour shows each cell's share of its row."""
    figure = new_figure(title, min(280 + 22 * len(truths), 900), "Answer given", "Truth")
    figure.add_heatmap(
        z=counts / np.maximum(counts.sum(axis=1, keepdims=True), 1),
        zmin=0,
        zmax=1,
        colorscale=[[0, "rgba(140,140,140,0.08)"], [1, FOR]],
        colorbar={
            "tickformat": ".0%",
            "thickness": 12,
            "title": {"text": "Share of the row", "side": "right"},
        },
        xgap=1,
        ygap=1,
    )
    hover = "%{z:.0%} of the row<extra></extra>"
    figure.update_traces(hovertemplate=f"Truth: %{{y}}<br>Answer: %{{x}}<br>{hover}")
    if len(truths) <= MOST_WITH_NUMBERS:
        # In one call, since Plotly checks all the earlier annotations again with each that is added.
        figure.layout.annotations = [
            {
                "x": column,
                "y": row,
                "text": str(count),
                "showarrow": False,
                "font": {"color": "white" if count > counts[row].sum() / 2 else None},
            }
            for (row, column), count in np.ndenumerate(counts)
            if count
        ]
    size = {"tickfont": {"size": 12 if len(truths) <= MOST_WITH_NUMBERS else 9}}
    figure.update_xaxes(**category_axis(answers), **size)
    return figure.update_yaxes(**category_axis(truths), **size, autorange="reversed")
