"""The charts of a study's result file, which `studies/findings.py` describes."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go

from penmark.plots.confusion import confusion_figure
from penmark.plots.curves import curves_figure
from penmark.plots.style import AGAINST, FOR, NEUTRAL, author_colours, category_axis, label, new_figure, plain
from penmark.studies.findings import Chart

_LEGEND_ABOVE = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}


def study_figure(chart: Chart, most_bars: int | None = None) -> go.Figure:
    """`most_bars` keeps the head of a long ranking."""
    if chart["kind"] == "bars":
        return _bars(chart, most_bars)
    return _OTHERS[chart["kind"]](chart)


def _bars(chart: Chart, most: int | None) -> go.Figure:
    names = [f"★ {name}" if name in chart["marked"] else name for name in chart["names"][:most]]
    series = chart["series"]
    figure = new_figure(chart["title"], 150 + len(names) * (14 + 8 * len(series)), chart["axis"])
    # Numbered, because colours go by sorted name and the series have an order of their own.
    colours = author_colours([f"{at:03}" for at in range(len(series))]).values()
    for (title, values), colour in zip(series.items(), colours, strict=True):
        margins = chart["margins"].get(title)
        figure.add_bar(
            x=values[:most],
            y=list(range(len(names))),
            orientation="h",
            name=label(title),
            marker_color=colour,
            error_x=margins and {"array": margins[:most], "color": NEUTRAL, "thickness": 1.2, "width": 2},
            customdata=list(map(plain, names)),
            hovertemplate="%{customdata}: %{x:.4f}<extra></extra>",
        )
    figure.update_layout(showlegend=len(series) > 1, legend=_LEGEND_ABOVE, margin_t=80 if len(series) > 1 else 56)
    figure.update_xaxes(showgrid=True, zeroline=True, zerolinecolor=NEUTRAL, exponentformat="none")
    return figure.update_yaxes(**category_axis(names), range=[len(names) - 0.5, -0.5])


def _ranks(chart: Chart) -> go.Figure:
    figure = new_figure(chart["title"], 560, *chart["axes"])
    ranks, marked = np.array(chart["ranks"]), [name in chart["marked"] for name in chart["names"]]
    last = ranks.max()
    figure.add_shape(type="line", x0=1, y0=1, x1=last, y1=last, line={"color": NEUTRAL, "dash": "dot", "width": 1})
    figure.add_scatter(
        x=ranks[:, 0],
        y=ranks[:, 1],
        mode="markers+text",
        text=[label(name) if named else "" for name, named in zip(chart["names"], marked, strict=True)],
        textposition=["top right" if rank < last / 2 else "top left" for rank in ranks[:, 0]],
        marker={"size": 9, "color": [AGAINST if named else FOR for named in marked]},
        customdata=list(map(plain, chart["names"])),
        hovertemplate="%{customdata}: %{x} and %{y}<extra></extra>",
    )
    return figure.update_yaxes(autorange="reversed", zeroline=False)


def _correlations(chart: Chart) -> go.Figure:
    names = list(map(plain, chart["names"]))
    figure = new_figure(chart["title"], 240 + 17 * len(names))
    figure.add_heatmap(
        z=chart["values"],
        zmin=-1,
        zmax=1,
        colorscale=[[0, AGAINST], [0.5, "#f4f4f4"], [1, FOR]],
        colorbar={"thickness": 12},
        text=[[f"{row} and {column}" for column in names] for row in names],
        hovertemplate="%{text}: %{z}<extra></extra>",
        hoverongaps=False,
    )
    axis = category_axis(chart["names"]) | {"tickfont": {"size": 10}}
    return figure.update_xaxes(**axis, tickangle=-60).update_yaxes(**axis, autorange="reversed")


_OTHERS: dict[str, Callable[[Chart], go.Figure]] = {
    "ranks": _ranks,
    "correlations": _correlations,
    "confusion": lambda c: confusion_figure(np.array(c["counts"]), c["classes"], c["classes"], c["title"]),
    "curves": lambda c: curves_figure(c["series"], c["title"], *c["axes"]),
}
