"""How the method fares on these candidates' own texts."""

import math

import streamlit as st

from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.language.detect import language_name
from penmark.plots.confusion import confusion_figure
from penmark.plots.document_map import map_figure
from penmark.plots.markup import table
from penmark.ui import display
from penmark.ui.attribution.answer import Case


def show(case: Case, document: Document, result: Attribution) -> None:
    st.header("How far to trust it", anchor=False, divider="gray")
    with st.spinner("Testing the method on held-out known texts…", show_time=True):
        validation = case.attributor.validate_answer(result)
    display.paragraph(validation.statement)
    protocol = (
        "in five folds that keep a document and its near-duplicates together."
        if validation.refitted
        else "from the part that the networks never learned. Kernels and calibration were chosen on that part too, "
        "so the figures are a little optimistic; the Studies page runs a full five-fold test."
    )
    display.small(
        f"The questioned text has {result.words:,} words. The trials are the candidates' own texts, in "
        f"{language_name(case.attributor.known.language)}, {protocol} "
        "Expect less on a text of another genre, subject or period."
    )
    if validation.optimistic:
        display.note("This validation is optimistic: some candidates are tested on pieces of their only text.")
    matrix_column, table_column = st.columns([3, 2], gap="large")
    with matrix_column:
        kind = "Cross-validated" if validation.refitted else "Held-out"
        title = f"{kind} confusion matrix, about {validation.words:,} words"
        answers = [*validation.authors, "None of these"]
        display.chart(confusion_figure(validation.confusion, validation.authors, answers, title), "confusion")
    with table_column:
        measures = (map(_shown, values) for values in (validation.precision, validation.recall, validation.f1))
        rows = zip(validation.authors, validation.confusion.sum(axis=1), *measures, strict=True)
        st.html(table(["Candidate", "Trials", "Precision", "Recall", "F1"], rows))
        st.caption(
            "Precision: of the texts given to a candidate, the share that were theirs. "
            "Recall: of their texts, the share given to them. F1 is the harmonic mean of the two."
        )
    display.chart(map_figure(case.attributor.map(document)), "map")
    st.caption(
        "Each point is a known text, or a part of one, placed by a model that had not seen it. "
        "A star far from every cluster resembles none of the leading candidates."
    )


def _shown(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:.2f}"
