"""A likelihood ratio on the verbal scale."""

import math

import plotly.graph_objects as go

from penmark.evidence.verbal import SCALE_NAME, STEPS, ratio_text
from penmark.plots.style import AGAINST, FOR, NEUTRAL, new_figure

GAUGE_KEY = "The diamond is the ratio, and the bar behind it is its 95% interval."
_REACH = 4


def gauge_figure(log10_lr: float, interval: tuple[float, float]) -> go.Figure:
    figure = new_figure(f"Likelihood ratio on the {SCALE_NAME}", 230, "← different authors      one author →")
    inner = 0.0
    for rank, (most, word) in enumerate(STEPS[: _REACH + 1]):
        outer = math.log10(most)
        for sign, colour in ((-1, AGAINST), (1, FOR)):
            shade = {"fillcolor": colour if rank else NEUTRAL, "opacity": 0.15 + 0.14 * rank, "line_width": 0}
            figure.add_shape(type="rect", x0=sign * inner, x1=sign * outer, y0=0, y1=1, layer="below", **shade)
            if rank:
                name = word.replace("moderately ", "mod.<br>")
                figure.add_annotation(x=sign * (inner + outer) / 2, y=0.2, text=name, showarrow=False, font_size=11)
        inner = outer
    figure.add_scatter(x=interval, y=[0.68, 0.68], mode="lines", line={"width": 6, "color": "#555"}, hoverinfo="skip")
    needle = {"symbol": "diamond", "size": 20, "color": "white", "line": {"color": "black", "width": 2}}
    figure.add_scatter(x=[log10_lr], y=[0.68], mode="markers", marker=needle, hoverinfo="skip")
    figure.add_annotation(x=log10_lr, y=1.18, text=f"<b>{ratio_text(log10_lr)}</b>", showarrow=False, font_size=20)
    ticks = list(range(-_REACH, _REACH + 1))
    figure.update_xaxes(
        range=[-_REACH - 0.05, _REACH + 0.05],
        tickvals=ticks,
        ticktext=list(map(ratio_text, ticks)),
        tickangle=0,
        tickfont_size=11,
    )
    return figure.update_yaxes(visible=False, range=[0, 1.4]).update_layout(showlegend=False, margin={"l": 30, "r": 30})
