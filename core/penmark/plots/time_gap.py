"""A verifier's accuracy and confidence against the years between two texts."""

from collections.abc import Sequence

import plotly.graph_objects as go

from penmark.plots.style import AGAINST, FOR, NEUTRAL, new_figure
from penmark.verification.time_gap import GapBand


def time_gap_figure(bands: Sequence[GapBand], years_apart: float | None) -> go.Figure:
    figure = new_figure("Accuracy and confidence by years apart", 400, "Years between the two texts", "Share")
    for same, kind, colour in ((True, "one author", FOR), (False, "different authors", AGAINST)):
        own = [band for band in bands if band.same == same]
        for measure, dash in (("accuracy", "solid"), ("confidence", "dot")):
            figure.add_scatter(
                x=[band.years for band in own],
                y=[getattr(band, measure) for band in own],
                text=[f"{band.trials:,} trials" for band in own],
                name=f"{measure.capitalize()}, {kind}",
                line={"color": colour, "dash": dash},
                marker_symbol="circle" if same else "square",
            )
    if years_apart is not None:
        figure.add_vline(years_apart, line_color=NEUTRAL, annotation_text="this pair")
    return figure.update_yaxes(tickformat=".0%", range=[0, 1.02]).update_layout(legend={"orientation": "h", "y": -0.25})
