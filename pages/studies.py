"""Studies."""

import streamlit as st

from penmark.studies.registry import STUDIES
from penmark.ui.frame import page
from penmark.ui.studies import gallery
from penmark.ui.studies.own_run import own_run

with page("Studies", "Published experiments, repeated on public corpora or on your own documents."):
    name = st.selectbox("Study", list(STUDIES), format_func=lambda key: STUDIES[key].title, key="study")
    results, own, features = st.tabs(["Results", "Run on your documents", "Feature catalogue"])
    with results:
        gallery.shipped(name)
    with features:
        gallery.catalogue()
    with own:
        own_run(name)
