"""Both texts with what speaks for and against, and their habits."""

from collections.abc import Sequence

import streamlit as st

from penmark.plots.glossary import NOTATION
from penmark.plots.markup import colour_key, in_context, table
from penmark.ui import display
from penmark.ui.frame import part
from penmark.ui.verification.answer import explain
from penmark.ui.verification.inputs import Question
from penmark.verification.explanation import Habit
from penmark.verification.results import Verification

_HEADER = ["Habit", "Log₁₀ ratio", "Uses", "In the known text", "In the questioned text"]


@part
def show(question: Question, result: Verification) -> None:
    explanation = explain(question)
    st.html(colour_key("speaks for one author", "speaks for different authors", any(result.shared)))
    for side, (column, title) in enumerate(zip(st.columns(2, gap="large"), ("Known", "Questioned"), strict=True)):
        with column:
            st.markdown(f"**{title}**, {result.words[side]:,} words")
            key = f"{title} {question.key}"
            display.marked_text(explanation.texts[side], explanation.passages[side], result.shared[side], key)
    _habits("Habits that they share", explanation.shared_habits)
    _habits("Habits that only one of them has", explanation.differing_habits)
    if explanation.shared_habits or explanation.differing_habits:
        display.small(f"These are the strongest of thousands of small features, and none decides alone. {NOTATION}")
        display.terms(*_HEADER)


def _habits(title: str, habits: Sequence[Habit]) -> None:
    rows = [
        (one.feature, f"{one.value:+.3f}", "\xa0/\xa0".join(map(str, one.uses)), *map(in_context, one.examples))
        for one in habits
    ]
    if rows:
        with st.expander(title, expanded=True):
            st.html(table(_HEADER, rows))
