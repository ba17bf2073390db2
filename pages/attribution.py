"""Who wrote it?"""

import streamlit as st

from penmark.ui.attribution import answer, evidence, inputs, trust
from penmark.ui.cases import attribution_runs, current
from penmark.ui.frame import page

with page("Who wrote it?", "Compare a questioned document with the known writing of several candidates."):
    current.announce()
    left, right = st.columns(2, border=True)
    with left:
        candidates = inputs.candidates()
    with right:
        questioned = inputs.questioned(with_examples=candidates.is_demo)
    settings = inputs.settings()

    if not candidates.documents:
        st.info("Add known texts by at least two candidates to begin.")
    elif not questioned:
        st.info("Choose, upload or paste a questioned document to see who wrote it.")
    elif case := answer.analyse(candidates, questioned, settings):
        run = attribution_runs.log(candidates.documents, case)
        document, result = answer.show(case)
        attribution_runs.keep(run, case, document, result)
        if result.ranking:
            evidence.show(case, document, result)
            trust.show(case, document, result)
