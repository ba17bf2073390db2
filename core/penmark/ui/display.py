"""Output that may hold users' text. Streamlit's own messages and labels would read it as Markdown."""

import html
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from penmark.language.spans import Passage, Span
from penmark.plots.glossary import terms_in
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


def section(title: str) -> None:
    st.header(title, anchor=False, divider="gray")


def terms(*texts: str) -> None:
    """Explains the glossary's terms that these texts use."""
    if entries := terms_in(*texts):
        lines = (joined([element("b", f"{term}: "), element("span", meaning)]) for term, meaning in entries.items())
        st.html(element("div", joined(element("div", line) for line in lines), "pm-terms"))


def chart(figure: go.Figure, name: str, note: str = "") -> None:
    """A figure from `plots.style.new_figure`, with its download, its note, and the terms that either uses."""
    config = {
        "displayModeBar": True,
        "modeBarButtons": [["toImage"]],
        "displaylogo": False,
        "toImageButtonOptions": {"filename": name, "scale": 2},
    }
    with st.container(gap="xsmall"):
        st.plotly_chart(figure, key=name, config=config)
        if note:
            small(note)
        terms(*(html.unescape(part.title.text or "") for part in _titled_parts(figure)), note)


def _titled_parts(figure: go.Figure) -> list[Any]:
    return [figure.layout, figure.layout.xaxis, figure.layout.yaxis]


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
