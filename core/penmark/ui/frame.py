"""The frame around every page, and what a page shows when its work fails."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from penmark.errors import PenmarkError
from penmark.resources import ASSETS
from penmark.ui import display

Arguments = ParamSpec("Arguments")


@contextmanager
def page(title: str, purpose: str) -> Iterator[DeltaGenerator]:
    """Gives the place under the title, which is for the answer, for what to do next, or for what went wrong."""
    # An emoji or a named icon would be fetched from the internet.
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_title=f"{title.removesuffix('Penmark') or 'Home'} · Penmark", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(ASSETS / "theme.css")
    with st.container(gap=None):
        st.title(title, anchor=False)
        display.small(purpose)
    lead = st.container(key="lead", gap="xsmall")
    try:
        yield lead
    except Exception as error:
        with lead:
            show_failure(error)


def part(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """A part of a page that a click inside it redraws alone, and whose failure leaves the other parts standing."""
    return st.fragment(_failure_in_place()(draw))


def show_failure(error: Exception) -> bool:
    """True tells Streamlit that it need show nothing itself."""
    if isinstance(error, PenmarkError):
        display.error(str(error))
    elif isinstance(error, MemoryError):
        display.error("This computer ran out of memory. Close other programs, or try fewer or shorter texts.")
    else:
        logging.getLogger("penmark").error("A page failed", exc_info=error)
        display.error(
            "Penmark could not finish this, through a fault of its own. Nothing saved in a case is lost. "
            "The terminal that started Penmark has the details."
        )
    return True


@contextmanager
def _failure_in_place() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        show_failure(error)
