"""A Tippett plot: how the validation's ratios fall, for one author and for different ones."""

import numpy as np
import plotly.graph_objects as go

from penmark.evidence.validation import Validation
from penmark.plots.style import AGAINST, FOR, NEUTRAL, new_figure


def tippett_figure(validation: Validation, log10_lr: float) -> go.Figure:
    figure = new_figure("Tippett plot", 400, "Log₁₀ likelihood ratio", "Share of trials at this ratio or above")
    ratios = validation.log_lrs
    grid = np.linspace(min(ratios.min(), log10_lr) - 0.2, max(ratios.max(), log10_lr) + 0.2, 300)
    for name, side, line in (
        ("One author", validation.same, {"color": FOR}),
        ("Different authors", ~validation.same, {"color": AGAINST, "dash": "dash"}),
    ):
        figure.add_scatter(x=grid, y=(ratios[side] >= grid[:, None]).mean(axis=1), name=name, line=line)
    figure.add_vline(log10_lr, line_color=NEUTRAL, annotation_text="this pair")
    return figure.update_yaxes(tickformat=".0%").update_layout(legend={"orientation": "h", "y": -0.25})
