"""The validation behind a ratio."""

import streamlit as st

from penmark.language.detect import language_name
from penmark.plots.confusion import confusion_figure
from penmark.plots.markup import table
from penmark.plots.time_gap import time_gap_figure
from penmark.plots.tippett import tippett_figure
from penmark.ui import display
from penmark.ui.verification.answer import verifier_for
from penmark.ui.verification.inputs import Question
from penmark.verification.results import Verification


def show(question: Question, result: Verification) -> None:
    if result.validation is None or result.log10_lr is None:
        return
    validation, summary = result.validation, result.validation.summary
    st.header("How far to trust it", anchor=False, divider="gray")
    display.paragraph(f"{summary.statement} The texts are in {language_name(result.language)}.")
    left, right = st.columns(2, gap="large")
    with left:
        display.chart(tippett_figure(validation, result.log10_lr), "tippett")
        st.caption("The further apart the two curves, the better the method tells the two kinds of pair apart.")
    with right:
        rows = [
            ("Cllr", f"{summary.cllr:.2f}", "The cost of the ratios: 0 is perfect, and 1 is no better than silence."),
            ("Cllr_min", f"{summary.cllr_min:.2f}", "The cost if they were perfectly calibrated."),
            (
                "Misleading for one author",
                *_rates(summary.misleading[0], summary.strongly_misleading[0], "different-author"),
            ),
            ("Misleading for two", *_rates(summary.misleading[1], summary.strongly_misleading[1], "same-author")),
        ]
        st.html(table(["Measure", "Value", "Meaning"], rows))
        answers = ["One author (over 2)", "No support", "Different (under ½)"]
        figure = confusion_figure(validation.confusion, ["One author", "Different"], answers, "Confusion matrix")
        display.chart(figure.update_layout(height=260), "confusion")
    genres, bands = verifier_for(question, question.method).time_gap(result.language)
    if bands:
        display.chart(time_gap_figure(bands, result.years_apart), "time-gap")
        hint = "" if result.years_apart is not None else " Give both dates to use the gap, and to mark this pair."
        display.small(f"Trials on {genres}. Confidence is the mean probability given to the truth at even odds.{hint}")


def _rates(any_strength: float, past_hundred: float, kind: str) -> tuple[str, str]:
    return f"{any_strength:.1%}", f"Of {kind} pairs, those on the wrong side of 1; {past_hundred:.1%} by 100 or more."
