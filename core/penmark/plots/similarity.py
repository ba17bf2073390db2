"""How alike in style each two segments are."""

import numpy as np
import plotly.graph_objects as go

from penmark.plots.style import new_figure
from penmark.segmentation.explanation import Similarity


def similarity_figure(similarity: Similarity, unit: str) -> go.Figure:
    axis = f"{unit.capitalize()} number"
    figure = new_figure(f"Likeness of style, {unit} by {unit}", 440, axis, axis)
    # Each is wholly like itself, which would use up the colour scale.
    cosines = np.where(np.eye(len(similarity.cosines)), np.nan, similarity.cosines).round(3)
    figure.add_heatmap(
        z=cosines,
        x=similarity.edges + 0.5,
        y=similarity.edges + 0.5,
        colorscale="Cividis",
        colorbar={"thickness": 12, "title": {"text": "Cosine of the style vectors", "side": "right"}},
        hovertemplate="%{x:.0f} and %{y:.0f}: %{z:.2f}<extra></extra>",
    )
    return figure.update_yaxes(autorange="reversed", showgrid=False).update_xaxes(showgrid=False)
