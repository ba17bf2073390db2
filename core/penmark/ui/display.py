"""Output that may hold users' text. Streamlit's own messages and labels would read it as Markdown."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

import plotly.graph_objects as go
import streamlit as st

from penmark.language.spans import Passage, Span
from penmark.plots.glossary import terms_in
from penmark.plots.markup import element, explained, highlighted, joined, table

Item = TypeVar("Item")
_SENTENCES_PER_PAGE = 400
_ROWS_PER_PAGE = 50


def answer(lead: str, *details: str, caution: bool = False, about: str = "") -> None:
    """`about` names what was asked about, above the answer."""
    lines = [element("p", about, "pm-about")] if about else []
    lines += [element("p", lead, "pm-lead"), *(element("p", explained(detail)) for detail in details)]
    st.html(element("div", joined(lines), "pm-answer pm-caution" if caution else "pm-answer"))


def next_step(lead: str, detail: str) -> None:
    """In place of an answer, while there is nothing to analyse."""
    st.html(element("div", joined([element("p", lead, "pm-step"), element("p", detail)]), "pm-answer pm-empty"))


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
    layout = figure.layout
    titles = [html.unescape(titled.title.text or "") for titled in (layout, layout.xaxis, layout.yaxis)]
    with st.container(gap="xsmall"):
        st.plotly_chart(figure, key=name, config=config, alt=titles[0] or None)
        if note:
            small(note)
        terms(*titles, note)


def download(label: str, name: str, content: Callable[[], str]) -> None:
    """A text file, written only when it is asked for. Excel needs the byte order mark to read a CSV as UTF-8."""
    encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
    st.download_button(label, lambda: content().encode(encoding, "replace"), name, on_click="ignore")


def marked_text(text: str, passages: Sequence[Passage], left_out: Sequence[Span], key: str) -> None:
    place = st.container()
    place.html(highlighted(text, passages[part_shown(len(passages), _SENTENCES_PER_PAGE, key)], left_out))


def long_table(
    header: Sequence[str], items: Sequence[Item], row: Callable[[Item], Sequence[object]], key: str
) -> Sequence[Item]:
    """One page of a table with a row for each item. Returns the items on that page."""
    place = st.container()
    shown = items[part_shown(len(items), _ROWS_PER_PAGE, key)]
    place.html(table(header, map(row, shown)))
    return shown


def part_shown(total: int, per_part: int, key: str, start_at: int = 0) -> slice:
    """A long text or list comes a part at a time, which keeps the browser quick."""
    parts = -(-total // per_part)
    part = st.pagination(parts, default=start_at // per_part + 1, key=f"{key} of {parts}") if parts > 1 else 1
    return slice((part - 1) * per_part, part * per_part)
