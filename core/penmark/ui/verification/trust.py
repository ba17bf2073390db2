"""The validation behind a ratio."""

import streamlit as st

from penmark.evidence.validation import Summary
from penmark.language.detect import language_name
from penmark.plots.confusion import confusion_figure
from penmark.plots.glossary import GLOSSARY
from penmark.plots.markup import table
from penmark.plots.time_gap import time_gap_figure
from penmark.plots.tippett import tippett_figure
from penmark.ui import display
from penmark.ui.verification.answer import verifier_for
from penmark.ui.verification.inputs import Question
from penmark.verification.results import Verification


def show(question: Question, result: Verification) -> None:
    assert result.validation and result.log10_lr is not None
    validation = result.validation
    display.section("How far to trust it")
    display.paragraph(f"{validation.summary.statement} The texts are in {language_name(result.language)}.")
    left, right = st.columns(2, gap="large")
    with left:
        display.chart(tippett_figure(validation, result.log10_lr), "tippett")
    with right:
        st.html(table(["Measure", "Value", "Meaning"], _measures(validation.summary)))
        answers = ["One author (over 2)", "No support", "Different (under ½)"]
        figure = confusion_figure(validation.confusion, ["One author", "Different"], answers, "Confusion matrix")
        display.chart(figure.update_layout(height=240), "confusion")
    genres, bands = verifier_for(question, question.method).time_gap(result.language)
    if bands:
        hint = "" if result.years_apart is not None else " Give both dates to use the gap, and to mark this pair."
        note = f"Trials on {genres}. Confidence is the mean probability given to the truth at even odds.{hint}"
        display.chart(time_gap_figure(bands, result.years_apart), "time-gap", note)


def _measures(summary: Summary) -> list[tuple[str, str, str]]:
    costs = [("Cllr", summary.cllr), ("Cllr_min", summary.cllr_min)]
    rates = zip(
        ("one author", "two"), ("different", "same"), summary.misleading, summary.strongly_misleading, strict=True
    )
    return [(name, f"{cost:.2f}", GLOSSARY[name]) for name, cost in costs] + [
        (
            f"Misleading for {wrong}",
            f"{any_strength:.1%}",
            f"Of {truth}-author pairs, those on the wrong side of 1; {past_hundred:.1%} by 100 or more.",
        )
        for wrong, truth, any_strength, past_hundred in rates
    ]
