"""Evidence."""

import streamlit as st

from penmark.ui import display
from penmark.ui.cases import adding, documents, handover, shelf
from penmark.ui.frame import page

with page("Evidence", "Keep the files that you were handed in a case, check and label them, and write the report."):
    case = shelf.choose()
    if case is None:
        display.next_step(
            "Choose New case, or open one.",
            "A case keeps evidence on this computer, logs every analysis of it, and becomes a report. "
            "With no case open, the analysis pages work all the same, and save nothing.",
        )
        shelf.offer_example()
    else:
        state = case.state()
        documents.summarise(state)
        texts, report, log = st.tabs(["Documents", "Notes and report", "Files and log"])
        with texts:
            adding.add_files(case, expanded=not state.exhibits)
            documents.show(case, state)
        with report:
            handover.notes_and_report(case, state)
        with log:
            handover.files_and_log(case, state)
