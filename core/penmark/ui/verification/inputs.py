"""The two sides, the reference population and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.ui import display
from penmark.ui.cases import sources
from penmark.ui.uploads import pasted_document, uploaded_documents
from penmark.verification.demo import demo_pairs
from penmark.verification.methods import METHODS, UNSEEN_KINDS

PASTE, UPLOAD = "Paste", "Upload"
SIDES = ("known", "questioned")


@dataclass(frozen=True)
class Question:
    known: Sequence[Document]
    questioned: Sequence[Document]
    reference: Sequence[Document]
    method: str
    kind: str | None


def question() -> Question:
    st.selectbox(
        "Try an example",
        list(demo_pairs()),
        index=None,
        placeholder="Choose a pair",
        key="pair_example",
        on_change=_fill_in,
    )
    left, right = st.columns(2, border=True)
    with left:
        known = _side("known", "**Known writing**", "One or more texts by the same person")
    with right:
        questioned = _side("questioned", "**Questioned text**", "One document")
        if len(questioned) > 1:
            names = [f"{number}. {document.id}" for number, document in enumerate(questioned, 1)]
            questioned = [questioned[names.index(st.selectbox("Compare", names))]]
    left, right = st.columns(2)
    with left.expander("Add a reference population"):
        st.caption(
            "Texts of the same kind by at least four other people, best twenty with several texts each: a zip "
            "of author folders, or a table of author and text. Penmark recalibrates on them, which matters most "
            "for e-mail, chat and present-day Japanese."
        )
        reference = [*sources.reference(), *uploaded_documents("Reference texts", "reference")]
    with right.expander("Settings"):
        method = st.selectbox("Method", list(METHODS), format_func=lambda key: METHODS[key].title, key="verifier")
        kind = st.selectbox(
            "Kind of text",
            [None, *UNSEEN_KINDS],
            format_func=lambda key: UNSEEN_KINDS.get(key, "judge from the texts"),
            help="Penmark has not been validated on these kinds, and caps the ratio until you add a reference.",
            key="kind",
        )
    if len(authors := {document.author for document in known if document.author}) > 1:
        raise PenmarkError(f"The known writing must be by one person, and these files name {len(authors)} authors.")
    return Question(known, questioned, reference, method, kind)


def _side(side: str, title: str, files: str) -> list[Document]:
    source = sources.choose(title, [PASTE, UPLOAD], f"{side}_by", persist_state="session")
    if source == sources.CASE:
        return sources.one_writers_texts() if side == "known" else sources.one_document()
    if source == PASTE:
        documents = pasted_document(f"The {side} text", f"{side}_text", f"Pasted {side} text", height=200)
    else:
        documents = uploaded_documents(files, f"{side}_files")
    date = st.text_input(
        f"Date of the {side} text (optional)",
        placeholder="2024 or 2024-03-09",
        key=f"{side}_date",
        persist_state="session",
    ).strip()
    if len(documents) > 1:
        display.small(f"{len(documents):,} documents")
    return [replace(document, date=date or document.date) for document in documents]


def _fill_in() -> None:
    if name := st.session_state.pair_example:
        for side, document in zip(SIDES, demo_pairs()[name], strict=True):
            st.session_state.update(
                {sources.keyed(f"{side}_by"): PASTE, f"{side}_text": document.text, f"{side}_date": document.date or ""}
            )
