"""The dashboard's entry point: navigation, and the frame around each page."""

import streamlit as st

PAGES = [
    st.Page("pages/attribution.py", title="Who wrote it?"),
    st.Page("pages/style_change.py", title="Where does the writer change?"),
    st.Page("pages/verification.py", title="Did one person write both?"),
    st.Page("pages/evidence.py", title="Evidence"),
    st.Page("pages/studies.py", title="Studies"),
]
# Streamlit's default page has no address of its own, so a link to it by name would not be found.
START = st.Page(lambda: st.switch_page(PAGES[0]), title="Penmark", url_path="start", default=True, visibility="hidden")

st.navigation([START, *PAGES], position="top").run()
