"""Studies."""

import streamlit as st

from penmark.ui.frame import page
from penmark.ui.studies import gallery
from penmark.ui.studies.catalogue import catalogue
from penmark.ui.studies.own_run import own_run

with page("Studies", "Published experiments, repeated on public corpora or on your own documents."):
    name = gallery.choose_study()
    titles = ["Results", "Run on your documents", "Open a result file", "Feature catalogue"]
    results, own, opened, features = st.tabs(titles, key="study_tab", on_change="rerun")
    if results.open:
        with results:
            gallery.shipped(name)
    if features.open:
        with features:
            catalogue()
    # These two are always drawn, or they would lose their uploads.
    with own:
        own_run(name)
    with opened:
        gallery.opened()
