"""Signed contributions to a score."""

from collections.abc import Iterable

import plotly.graph_objects as go

from penmark.plots.style import AGAINST, FOR, bar_figure


def influence_figure(title: str, x_title: str, bars: Iterable[tuple[str, float]], decimals: int = 4) -> go.Figure:
    names, values = zip(*bars, strict=True)
    colours = [FOR if value > 0 else AGAINST for value in values]
    return bar_figure(title, x_title, names, values, colours, [f"{value:+.{decimals}f}" for value in values])
