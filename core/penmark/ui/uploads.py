"""Upload and paste boxes that give documents."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from penmark.intake import Batch, Document, Failure, as_document, read_bytes
from penmark.intake.formats.columns import ROLES, obvious_heading
from penmark.ui import display

FORMATS = (
    "TXT, Markdown, DOCX, ODT, RTF, PDF, HTML, e-mail (EML, mbox, MSG), WhatsApp and LINE exports, "
    "Aozora Bunko and Project Gutenberg texts, CSV, TSV, XLSX, JSON Lines, or a zip of them"
)
_MOST_FAILURES_SHOWN = 10


def uploaded_documents(label: str, key: str) -> list[Document]:
    files = st.file_uploader(label, accept_multiple_files=True, key=key, help=FORMATS)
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


def pasted_document(label: str, key: str, name: str = "Pasted text", height: int = 160) -> list[Document]:
    text = st.text_area(label, key=key, height=height, persist_state="session")
    return [as_document(text, name)] if text.strip() else []


@st.cache_resource(scope="session", show_spinner="Reading the files…", max_entries=2000)
def _read(file_id: str, _file: UploadedFile, columns: dict[str, str] | None) -> Batch:
    return read_bytes(_file.name, _file.getvalue(), columns=columns)
