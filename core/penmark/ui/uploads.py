"""Upload and paste boxes that give documents."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from penmark.attribution.known import listed
from penmark.intake import Batch, Document, Failure, as_document, read_bytes
from penmark.intake.formats.columns import ROLES, obvious_heading
from penmark.ui import display

FORMATS = (
    "TXT, Markdown, DOCX, ODT, RTF, PDF, HTML, e-mail (EML, mbox, MSG), WhatsApp and LINE exports, "
    "Aozora Bunko and Project Gutenberg texts, CSV, TSV, XLSX, JSON Lines, or a zip of them"
)
# A widget given these options keeps its value while the analyst is on another page.
KEPT: dict[str, Any] = {"persist_state": "session"}
_MOST_FAILURES_SHOWN = 10


def uploaded_documents(label: str, key: str) -> list[Document]:
    """Streamlit empties an upload box when its page is left, so what was read is kept until it is replaced."""
    kept = st.session_state.setdefault("kept_uploads", {})
    files = st.file_uploader(
        label, accept_multiple_files=True, key=key, help=FORMATS, on_change=kept.pop, args=(key, None)
    )
    if files:
        kept[key] = [file.name for file in files], _read_all(files, key)
    elif key in kept:
        with st.container(horizontal=True, vertical_alignment="center"):
            display.small(f"Still in use: {listed(kept[key][0])}")
            st.button("Remove", key=f"{key}_remove", on_click=kept.pop, args=(key, None))
    return kept[key][1] if key in kept else []


def one_of(label: str, documents: list[Document]) -> list[Document]:
    """The analyst's choice, if there is more than one."""
    if len(documents) < 2:
        return documents
    at = st.selectbox(label, range(len(documents)), format_func=lambda at: f"{at + 1}. {documents[at].id}")
    return [documents[at]]


def _read_all(files: list[UploadedFile], key: str) -> list[Document]:
    batches = [uploaded_batch(file, key) for file in files]
    failures = [str(failure) for batch in batches for failure in batch.failures]
    for failure in failures[:_MOST_FAILURES_SHOWN]:
        display.error(failure)
    if len(failures) > _MOST_FAILURES_SHOWN:
        with st.expander(f"{len(failures) - _MOST_FAILURES_SHOWN} more files could not be read"):
            st.text("\n".join(failures[_MOST_FAILURES_SHOWN:]))
    return [document for batch in batches for document in batch.documents]


def uploaded_batch(file: UploadedFile, key: str) -> Batch:
    """The file's documents, with a column picker if it holds a table that needs one."""
    batch = _read(file.file_id, file, None)
    unclear = [failure for failure in batch.failures if failure.columns]
    if not unclear:
        return batch
    chosen = _pick_columns(unclear[0], f"{key}_{file.file_id}")
    if chosen["text"]:
        return _read(file.file_id, file, chosen)
    return Batch(batch.documents, tuple(failure for failure in batch.failures if failure is not unclear[0]))


def _pick_columns(table: Failure, key: str) -> dict[str, str]:
    with st.container(border=True):
        display.paragraph(f"{table.name}: choose the column that holds the text, and any others that it has.")
        chosen = {}
        for role, place in zip(ROLES, [*st.columns(2), *st.columns(2)], strict=True):
            options = ("", *table.columns)
            obvious = options.index(obvious_heading(table.columns, role))
            chosen[role] = place.selectbox(
                f"{role.capitalize()} column",
                options,
                obvious,
                lambda heading: heading or "(none)",
                key=f"{key}_{role}",
            )
    return chosen


def pasted_document(
    label: str, key: str, name: str = "Pasted text", on_change: Callable[[], None] | None = None
) -> list[Document]:
    placeholder = "Paste the text, then click outside this box."
    text = st.text_area(
        label, key=key, height=130, placeholder=placeholder, on_change=on_change, label_visibility="collapsed", **KEPT
    )
    return [as_document(text, name)] if text.strip() else []


@st.cache_resource(scope="session", show_spinner="Reading the files…", show_time=True, max_entries=2000)
def _read(file_id: str, _file: UploadedFile, columns: dict[str, str] | None) -> Batch:
    return read_bytes(_file.name, _file.getvalue(), columns=columns)
