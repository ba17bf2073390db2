"""The dashboard's entry point, for `penmark` and for `streamlit run app.py` alike."""

import streamlit as st

from penmark.ui.frame import show_failure
from penmark.ui.server import serving


def navigate() -> None:
    pages = [
        st.Page("pages/home.py", title="Home", default=True),
        st.Page("pages/attribution.py", title="Who wrote it?"),
        st.Page("pages/style_change.py", title="Where does the writer change?"),
        st.Page("pages/verification.py", title="Did one person write both?"),
        st.Page("pages/evidence.py", title="Evidence"),
        st.Page("pages/studies.py", title="Studies"),
    ]
    st.navigation(pages, position="top").run()


# Streamlit finds this line, and imports the file before it serves. A deep link then cannot skip `navigate`.
app = st.App(navigate, lifespan=serving, on_script_error=show_failure)

if __name__ == "__main__":  # as under Streamlit's AppTest, which runs the file as a page script
    navigate()
