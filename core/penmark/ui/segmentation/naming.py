"""Naming each stretch's writer from candidates."""

from collections.abc import Sequence

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.results import Attribution
from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.plots.markup import author_mark
from penmark.plots.style import NEUTRAL, Hand, author_colours, unnamed_hand
from penmark.segmentation.results import Segmentation
from penmark.segmentation.segmenter import name_stretches
from penmark.ui import display
from penmark.ui.attribution.fitting import fitted
from penmark.ui.cases import segmentation_runs


def hands(result: Segmentation, known: Sequence[Document]) -> list[Hand]:
    """How each stretch is to be shown. With candidates, it takes its likely author's name and colour."""
    unnamed = [unnamed_hand(stretch.author) for stretch in result.stretches]
    if not known:
        return unnamed
    try:
        key, attributor = fitted(known)
    except PenmarkError as error:
        display.error(f"The writers cannot be named. {error}")
        return unnamed
    answers = _name(key, result.id, result.sha256, result.model.unit, result.segment_authors, result, attributor)
    segmentation_runs.log_names(result, known, answers)
    colours = author_colours(attributor.known.authors)
    _table(result, answers, colours)
    return [
        Hand(f"{hand.label}: {answer.author}", colours[answer.author])
        if answer.author
        else Hand(f"{hand.label}: not named", NEUTRAL)
        for hand, answer in zip(unnamed, answers, strict=True)
    ]


def _table(result: Segmentation, answers: Sequence[Attribution], colours: dict[str, str]) -> None:
    stretches = result.stretches

    def row(at: int) -> list[object]:
        stretch, answer = stretches[at], answers[at]
        return [
            f"{stretch.start + 1} to {stretch.end}",
            unnamed_hand(stretch.author).label,
            f"{answer.words:,}",
            author_mark(answer.author, colours) if answer.author else "not named",
            " ".join([answer.statement, *answer.notes]),
        ]

    header = [f"{result.model.unit.capitalize()}s", "Detected", "Words", "Likely author", "Answer"]
    display.long_table(header, range(len(answers)), row, "named")
    display.small(answers[0].assumption)


@st.cache_resource(scope="session", max_entries=8, show_spinner="Naming the writers…", show_time=True)
def _name(
    key: str,
    name: str,
    text_hash: str,
    unit: str,
    writers: tuple[int, ...],
    _result: Segmentation,
    _attributor: Attributor,
) -> list[Attribution]:
    return name_stretches(_result, _attributor)
