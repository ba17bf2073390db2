"""The charts of a study's result file, which `studies/findings.py` describes."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from penmark.plots.confusion import confusion_figure
from penmark.plots.curves import curves_figure
from penmark.plots.style import AGAINST, FOR, NEUTRAL, category_axis, label, new_figure, plain, series_colour
from penmark.studies.findings import Chart

_LEGEND_BELOW = {"orientation": "h", "xref": "container", "x": 0.02, "yref": "container", "y": 0, "yanchor": "bottom"}
_WHISKERS = {"color": NEUTRAL, "thickness": 1.2, "width": 2}


def study_figure(chart: Chart, most_bars: int | None = None) -> go.Figure:
    """`most_bars` keeps the head of a long ranking."""
    if chart["kind"] == "bars":
        return _bars(chart, most_bars)
    return _OTHERS[chart["kind"]](chart)


def _bars(chart: Chart, most: int | None) -> go.Figure:
    names = [f"★ {name}" if name in chart["marked"] else name for name in chart["names"][:most]]
    series = chart["series"]
    figure = new_figure(chart["title"], 150 + len(names) * (14 + 8 * len(series)), chart["axis"])
    for place, (title, values) in enumerate(series.items()):
        margins = chart["margins"].get(title)
        figure.add_bar(
            x=values[:most],
            y=list(range(len(names))),
            orientation="h",
            name=label(title),
            marker_color=series_colour(place),
            error_x=margins and _WHISKERS | {"array": margins[:most]},
            customdata=list(map(plain, names)),
            hovertemplate="%{customdata}: %{x:.4f}<extra></extra>",
        )
    return _laid_out(figure, names)


def _shares(chart: Chart) -> go.Figure:
    names, series = chart["names"], chart["series"]
    figure = new_figure(chart["title"], 150 + len(names) * (14 + 12 * len(series)), chart["axis"])
    for place, (title, rows) in enumerate(series.items()):
        values, low, high = np.array(rows, float).T
        figure.add_bar(
            x=values.tolist(),
            y=list(range(len(names))),
            orientation="h",
            name=label(title),
            marker_color=series_colour(place),
            error_x=_WHISKERS | {"array": high - values, "arrayminus": values - low},
            customdata=list(map(plain, names)),
            hovertemplate="%{customdata}: %{x:.1%}",
        )
    return _laid_out(figure, names).update_xaxes(range=[0, 1.01], tickformat=".0%")


def _laid_out(figure: go.Figure, names: list[str]) -> go.Figure:
    """Horizontal bars, the first at the top."""
    if several := len(figure.data) > 1:
        figure.layout.height += 20 * -(-len(figure.data) // 2)
    figure.update_layout(showlegend=several, legend=_LEGEND_BELOW)
    figure.update_xaxes(showgrid=True, zeroline=True, zerolinecolor=NEUTRAL, exponentformat="none")
    return figure.update_yaxes(**category_axis(names), range=[len(names) - 0.5, -0.5])


def _trends(chart: Chart) -> go.Figure:
    figure = new_figure(chart["title"], 420, *chart["axes"])
    for (name, points), colour, symbol in zip(
        chart["groups"].items(), (FOR, AGAINST), ("circle", "square"), strict=False
    ):
        x, pairs, accuracy, low, high, confidence = np.array(points, float).T
        figure.add_scatter(
            x=x,
            y=accuracy,
            name=label(f"Accuracy, {name}"),
            mode="lines+markers",
            line_color=colour,
            marker={"symbol": symbol, "size": 7},
            error_y=_WHISKERS | {"array": high - accuracy, "arrayminus": accuracy - low, "color": _faint(colour)},
            customdata=pairs,
            hovertemplate="%{x:.1f} years: %{y:.1%} of %{customdata:,} pairs<extra></extra>",
        )
        figure.add_scatter(
            x=x,
            y=confidence,
            name=label(f"Confidence, {name}"),
            mode="lines+markers",
            line={"color": colour, "dash": "dot"},
            marker_symbol=f"{symbol}-open",
            hovertemplate="%{x:.1f} years: confidence %{y:.1%}<extra></extra>",
        )
    return figure.update_yaxes(range=[0, 1.02], tickformat=".0%").update_layout(legend=_LEGEND_BELOW)


def _faint(colour: str) -> str:
    return "rgba({}, {}, {}, 0.45)".format(*hex_to_rgb(colour))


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
        colorscale=[[0, AGAINST], [0.5, "rgba(140,140,140,0.08)"], [1, FOR]],
        colorbar={"thickness": 12, "title": {"text": "Spearman's ρ", "side": "right"}},
        text=[[f"{row} and {column}" for column in names] for row in names],
        hovertemplate="%{text}: %{z}<extra></extra>",
        hoverongaps=False,
    )
    axis = category_axis(chart["names"]) | {"tickfont": {"size": 10}}
    return figure.update_xaxes(**axis, tickangle=-60).update_yaxes(**axis, autorange="reversed")


_OTHERS: dict[str, Callable[[Chart], go.Figure]] = {
    "shares": _shares,
    "trends": _trends,
    "ranks": _ranks,
    "correlations": _correlations,
    "confusion": lambda c: confusion_figure(np.array(c["counts"]), c["classes"], c["classes"], c["title"]),
    "curves": lambda c: curves_figure(c["series"], c["title"], *c["axes"]),
}
