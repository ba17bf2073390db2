"""The dashboard's entry point: navigation, and the frame around each page."""

import streamlit as st

PAGES = [
    st.Page("pages/attribution.py", title="Who wrote it?"),
    st.Page("pages/style_change.py", title="Where does the writer change?"),
    st.Page("pages/verification.py", title="Did one person write both?"),
    st.Page("pages/evidence.py", title="Evidence"),
    st.Page("pages/studies.py", title="Studies"),
]

st.navigation(PAGES, position="top").run()
