"""Curves, such as losses by epoch."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from penmark.plots.style import label, new_figure, series_colour


def loss_figure(curves: Mapping[str, Sequence[Sequence[float]]]) -> go.Figure:
    return curves_figure(curves, "The networks' losses in training", "Epoch", "Smoothed cross-entropy")


def curves_figure(
    curves: Mapping[str, Sequence[Sequence[float]]], title: str, x_title: str = "", y_title: str = ""
) -> go.Figure:
    """Each curve is a list of (x, y) points."""
    figure = new_figure(title, 340, x_title, y_title)
    for at, (name, points) in enumerate(curves.items()):
        xs, ys = zip(*points, strict=True)
        figure.add_scatter(x=xs, y=ys, name=label(name), mode="lines+markers", line_color=series_colour(at))
    return figure.update_layout(showlegend=True)
