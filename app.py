"""The dashboard's entry point: navigation, and the frame around each page."""

import streamlit as st

PAGES = [
    st.Page("pages/attribution.py", title="Who wrote it?"),
    st.Page("pages/studies.py", title="Studies"),
]

st.navigation(PAGES, position="top").run()
