"""Puts the analysis pages' runs into the open case's log, before they are shown. With no case, does nothing."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from penmark.cases.runs import Inputs, Result, log_finding, log_run
from penmark.intake import Document
from penmark.report.blocks import Block, text
from penmark.ui.cases.current import open_case


def run(analysis: str, results: Sequence[Result], **inputs: Sequence[Document]) -> int | None:
    """The run's entry in the log."""
    if case := open_case():
        return _logged(case.id, analysis, tuple(map(id, results)), results, inputs)[0]
    return None


def finding(run_number: int | None, place: int, result: Any, account: Callable[[], list[Block]]) -> None:
    """Keeps the result that is being looked at in full, for the report."""
    if run_number and (case := open_case()) and st.session_state.get("last_finding") != (case.id, run_number, place):
        with st.spinner("Keeping the result for the report…", show_time=True):
            log_finding(case, run_number, place, [text(result.statement, "answer")] if result.reason else account())
        st.session_state.last_finding = case.id, run_number, place


@st.cache_resource(scope="session", max_entries=16, show_spinner="Logging the run…", show_time=True)
def _logged(
    case_id: str, analysis: str, identities: tuple[int, ...], _results: Sequence[Result], _inputs: Inputs
) -> tuple[int, Sequence[Result]]:
    """A redrawn page shows the same cached results. Holding on to them keeps their identities from being reused."""
    case = open_case()
    assert case is not None
    return log_run(case, analysis, _inputs, _results), _results
