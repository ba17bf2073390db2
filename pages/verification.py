"""Did one person write both?"""

import streamlit as st

from penmark.ui.cases import current, verification_runs
from penmark.ui.frame import page
from penmark.ui.verification import answer, evidence, inputs, trust

with page("Did one person write both?", "Weigh the evidence that two texts, in English or Japanese, share an author."):
    current.announce()
    question = inputs.question()
    if not question.known and not question.questioned:
        st.info("Choose, paste or upload a text on each side, or try an example.")
    elif not question.known or not question.questioned:
        st.info(f"No answer yet: the {'questioned' if question.known else 'known'} text is empty.")
    else:
        result = answer.analyse(question, question.method)
        verification_runs.log(question, result)
        answer.show(question, result)
        if not result.reason:
            evidence.show(question, result)
            trust.show(question, result)
