"""The named features that the style change studies rank."""

import streamlit as st

from penmark.plots.markup import table
from penmark.ui import display


def catalogue() -> None:
    from penmark.features.catalogue import CATALOGUE

    wanted = st.text_input("Find a feature", key="feature_search").strip().lower()
    rows = [(one.name, one.family, ", ".join(one.levels), one.definition) for one in CATALOGUE.values()]
    found = [row for row in rows if wanted in " ".join(row).lower()]
    if not found:
        display.note("No feature matches. Try a shorter word, or a family such as lexical.")
        return
    display.small(f"{len(found)} of {len(rows)} features. Lemmas leave out stop words, numbers and punctuation.")
    st.html(table(["Feature", "Family", "Level", "Definition"], found))
