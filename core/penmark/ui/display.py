"""Output that may hold users' text. Streamlit's own messages and labels would read it as Markdown."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from penmark.language.spans import Passage, Span
from penmark.plots.markup import element, highlighted, joined

_SENTENCES_PER_PAGE = 400


def answer(lead: str, *details: str, caution: bool = False) -> None:
    lines = joined([element("p", lead, "pm-lead"), *(element("p", detail) for detail in details)])
    st.html(element("div", lines, "pm-answer pm-caution" if caution else "pm-answer"))


def note(text: str) -> None:
    st.html(element("div", text, "pm-note"))


def error(text: str) -> None:
    st.html(element("div", text, "pm-note pm-error"))


def paragraph(text: str) -> None:
    st.html(element("div", text))


def small(text: str) -> None:
    st.html(element("div", text, "pm-small"))


def chart(figure: go.Figure, name: str) -> None:
    buttons = {"modeBarButtons": [["toImage", "zoom2d", "resetScale2d"]], "displaylogo": False}
    st.plotly_chart(figure, key=name, config=buttons | {"toImageButtonOptions": {"filename": name, "scale": 2}})


def marked_text(text: str, passages: Sequence[Passage], left_out: Sequence[Span], key: str) -> None:
    st.html(highlighted(text, passages[part_shown(len(passages), _SENTENCES_PER_PAGE, key)], left_out))


def part_shown(total: int, per_part: int, key: str, start_at: int = 0) -> slice:
    """A long text comes a part at a time, which keeps the browser quick."""
    parts = -(-total // per_part)
    part = (
        st.number_input(f"Part of the text, 1 to {parts}", 1, parts, start_at // per_part + 1, key=key)
        if parts > 1
        else 1
    )
    return slice((part - 1) * per_part, part * per_part)
