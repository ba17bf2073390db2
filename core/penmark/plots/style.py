"""What all figures share: colours, a layout, and users' text made safe for Plotly."""

import html
from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

FOR, AGAINST, NEUTRAL = "#0072b2", "#d55e00", "#8c8c8c"
# Six of Okabe and Ito's colours, and four chosen to stay far from them under each common colour blindness.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#804870", "#b0d8b0", "#984828", "#e8d080")
_LONGEST_LABEL = 52


class Hand(NamedTuple):
    """How a stretch by one writer is shown."""

    label: str
    colour: str


def author_colours(candidates: Sequence[str]) -> dict[str, str]:
    """Give it all the candidates, and each has one colour on every page, whatever their order in an answer.

    No palette of more than ten is safe, so past that colours repeat. A colour therefore never stands without a name.
    """
    return {author: series_colour(at) for at, author in enumerate(sorted(candidates))}


def series_colour(place: int) -> str:
    """For the series of a chart that are not authors, numbered from 0."""
    return PALETTE[place % len(PALETTE)]


def unnamed_hand(number: int) -> Hand:
    """For the writers of one document, numbered from 1."""
    return Hand(f"Writer {number}", series_colour(number - 1))


def plain(text: str) -> str:
    """Plotly reads tags and TeX in every label."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def label(text: str) -> str:
    return plain(text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 14]}…{text[-13:]}")


def category_axis(names: Sequence[str]) -> dict[str, object]:
    """Categories by position, since two long names may shorten to the same label."""
    return {
        "tickmode": "array",
        "tickvals": list(range(len(names))),
        "ticktext": list(map(label, names)),
        "automargin": True,
        "showgrid": False,
        "zeroline": False,
    }


def new_figure(title: str, height: int, x_title: str = "", y_title: str = "") -> go.Figure:
    layout = {
        "title": {"text": plain(title), "font": {"size": 15}},
        "height": height,
        # A drag would zoom, and there is no button to zoom out again.
        "dragmode": False,
        "margin": {"l": 10, "r": 20, "t": 48, "b": 10},
        "xaxis": {"title": {"text": plain(x_title), "font": {"size": 13}}, "automargin": True},
        "yaxis": {"title": {"text": plain(y_title), "font": {"size": 13}}, "automargin": True},
    }
    return go.Figure(layout=layout)


def bar_figure(
    title: str,
    x_title: str,
    names: Sequence[str],
    values: Sequence[float],
    colours: Sequence[str],
    texts: Sequence[str],
) -> go.Figure:
    """Horizontal bars, the first at the top."""
    figure = new_figure(title, 120 + 22 * len(names), x_title)
    figure.add_bar(
        x=list(values),
        y=list(range(len(names))),
        orientation="h",
        marker_color=list(colours),
        text=list(texts),
        textposition="outside",
        cliponaxis=False,
        customdata=list(map(plain, names)),
        hovertemplate="%{customdata}: %{text}<extra></extra>",
    )
    low, high = min(0, *values), max(0, *values)
    room = 0.22 * (high - low)
    figure.update_xaxes(range=[low - room * (low < 0), high + room])
    return figure.update_yaxes(**category_axis(names), range=[len(names) - 0.5, -0.5])
