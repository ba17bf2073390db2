"""The chance of a change at each boundary, over a band that shows who wrote what."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from penmark.plots.style import NEUTRAL, Hand, label, new_figure, unnamed_hand
from penmark.segmentation.results import Segmentation

MOST_BARS = 600


def change_figure(result: Segmentation, hands: Sequence[Hand] = ()) -> go.Figure:
    """`hands` has one for each stretch, where the writers have been named."""
    unit = result.model.unit
    figure = new_figure("Where the writer changes", 280, f"After {unit} number", "Chance of a change")
    chances, changes = np.array(result.probabilities), np.array(result.changes, bool)
    # In a long document, each bar is the highest of its neighbourhood.
    groups = np.array_split(np.arange(len(chances)), min(len(chances), MOST_BARS))
    places = np.array([group[(chances[group] + changes[group]).argmax()] for group in groups])
    figure.add_bar(
        x=places + 1,
        y=chances[places],
        width=0.7 * len(chances) / len(places),
        # Grey, since a colour here would be taken for a writer's.
        marker={"color": NEUTRAL, "opacity": np.where(changes[places], 1, 0.4)},
        hovertemplate=f"After {unit} %{{x}}: %{{y:.0%}}<extra></extra>",
    )
    stretches = result.stretches
    hands = hands or [unnamed_hand(stretch.author) for stretch in stretches]
    figure.add_bar(
        base=[stretch.start for stretch in stretches],
        x=[stretch.end - stretch.start for stretch in stretches],
        y=[-0.17] * len(stretches),
        width=0.24,
        orientation="h",
        marker_color=[hand.colour for hand in hands],
        text=[label(hand.label) for hand in hands],
        insidetextanchor="middle",
        hoverinfo="text",
    )
    figure.update_yaxes(range=[-0.3, 1], tickvals=[0, 0.5, 1], tickformat=".0%")
    figure.update_xaxes(range=[0, len(result.segments)], dtick=1 if len(result.segments) < 30 else None)
    return figure.update_layout(showlegend=False, barmode="overlay", uniformtext={"minsize": 10, "mode": "hide"})
