"""The answer in a sentence, and the choice among several documents' answers."""

import streamlit as st

from penmark.attribution.results import Attribution
from penmark.plots.markup import author_mark, joined
from penmark.plots.style import author_colours
from penmark.ui import display
from penmark.ui.attribution.fitting import Answers


def choose(answers: Answers) -> int:
    """Lists every answer in brief, and returns the place of the one to show in full."""
    results = answers.results
    if len(results) == 1:
        return 0
    colours = author_colours(answers.attributor.known.authors)

    def row(at: int) -> list[object]:
        result = results[at]
        named = author_mark(result.author, colours) if result.author else joined([])
        return [at + 1, result.id, f"{result.words:,}", named, result.statement]

    with st.expander(f"The answers for all {len(results):,} documents", expanded=True):
        above = st.container()
        listed = display.long_table(["No.", "Document", "Words", "Author", "Answer"], range(len(results)), row, "all")
        return above.selectbox("Look closer at", listed, format_func=lambda at: f"{at + 1}. {results[at].id}")


def show(answers: Answers, chosen: int) -> None:
    result = answers.results[chosen]
    details = [] if result.reason else [result.assumption]
    if answers.unmasked and not result.reason:
        details.insert(0, _compare(result, answers.unmasked[chosen]))
    about = f"Questioned: {result.id} · {result.words:,} words · {len(answers.attributor.known.authors):,} candidates"
    display.answer(result.statement, *details, caution=result.author is None, about=about)
    for note in result.notes:
        display.note(note)


def _compare(masked: Attribution, unmasked: Attribution) -> str:
    if masked.author == unmasked.author:
        return "Topic words are masked, and the answer is the same as with them."
    return f"Topic words are masked, and the answer changes. With them: {unmasked.statement}"
