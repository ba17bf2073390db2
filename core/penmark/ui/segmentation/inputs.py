"""The document and the settings."""

from dataclasses import dataclass

import streamlit as st

from penmark.intake import Document
from penmark.segmentation.demo import demo_documents
from penmark.segmentation.methods import METHODS
from penmark.ui.cases import sources
from penmark.ui.uploads import pasted_document, uploaded_documents

EXAMPLE, UPLOAD, PASTE = "Example", "Upload", "Paste"


@dataclass(frozen=True)
class Settings:
    method: str
    unit: str
    several_authors: bool


def document() -> Document | None:
    source = sources.choose("**Document**", [EXAMPLE, UPLOAD, PASTE], "mixed_source", persist_state="session")
    if source == sources.CASE:
        return next(iter(sources.one_document(any_role=True)), None)
    if source == EXAMPLE:
        return demo_documents()[st.selectbox("An example", list(demo_documents()), key="mixed_example")]
    documents = (
        uploaded_documents("A document", "mixed_files")
        if source == UPLOAD
        else pasted_document("The text", "mixed_text")
    )
    if len(documents) > 1:
        names = [f"{number}. {one.id}" for number, one in enumerate(documents, 1)]
        return documents[names.index(st.selectbox("Look at", names))]
    return documents[0] if documents else None


def settings() -> Settings:
    unit = st.radio(
        "**Look for changes between**", ["paragraph", "sentence"], format_func="{}s".format, horizontal=True, key="unit"
    )
    several = st.checkbox(
        "I know that several people wrote it",
        key="several_authors",
        help="The detector then marks at least one change. Leave this off unless other evidence shows it.",
    )
    with st.expander("Settings"):
        method = st.selectbox("Method", list(METHODS), format_func=lambda key: METHODS[key].title, key="detector")
    return Settings(method, unit, several)
