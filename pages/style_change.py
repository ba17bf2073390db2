"""Where does the writer change?"""

import streamlit as st

from penmark.ui.cases import current, segmentation_runs
from penmark.ui.frame import page
from penmark.ui.segmentation import answer, evidence, inputs, trust

with page(
    "Where does the writer change?",
    "Find out whether one person or several wrote a document, and who wrote which part.",
):
    current.announce()
    left, right = st.columns(2, border=True)
    with left:
        document = inputs.document()
    with right:
        settings = inputs.settings()

    if document is None:
        st.info("Choose, upload or paste a document in English or Japanese.")
    else:
        segmenter, result = answer.analyse(document, settings)
        segmentation_runs.log(document, result)
        answer.show(result)
        if not result.reason:
            evidence.show(segmenter, result)
            trust.show(result)
