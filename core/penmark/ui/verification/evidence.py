"""Both texts with what speaks for and against, and their habits."""

import streamlit as st

from penmark.plots.markup import colour_key, in_context, table
from penmark.ui import display
from penmark.ui.verification.answer import question_key, verifier_for
from penmark.ui.verification.inputs import Question
from penmark.verification.explanation import Explanation
from penmark.verification.results import Verification


def show(question: Question, result: Verification) -> None:
    st.header("The evidence", anchor=False, divider="gray")
    key = question_key(question)
    explanation = _explain(key, question.method, question)
    st.html(colour_key("speaks for one author", "speaks for different authors"))
    for side, (column, title) in enumerate(zip(st.columns(2, gap="large"), ("Known", "Questioned"), strict=True)):
        with column:
            st.markdown(f"**{title}**, {result.words[side]:,} words")
            display.marked_text(
                explanation.texts[side], explanation.passages[side], result.shared[side], f"{title} {key}"
            )
    for title, habits in (
        ("Habits that they share", explanation.shared_habits),
        ("Habits that only one of them has", explanation.differing_habits),
    ):
        if habits:
            with st.expander(title, expanded=True):
                rows = (
                    (
                        habit.feature,
                        f"{habit.value:+.3f}",
                        " / ".join(map(str, habit.uses)),
                        *map(in_context, habit.examples),
                    )
                    for habit in habits
                )
                st.html(table(["Habit", "Log₁₀ ratio", "Uses", "In the known text", "In the questioned text"], rows))
    if explanation.shared_habits:
        st.caption(
            "These are the strongest of thousands of small features, and none decides alone. In names, ‹word› is "
            "any uncommon word, ‹-ed› one with that ending, and ␣ a space."
        )


@st.cache_resource(scope="session", max_entries=10, show_spinner="Weighing the evidence…")
def _explain(key: str, method: str, _question: Question) -> Explanation:
    return verifier_for(_question, method).explain(_question.known, _question.questioned[0])
