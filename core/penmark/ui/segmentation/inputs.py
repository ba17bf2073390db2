"""The document and the settings."""

from dataclasses import dataclass

import streamlit as st

from penmark.intake import Document
from penmark.segmentation.demo import demo_documents
from penmark.segmentation.methods import METHODS
from penmark.ui import display, examples
from penmark.ui.cases import sources
from penmark.ui.cases.sources import EXAMPLE, PASTE, UPLOAD
from penmark.ui.uploads import KEPT, one_of, pasted_document, uploaded_documents


@dataclass(frozen=True)
class Settings:
    method: str
    unit: str
    several_authors: bool
    name_writers: bool


def use_example(opening: str) -> None:
    """Chooses the first example whose name begins so."""
    sources.preset(mixed_source=EXAMPLE)
    name = next(name for name in demo_documents() if name.startswith(opening))
    st.session_state.update(mixed_example=name, detector="default", unit="paragraph", several_authors=False)


def use_own() -> None:
    sources.preset_own(mixed_source=UPLOAD)


def document() -> Document | None:
    source = sources.choose("**Document**", [EXAMPLE, UPLOAD, PASTE], "mixed_source")
    if source == sources.CASE:
        documents = sources.one_document(any_role=True)
    elif source == EXAMPLE:
        name = st.selectbox(
            "An example", list(demo_documents()), key="mixed_example", label_visibility="collapsed", **KEPT
        )
        display.small(examples.source_of(name))
        documents = [demo_documents()[name]]
    elif source == UPLOAD:
        documents = one_of("Look at", uploaded_documents("A document", "mixed_files"))
    else:
        documents = pasted_document("The text", "mixed_text")
    return documents[0] if documents else None


def settings() -> Settings:
    units = ["paragraph", "sentence"]
    unit = st.radio(
        "**Look for changes between**", units, format_func="{}s".format, horizontal=True, key="unit", **KEPT
    )
    with st.expander("Settings"):
        method = st.selectbox(
            "Method", list(METHODS), format_func=lambda key: METHODS[key].title, key="detector", **KEPT
        )
        several = st.checkbox(
            "I know that several people wrote it",
            key="several_authors",
            help="The detector then marks at least one change. Leave this off unless other evidence shows it.",
            **KEPT,
        )
        display.terms(METHODS[method].title)
    return Settings(method, unit, several, st.toggle("Name the writers from candidates", key="name_writers"))
