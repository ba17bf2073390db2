"""Adding files to the open case."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from penmark.cases import Case
from penmark.cases.exhibit import ROLES
from penmark.cases.files import Handed
from penmark.intake.formats import columns
from penmark.ui import display
from penmark.ui.cases.acting import acting
from penmark.ui.uploads import FORMATS, uploaded_batch

_MOST_FAILURES_SHOWN = 10


def add_files(case: Case, expanded: bool) -> None:
    # A new key empties the box once its files are in the case.
    key = f"evidence_{st.session_state.get('additions', 0)}"
    with st.expander("Add files", expanded):
        left, right = st.columns([2, 1])
        with left:
            uploads = st.file_uploader("Files or zips", accept_multiple_files=True, key=key, help=FORMATS)
            files = [_handed(upload, key) for upload in uploads]
        role = right.selectbox(
            "Their role",
            [None, *ROLES],
            format_func=lambda role: role or "known if it has an author, else questioned",
            key="added_role",
        )
        if right.button("Add to the case", type="primary", disabled=not files, key="add_files"):
            with acting("Adding the files…"):
                st.session_state.unread = list(map(str, case.add(files, role)))
                st.session_state.additions = st.session_state.get("additions", 0) + 1
    unread = st.session_state.pop("unread", [])
    for failure in unread[:_MOST_FAILURES_SHOWN]:
        display.error(failure)
    if len(unread) > _MOST_FAILURES_SHOWN:
        display.error(f"{len(unread) - _MOST_FAILURES_SHOWN:,} more could not be read. See “Files and log”.")


def _handed(upload: UploadedFile, key: str) -> Handed:
    batch = uploaded_batch(upload, key)
    picked = {role: st.session_state.get(f"{key}_{upload.file_id}_{role}", "") for role in columns.ROLES}
    return Handed(upload.name, upload.getvalue(), batch, picked if picked["text"] else {})
