"""The analyst's notes, the report, the original files and the log."""

import streamlit as st

from penmark.cases import Case
from penmark.cases.checking import verify
from penmark.cases.describing import describe
from penmark.cases.state import NOTES, State
from penmark.report import report_files, report_zip
from penmark.ui import display
from penmark.ui.cases.acting import acting

_MOST_FAILURES_SHOWN = 200
_HINTS = {
    "question": "Which of the suspects, if any, wrote the letter of 9 March?",
    "first_proposition": "The suspect wrote the letter.",
    "second_proposition": "Someone else who writes such letters did.",
}


def notes_and_report(case: Case, state: State) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left, st.form("notes"):
        # What this tab first showed. Only what its user changed is saved, and another tab's notes stay.
        shown = st.session_state.setdefault(f"notes_shown {case.id}", dict(state.notes))
        typed = {}
        for name, title in NOTES.items():
            box = st.text_area if name in ("question", "notes") else st.text_input
            typed[name] = box(
                title,
                shown.get(name, ""),
                key=f"note {name} {case.id} {shown.get(name, '')}",
                placeholder=_HINTS.get(name),
            )
        if st.form_submit_button("Save the notes", type="primary", key="save_notes"):
            with acting():
                case.write_notes(**{name: text for name, text in typed.items() if text != shown.get(name, "")})
                del st.session_state[f"notes_shown {case.id}"]
    with right:
        display.paragraph(
            "The report holds the saved notes, the exhibits with their hashes and exclusions, the findings with "
            "their validation, the limits, and every run in the log."
        )
        st.download_button(
            "Download the report (HTML and PDF)",
            lambda: report_zip(case),
            f"report-{case.id}.zip",
            "application/zip",
            type="primary",
            on_click="ignore",
        )
        with st.container(horizontal=True):
            _one_format(case, "PDF only", "report.pdf")
            _one_format(case, "HTML only", "report.html")
        display.small(f"The last hash of the log is {state.last_hash}")


def _one_format(case: Case, label: str, name: str) -> None:
    st.download_button(label, lambda: report_files(case, (name,))[name], name, on_click="ignore")


def files_and_log(case: Case, state: State) -> None:
    if st.button("Check the hashes and replay the runs", key="verify_case"):
        with st.spinner("Checking…", show_time=True):
            checks = list(verify(case))
        failed = [check for check in checks if not check.ok]
        passed = f"{len(checks) - len(failed):,} of {len(checks):,} checks passed."
        display.answer(passed, checks[0].detail, caution=bool(failed))
        for check in failed[:_MOST_FAILURES_SHOWN]:
            display.error(f"Entry {check.entry}, {check.what}: {check.detail}" if check.entry else check.detail)
    entries = display.long_table(
        ["Entry", "Time (UTC)", "Action", "Hash begins"],
        state.log[::-1],
        lambda one: (one.number, one.time, describe(one), one.hash[:16]),
        "log",
    )
    if files := {f"{one.number}. {one.body['name']}": one.body for one in entries if one.kind == "file"}:
        file = files[st.selectbox("An original file", list(files))]
        display.small(f"{file['bytes']:,} bytes, SHA-256 {file['sha256']}")
        for failure in file["failures"][:_MOST_FAILURES_SHOWN]:
            display.error(failure)
        name = file["name"].rpartition("/")[2]
        st.download_button("Download the original", lambda: case.original(file["sha256"]), name, on_click="ignore")
