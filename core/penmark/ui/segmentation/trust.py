"""How the detector fared on documents whose writers are known."""

import streamlit as st

from penmark.plots.markup import table
from penmark.segmentation.results import Segmentation
from penmark.segmentation.validation import COLUMNS, METHOD, validation_rows
from penmark.ui import display


def show(result: Segmentation) -> None:
    display.section("How far to trust it")
    st.html(table(COLUMNS, validation_rows(result)))
    display.small(METHOD)
    display.terms(*COLUMNS)
