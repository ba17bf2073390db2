"""The case that this browser tab has open. The address carries its id, so a refresh or a restart keeps it."""

from pathlib import Path

import streamlit as st

from penmark.cases import Case, Shelf
from penmark.cases.shelf import SUFFIX
from penmark.ui import display

_KEY = "open_case"


def open_case() -> Case | None:
    if not (case_id := st.session_state.setdefault(_KEY, st.query_params.get("case"))):
        return None
    shelf = Shelf()
    if case_id not in shelf.ids():
        switch_to(None)
        display.note("The case that was open is no longer there. Nothing is being logged.")
        return None
    if st.query_params.get("case") != case_id:
        st.query_params["case"] = case_id
    return _case(shelf.folder / f"{case_id}{SUFFIX}")


def switch_to(case_id: str | None) -> None:
    st.session_state[_KEY] = case_id
    st.query_params.pop("case", None)


def announce() -> None:
    """Tells an analysis page's user that their runs are on the record."""
    if case := open_case():
        display.small(f"The case “{case.state().name}” is open. Every run on this page goes into its log.")


@st.cache_resource(max_entries=3, show_spinner=False)
def _case(path: Path) -> Case:
    return Case(path)
