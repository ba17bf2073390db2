"""Running a study on the analyst's own documents, in the background."""

from pathlib import Path

import streamlit as st

from penmark.errors import PenmarkError
from penmark.jobs.job import Job, State
from penmark.studies.registry import STUDIES, Option
from penmark.studies.results import OWN
from penmark.studies.running import TASK, source_of
from penmark.ui import display
from penmark.ui.job_progress import job_progress
from penmark.ui.studies.gallery import show_result


def own_run(name: str) -> None:
    try:
        _own_run(name)
    except PenmarkError as error:  # shown here, and not under whichever tab is open
        display.error(str(error))


def _own_run(name: str) -> None:
    study = STUDIES[name]
    jobs: dict[str, Job] = st.session_state.setdefault("study_jobs", {})
    files = st.file_uploader(study.source.own_files, accept_multiple_files=True, key=f"files_{study.source.module}")
    options = {option.name: _setting(name, option) for option in study.options if option.main}
    folder = _output_folder()
    with st.expander("Settings"):
        options |= {option.name: _setting(name, option) for option in study.options if not option.main}

    running = name in jobs and jobs[name].status.state is State.RUNNING
    if folder and not running and (name not in jobs or jobs[name].folder != folder.resolve()):
        left = Job.left_in(folder, TASK)
        if left and left.arguments.get("name") == name:
            jobs[name], running = left, left.status.state is State.RUNNING
    if st.button("Run the study", type="primary", disabled=running or not files, key="run_study"):
        with st.spinner("Reading the files…"):
            records = [record for file in files for record in source_of(name).from_upload(file.name, file.getvalue())]
        jobs[name] = Job(TASK, {"name": name, "records": records, "corpus": OWN, "options": options}, folder).start()
        st.rerun()
    if not files and name not in jobs:
        display.next_step("Add your documents above.", "The study then runs in the background, and can be cancelled.")
    if job := jobs.get(name):
        status = job_progress(job, "study")
        if status.state is State.DONE:
            display.small(f"The result file is in {job.folder}." if job.folder else "Nothing was kept on disk.")
            show_result(status.result, "own")


def _output_folder() -> Path | None:
    typed = st.text_input(
        "Output folder (optional)",
        key="study_folder",
        persist_state="session",
        help="With a folder, a stopped study can be resumed, even after a restart: enter the same folder again. "
        "It holds a copy of the documents until the study ends. Without one, the work is done in a private "
        "temporary folder, which is wiped.",
    ).strip()
    if not typed:
        return None
    folder = Path(typed)
    if not (folder.is_absolute() and typed.isprintable()):
        raise PenmarkError(f"give the output folder's full path, not {typed!r}")
    return folder


def _setting(study: str, option: Option) -> int | str:
    title, key = option.help[0].upper() + option.help[1:], f"option_{study}_{option.name}"
    if option.allowed is None:
        return st.text_input(title.replace(":", "\\:"), key=key)  # in Markdown, a colon may start a directive
    return st.number_input(title, option.allowed[0], option.allowed[-1], int(option.default), key=key)
