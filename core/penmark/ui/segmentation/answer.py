"""How many wrote it."""

import streamlit as st

from penmark.intake import Document
from penmark.segmentation.results import Segmentation
from penmark.segmentation.segmenter import Segmenter
from penmark.ui import display
from penmark.ui.keys import key_of
from penmark.ui.segmentation.inputs import Settings


def analyse(document: Document, settings: Settings) -> tuple[Segmenter, Segmentation]:
    return _segment(key_of([document]), settings.method, settings.unit, settings.several_authors, document)


def show(result: Segmentation) -> None:
    count = len(result.segments)
    about = f"{result.id} · {result.words:,} words · {count:,} {result.model.unit}{'s' * (count != 1)}"
    advice = (
        "Finding no change does not rule one out: short insertions are often missed."
        if result.authors == 1
        else "An abrupt turn of subject can look like a new writer, so read the passages below."
    )
    details = () if result.reason else (advice,)
    display.answer(result.statement, *details, *result.notes, caution=bool(result.reason), about=about)


@st.cache_resource(scope="session", max_entries=8, show_spinner="Looking for changes of writer…", show_time=True)
def _segment(
    key: str, method: str, unit: str, several_authors: bool, _document: Document
) -> tuple[Segmenter, Segmentation]:
    segmenter = Segmenter(method, unit=unit, several_authors=several_authors)
    return segmenter, segmenter.segment(_document)
