"""Upload and paste boxes that give documents."""

import hashlib
from collections.abc import Iterable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from penmark.intake import Batch, Document, as_document, read_bytes
from penmark.ui import display

FORMATS = "TXT, Markdown, DOCX, PDF, CSV, XLSX, JSON Lines, or a zip of them"
_MOST_FAILURES_SHOWN = 10


def uploaded_documents(label: str, key: str) -> list[Document]:
    files = st.file_uploader(label, accept_multiple_files=True, key=key, help=FORMATS)
    batches = [_read(file.file_id, file) for file in files]
    failures = [str(failure) for batch in batches for failure in batch.failures]
    for failure in failures[:_MOST_FAILURES_SHOWN]:
        display.error(failure)
    if len(failures) > _MOST_FAILURES_SHOWN:
        with st.expander(f"{len(failures) - _MOST_FAILURES_SHOWN} more files could not be read"):
            st.text("\n".join(failures[_MOST_FAILURES_SHOWN:]))
    return [document for batch in batches for document in batch.documents]


def pasted_document(label: str, key: str, name: str = "Pasted text", height: int = 160) -> list[Document]:
    text = st.text_area(label, key=key, height=height, persist_state="session")
    return [as_document(text, name)] if text.strip() else []


def fingerprint(documents: Iterable[Document]) -> str:
    """A cache key made of the content, so that no two cases can be mistaken for each other."""
    listing = repr([(document.id, document.author, document.date, document.sha256) for document in documents])
    return hashlib.sha256(listing.encode("utf-8", "replace")).hexdigest()


@st.cache_resource(scope="session", show_spinner="Reading the files…", max_entries=2000)
def _read(file_id: str, _file: UploadedFile) -> Batch:
    return read_bytes(_file.name, _file.getvalue())
