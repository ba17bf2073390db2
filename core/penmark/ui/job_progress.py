"""A background job's progress, with its Cancel and Resume buttons."""

import streamlit as st

from penmark.jobs.job import Job, State, Status
from penmark.plots.curves import loss_figure
from penmark.ui import display


def job_progress(job: Job, key: str) -> Status:
    """Shows the job, which the page keeps in its session state. The page runs again when the job ends."""
    status = job.status
    if status.state is State.RUNNING:
        _running(job, key)
    elif status.state is State.FAILED:
        display.error(status.message)
    elif status.state is State.STOPPED:
        kept = "The work done so far is kept in its folder." if job.folder else "Its temporary folder has been wiped."
        display.note(f"Stopped before the end. {kept}")
    if job.can_resume and st.button("Resume", key=f"{key}_resume"):
        job.start()
        st.rerun()
    return status


@st.fragment(run_every=1)
def _running(job: Job, key: str) -> None:
    status = job.status
    if status.state is not State.RUNNING:
        st.rerun()
    st.progress(status.fraction)
    display.small(f"{status.fraction:.0%} · {status.message}")
    if st.button("Cancel", key=f"{key}_cancel"):
        job.cancel()
        st.rerun()
    if status.series:
        display.chart(loss_figure(status.series), f"{key}_curves")
