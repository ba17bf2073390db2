"""Signed contributions to a score."""

from collections.abc import Iterable

import plotly.graph_objects as go

from penmark.attribution.explanation import Explanation
from penmark.plots.style import AGAINST, FOR, bar_figure

FOR_OR_AGAINST = "SHAP value: against (−) or for (+)"


def feature_figure(explanation: Explanation) -> go.Figure:
    bars = [(f"{one.feature}, {one.amount}", one.value) for one in explanation.influences]
    return influence_figure("The strongest features of each kind", FOR_OR_AGAINST, bars, 4)


def influence_figure(title: str, x_title: str, bars: Iterable[tuple[str, float]], decimals: int = 3) -> go.Figure:
    names, values = zip(*bars, strict=True)
    colours = [FOR if value > 0 else AGAINST for value in values]
    return bar_figure(title, x_title, names, values, colours, [f"{value:+.{decimals}f}" for value in values])
