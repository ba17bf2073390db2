"""The known texts and the questioned one on a plane."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from penmark.attribution.document_map import DocumentMap
from penmark.plots.style import NEUTRAL, label, new_figure, plain

_SYMBOLS = ("circle", "square", "diamond")


def map_figure(layout: DocumentMap, colours: Mapping[str, str]) -> go.Figure:
    figure = new_figure("Map of the documents", 440, "First axis of the leading candidates' scores", "Second axis")
    authors = np.array(layout.authors)
    names = np.array([plain(f"{name} ({author})") for name, author in zip(layout.names, authors, strict=True)])
    series = [("Other candidates", ~np.isin(authors, layout.leading), {"color": NEUTRAL, "size": 5, "opacity": 0.4})]
    series += [
        (author, authors == author, {"color": colours[author], "size": 9, "symbol": symbol})
        for author, symbol in zip(layout.leading, _SYMBOLS, strict=False)
    ]
    for name, chosen, marker in series:
        x, y = layout.points[chosen].T
        figure.add_scatter(
            x=x, y=y, mode="markers", name=label(name), marker=marker, text=names[chosen], hoverinfo="text"
        )
    x, y = layout.questioned[:, None]
    star = {"symbol": "star", "size": 22, "color": "white", "line": {"color": "black", "width": 2}}
    figure.add_scatter(x=x, y=y, mode="markers", name="Questioned text", marker=star, hoverinfo="name")
    return figure
