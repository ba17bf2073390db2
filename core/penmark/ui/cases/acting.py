"""Carrying out an edit."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from penmark.errors import PenmarkError
from penmark.ui import display


@contextmanager
def acting(doing: str = "Saving…") -> Iterator[None]:
    """Redraws the page after an edit. A refusal shows in place, and what was typed stays."""
    try:
        with st.spinner(doing, show_time=True):
            yield
    except PenmarkError as error:
        display.error(str(error))
    else:
        st.rerun()
