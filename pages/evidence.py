"""Evidence."""

import streamlit as st

from penmark.ui.cases import adding, documents, handover, shelf
from penmark.ui.frame import page

with page("Evidence", "Keep the files that you were handed in a case, check and label them, and write the report."):
    case = shelf.choose()
    if case is None:
        st.info(
            "Create or open a case to keep evidence on this computer and log every analysis of it. "
            "With no case open, the analysis pages work all the same, and save nothing."
        )
    else:
        state = case.state()
        texts, report, log = st.tabs(["Documents", "Notes and report", "Files and log"])
        with texts:
            adding.add_files(case, expanded=not state.exhibits)
            documents.show(case, state)
        with report:
            handover.notes_and_report(case, state)
        with log:
            handover.files_and_log(case, state)
