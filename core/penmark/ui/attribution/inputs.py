"""The candidates, the questioned documents and the settings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from penmark.attribution.demo import DESCRIPTION, demo_case
from penmark.attribution.methods import METHODS, MOST_STEADY_EPOCHS, OUTSIDER_PRIOR, STEADY_EPOCHS
from penmark.intake import Document
from penmark.plots.markup import table
from penmark.ui import display
from penmark.ui.cases import sources
from penmark.ui.uploads import pasted_document, uploaded_documents

DEMO, ARCHIVE, BY_AUTHOR = "Demo", "Zip or table", "Files by author"
EXAMPLE, UPLOAD, PASTE = "Example", "Upload", "Paste"


@dataclass(frozen=True)
class Candidates:
    documents: Sequence[Document]
    is_demo: bool


@dataclass(frozen=True)
class Settings:
    method: str
    style_only: bool
    outsider_prior: float
    glove: str | None = None
    num: int = STEADY_EPOCHS


def candidates() -> Candidates:
    source = sources.choose("**Candidates**", [DEMO, ARCHIVE, BY_AUTHOR], "candidate_source")
    documents: Sequence[Document]
    if source == sources.CASE:
        documents = sources.with_role("known")
    elif source == DEMO:
        documents = demo_case()[0]
        display.small(DESCRIPTION)
    elif source == ARCHIVE:
        documents = uploaded_documents("A zip with a folder for each author, or a table of author and text", "known")
    else:
        documents = _by_author()
    if texts := Counter(document.author for document in documents if document.author):
        with st.expander(f"{len(texts):,} candidates, {texts.total():,} known texts"):
            st.html(table(["Candidate", "Texts"], sorted(texts.items())))
    return Candidates(documents, source == DEMO)


def _by_author() -> list[Document]:
    documents = []
    for number in range(1, st.number_input("Number of candidates", 2, 30, key="candidate_count") + 1):
        name_column, file_column = st.columns([1, 2])
        default = f"Candidate {number}"
        name = name_column.text_input(f"Name of candidate {number}", placeholder=default, key=f"name_{number}")
        with file_column:
            files = uploaded_documents(f"Texts by candidate {number}", f"known_{number}")
        documents += [replace(document, author=name.strip() or default) for document in files]
    return documents


def questioned(with_examples: bool) -> list[Document]:
    others = [EXAMPLE, UPLOAD, PASTE] if with_examples else [UPLOAD, PASTE]
    source = sources.choose("**Questioned documents**", others, "questioned_source")
    if source == sources.CASE:
        return sources.questioned_documents()
    if source == UPLOAD:
        return uploaded_documents("One or many documents", "questioned")
    if source == PASTE:
        return pasted_document("The questioned text", "pasted")
    examples = {document.id: document for document in demo_case()[1]}
    return [examples[st.selectbox("A message held out of the known texts", list(examples), key="example")]]


def settings() -> Settings:
    switch, folded = st.columns(2, vertical_alignment="top")
    style_only = switch.toggle(
        "Mask topic words",
        key="style_only",
        help="Hides names and content words, and leaves grammar words and punctuation. "
        "An answer that survives this rests on style, not on subject.",
    )
    with folded.expander("Settings"):
        method = st.selectbox("Method", list(METHODS), format_func=lambda key: METHODS[key].title, key="method")
        prior = st.slider(
            "Chance beforehand that the author is none of the candidates",
            0,
            90,
            round(100 * OUTSIDER_PRIOR),
            step=5,
            format="%d%%",
            key="outsider_prior",
            help="Choose 0% only when other evidence shows that one of the candidates wrote it.",
        )
        if not METHODS[method].trains_networks:
            return Settings(method, style_only, prior / 100)
        glove = st.text_input(
            "Pretrained GloVe vectors (optional)",
            key="glove",
            help="The path of a file with 100 dimensions, or hf:OWNER/NAME/FILE to fetch one from huggingface.co. "
            "Without one, GloVe is fitted to the known texts.",
        )
        num = st.number_input("Epochs before the learning rate falls", 1, MOST_STEADY_EPOCHS, STEADY_EPOCHS, key="num")
    return Settings(method, style_only, prior / 100, glove.strip() or None, num)
