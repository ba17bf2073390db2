"""The open case as a source of texts for the analysis pages."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from penmark.cases.exhibit import KNOWN, QUESTIONED, REFERENCE, Exhibit
from penmark.cases.state import State
from penmark.intake import Document
from penmark.ui import display
from penmark.ui.cases.current import open_case

CASE, EXAMPLE, UPLOAD, PASTE = "Case", "Example", "Upload", "Paste"
_MOST_LISTED = 500


def choose(label: str, others: Sequence[str], key: str, **options: Any) -> str:
    """A choice of where texts come from. The open case comes first, and so is the default."""
    choices = [CASE, *others] if open_case() else others
    return st.radio(label, choices, horizontal=True, key=_keyed(key), persist_state="session", **options)


def preset(**choices: str) -> None:
    """Makes choices of source, by their keys, before their page is drawn."""
    st.session_state.update({_keyed(key): source for key, source in choices.items()})


def preset_own(**choices: str) -> None:
    """The same, but an open case is preferred."""
    preset(**(dict.fromkeys(choices, CASE) if open_case() else choices))


def with_role(role: str) -> list[Document]:
    documents = _state().documents(role)
    if not documents and role != REFERENCE:
        display.small(f"No document of the case has the role “{role}”. Set roles on the Evidence page.")
    return documents


def one_writers_texts() -> list[Document]:
    known = with_role(KNOWN)
    author = st.selectbox("Known writer", sorted({one.author for one in known if one.author}), None, key="case_writer")
    return [document for document in known if author and document.author == author]


def one_document(*, any_role: bool = False) -> list[Document]:
    """Nothing is chosen beforehand, since opening a page must not put a run on the record."""
    state = _state()
    exhibits = sorted(state.exhibits, key=lambda one: one.role != QUESTIONED) if any_role else _questioned(state)
    if len(exhibits) > _MOST_LISTED:
        query = st.text_input("Find by number or name", key="case_search").strip().lower()
        exhibits = [exhibit for exhibit in exhibits if query in exhibit.title.lower()][:_MOST_LISTED]
    titles = {exhibit.title: exhibit.document for exhibit in exhibits}
    title = st.selectbox("A document of the case", list(titles), None, key=f"case_document_{any_role}")
    return [titles[title]] if title else []


def questioned_documents() -> list[Document]:
    every = _state().documents(QUESTIONED)
    if len(every) > 1 and st.toggle(f"All {len(every):,} questioned documents", key="all_questioned"):
        return every
    return one_document()


def reference() -> list[Document]:
    documents = with_role(REFERENCE)
    if documents and st.toggle(f"Use the case's {len(documents):,} reference documents", True, key="case_reference"):
        return documents
    return []


def _keyed(key: str) -> str:
    """A choice of source made before a case was opened does not carry over."""
    return f"{key} {case.id}" if (case := open_case()) else key


def _questioned(state: State) -> Sequence[Exhibit]:
    return state.with_role(QUESTIONED) if with_role(QUESTIONED) else []


def _state() -> State:
    return case.state() if (case := open_case()) else State()
