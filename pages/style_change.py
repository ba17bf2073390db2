"""Where does the writer change?"""

import streamlit as st

from penmark.ui import display
from penmark.ui.attribution.inputs import candidates
from penmark.ui.cases import current, segmentation_runs
from penmark.ui.frame import page
from penmark.ui.segmentation import answer, evidence, inputs, naming, trust

PURPOSE = "Find out whether one person or several wrote a document, and who wrote which part."

with page("Where does the writer change?", PURPOSE) as lead:
    left, right = st.columns(2, border=True)
    with left:
        document = inputs.document()
    with right:
        settings = inputs.settings()
    if settings.name_writers:
        with st.container(border=True):
            known = candidates().documents

    with lead:
        current.announce()
        if document is None:
            display.next_step("Add a document.", "Choose, upload or paste one below, in English or Japanese.")
        else:
            segmenter, result = answer.analyse(document, settings)
            segmentation_runs.log(document, result)
            answer.show(result)

    if document and not result.reason:
        display.section("The evidence")
        hands = naming.hands(result, known if settings.name_writers else ())
        evidence.writers(result, hands)
        evidence.boundary(segmenter, result, hands)
        trust.show(result)
