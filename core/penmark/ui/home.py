"""The home page's three questions, each with examples that open in one click."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from penmark.plots.markup import element
from penmark.ui import display, examples
from penmark.ui.attribution import inputs as attribution
from penmark.ui.segmentation import inputs as segmentation
from penmark.ui.verification import inputs as verification


@dataclass(frozen=True)
class Question:
    """`examples` maps a button's label to what fills the page in, and `own` empties it for the analyst's texts."""

    title: str
    page: str
    needs: str
    gives: str
    examples: Mapping[str, Callable[[], None]]
    own: Callable[[], None]


QUESTIONS = (
    Question(
        "Who wrote it?",
        "pages/attribution.py",
        "You have a document, and known writing by two or more candidates.",
        "Penmark gives each candidate's probability, or says that it is none of them.",
        {
            "Which of ten presidents?": partial(attribution.use_example, examples.PRESIDENTS),
            "In Japanese: which of three bloggers?": partial(attribution.use_example, examples.JAPANESE),
        },
        attribution.use_own,
    ),
    Question(
        "Where does the writer change?",
        "pages/style_change.py",
        "You have one document that more than one person may have written.",
        "Penmark counts the writers, and marks who wrote which part.",
        {
            "Find two paragraphs put into a message": partial(segmentation.use_example, "Jackson"),
            "In Japanese: a lecture inside a memoir": partial(segmentation.use_example, "Japanese"),
        },
        segmentation.use_own,
    ),
    Question(
        "Did one person write both?",
        "pages/verification.py",
        "You have a questioned text, and known writing by one person.",
        "Penmark gives a likelihood ratio, in the words that forensic reports use.",
        {
            "Compare two blog posts": partial(verification.use_example, "Two"),
            "In Japanese: compare two passages": partial(verification.use_example, "Japanese"),
        },
        verification.use_own,
    ),
)


def card(question: Question) -> None:
    st.subheader(question.title, anchor=False)
    st.html(element("div", f"{question.needs} {question.gives}", "pm-card-text"))
    with st.container(gap="xsmall"):
        display.small("Try an example")
        for at, (label, fill_in) in enumerate(question.examples.items()):
            if st.button(label, type="secondary" if at else "primary", width="stretch"):
                fill_in()
                st.switch_page(question.page)
        if st.button("Start with your own texts →", type="tertiary", key=f"own {question.page}"):
            question.own()
            st.switch_page(question.page)
