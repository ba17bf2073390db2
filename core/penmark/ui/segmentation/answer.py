"""How many wrote it, and the text coloured by writer."""

import json
from collections.abc import Sequence

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.intake.document import fingerprint
from penmark.plots.change_strip import change_figure
from penmark.plots.markup import by_writer, table
from penmark.segmentation.results import Segmentation
from penmark.segmentation.segmenter import Segmenter, name_stretches
from penmark.ui import display
from penmark.ui.attribution import inputs as attribution_inputs
from penmark.ui.cases import segmentation_runs
from penmark.ui.segmentation.inputs import Settings

_SEGMENTS_PER_PART = {"paragraph": 80, "sentence": 400}


def analyse(document: Document, settings: Settings) -> tuple[Segmenter, Segmentation]:
    return _segment(fingerprint([document]), settings.method, settings.unit, settings.several_authors, document)


def show(result: Segmentation) -> None:
    display.answer(result.statement, *result.notes, caution=bool(result.reason))
    if result.reason:
        return
    display.chart(change_figure(result), "changes")
    unit = result.model.unit
    first_change = result.changes.index(1) if any(result.changes) else 0
    part = display.part_shown(
        len(result.segments), _SEGMENTS_PER_PART[unit], f"part {result.sha256} {unit}", first_change
    )
    st.html(by_writer(result.segments[part], result.segment_authors[part], part.start + 1, unit == "sentence"))
    st.download_button(
        "Download JSON",
        lambda: json.dumps(result.to_dict(), indent=2),
        "style-change.json",
        "application/json",
        on_click="ignore",
    )
    with st.expander("Name the writers from candidates"):
        _name_writers(result)


def _name_writers(result: Segmentation) -> None:
    if not st.toggle("Compare each stretch with candidates", key="name_writers"):
        return
    if known := attribution_inputs.candidates().documents:
        answers = _name(fingerprint(known), result.sha256, result.model.unit, result.segment_authors, result, known)
        segmentation_runs.log_names(result, known, answers)
        rows = (
            (
                f"{stretch.start + 1} to {stretch.end}",
                f"Writer {stretch.author}",
                f"{answer.words:,}",
                " ".join([answer.statement, *answer.notes]),
            )
            for stretch, answer in zip(result.stretches, answers, strict=True)
        )
        st.html(table([f"{result.model.unit.capitalize()}s", "Detected", "Words", "Likely author"], rows))
        display.small(answers[0].assumption)


@st.cache_resource(scope="session", max_entries=8, show_spinner="Looking for changes of writer…")
def _segment(
    key: str, method: str, unit: str, several_authors: bool, _document: Document
) -> tuple[Segmenter, Segmentation]:
    segmenter = Segmenter(method, unit=unit, several_authors=several_authors)
    return segmenter, segmenter.segment(_document)


@st.cache_resource(scope="session", max_entries=8, show_spinner="Comparing the stretches with the candidates…")
def _name(
    known_key: str,
    text_key: str,
    unit: str,
    writers: tuple[int, ...],
    _result: Segmentation,
    _known: Sequence[Document],
) -> list[Attribution]:
    return name_stretches(_result, _attributor(known_key, _known))


@st.cache_resource(scope="session", max_entries=2, show_spinner="Learning the candidates' styles…")
def _attributor(known_key: str, _known: Sequence[Document]) -> Attributor:
    return Attributor().fit(_known)
