"""The frame around every page. Pages open it themselves, since a deep link can bypass app.py."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from penmark.errors import PenmarkError
from penmark.resources import ASSETS
from penmark.ui import display


@contextmanager
def page(title: str, purpose: str) -> Iterator[None]:
    # An emoji or a named icon would be fetched from the internet.
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_title=f"{title} · Penmark", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(ASSETS / "theme.css")
    st.title(title, anchor=False)
    st.caption(purpose)
    try:
        yield
    except PenmarkError as error:
        display.error(str(error))
