"""Who wrote it?"""

import streamlit as st

from penmark.ui import display
from penmark.ui.attribution import answer, evidence, fitting, inputs, trust
from penmark.ui.cases import attribution_runs, current
from penmark.ui.frame import page

with page("Who wrote it?", "Compare a questioned document with the known writing of several candidates.") as lead:
    left, right = st.columns(2, border=True)
    with left:
        candidates = inputs.candidates()
    with right:
        questioned = inputs.questioned(candidates.examples)
    settings = inputs.settings()
    training = st.container()

    answers = None
    with lead:
        current.announce()
        if not candidates.documents:
            display.next_step(
                "Add known texts by at least two candidates.",
                "Each needs 40 words at the least. Several separate texts, and some thousands of words, do best.",
            )
        elif not questioned:
            display.next_step("Add the questioned document.", "Choose, upload or paste it below, on the right.")
        else:
            answers = fitting.analyse(candidates.documents, questioned, settings, training)

    if answers:
        run = attribution_runs.log(candidates.documents, answers)
        chosen = answer.choose(answers)
        with lead:
            answer.show(answers, chosen)
        if not answers.results[chosen].reason:
            evidence.show(answers, chosen)
            trust.show(answers, chosen)
        attribution_runs.keep(run, answers, chosen)
