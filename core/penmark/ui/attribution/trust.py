"""How the method fares on these candidates' own texts."""

import math

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.document_map import DocumentMap
from penmark.attribution.results import Attribution
from penmark.attribution.validation import FOLDS, Validation
from penmark.intake import Document
from penmark.language.detect import language_name
from penmark.plots.confusion import MOST_WITH_NUMBERS, candidates_figure
from penmark.plots.document_map import map_figure
from penmark.plots.markup import author_mark
from penmark.plots.style import author_colours
from penmark.ui import display
from penmark.ui.attribution.fitting import Answers
from penmark.ui.frame import part
from penmark.ui.work import Work

_POOLED = "The other candidates are pooled, so their own cell counts right and wrong answers alike."


@part
def show(answers: Answers, chosen: int) -> None:
    document, result, attributor = answers.questioned[chosen], answers.results[chosen], answers.attributor
    display.section("How far to trust it")
    work = _tested(answers.key, result.sha256, result.model.outsider_prior, attributor, result, document)
    validation, layout = work.result()
    display.paragraph(validation.statement)
    folds = "five folds" if validation.folds == FOLDS else "one of five folds"
    protocol = (
        f"in {folds} that keep a document and its near-duplicates together."
        if validation.refitted
        else "from the part that the networks never learned. Kernels and calibration were chosen on that part too, "
        "so the figures are a little optimistic; the Studies page runs a full five-fold test."
    )
    display.small(
        f"The questioned text has {result.words:,} words. The trials are the candidates' own texts, in "
        f"{language_name(attributor.known.language)}, {protocol} "
        "Expect less on a text of another genre, subject or period."
    )
    if validation.optimistic:
        display.note("This validation is optimistic: some candidates are tested on pieces of their only text.")
    colours = author_colours(validation.authors)
    matrix_column, table_column = st.columns([3, 2], gap="large")
    with matrix_column:
        display.chart(candidates_figure(validation, result), "confusion", _POOLED * (len(colours) > MOST_WITH_NUMBERS))
    with table_column:
        _by_candidate(validation, result, colours)
    display.chart(
        map_figure(layout, colours),
        "map",
        "Each point is a known text, or a part of one, placed by a model that had not seen it. "
        "A star far from every cluster resembles none of the leading candidates.",
    )


def _by_candidate(validation: Validation, result: Attribution, colours: dict[str, str]) -> None:
    """The likeliest candidates first."""
    places = {author: at for at, author in enumerate(validation.authors)}
    trials, measures = validation.confusion.sum(axis=1), (validation.precision, validation.recall, validation.f1)

    def row(author: str) -> list[object]:
        values = (measure[places[author]] for measure in measures)
        shown = ("–" if math.isnan(value) else f"{value:.2f}" for value in values)
        return [author_mark(author, colours), trials[places[author]], *shown]

    header = ["Candidate", "Trials", "Precision", "Recall", "F1"]
    display.long_table(header, [one.author for one in result.ranking], row, "measures")
    display.terms("Held-out", "Cross-validation" if validation.refitted else "", *header)


@st.cache_resource(scope="session", max_entries=8, show_spinner=False, validate=Work.is_sound)
def _tested(
    key: str, text_hash: str, outsider_prior: float, _attributor: Attributor, _result: Attribution, _document: Document
) -> Work[tuple[Validation, DocumentMap]]:
    return Work(
        "Testing the method",
        lambda progress: (_attributor.validate_answer(_result, progress), _attributor.map(_document)),
    )
