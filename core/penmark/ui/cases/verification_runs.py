"""What the Verification page puts on the record."""

import streamlit as st

from penmark.report.blocks import Block
from penmark.report.findings import of_verification
from penmark.ui.cases import recording
from penmark.ui.cases.current import open_case
from penmark.ui.verification.answer import analyse, verifier_for
from penmark.ui.verification.inputs import Question
from penmark.verification.methods import METHODS
from penmark.verification.results import Verification


def log(question: Question, result: Verification) -> None:
    """The chosen method's run, and those of the methods that the page sets beside it."""
    if not open_case():
        return
    inputs = {"known": question.known, "questioned": question.questioned[:1], "reference": question.reference}
    run = recording.run("verification", [result], **inputs)
    for key, method in METHODS.items() if not result.reason else ():
        if key != question.method and (not method.slow or st.session_state.get("slow_methods")):
            recording.run("verification", [analyse(question, key)], **inputs)

    def account() -> list[Block]:
        verifier = verifier_for(question, question.method)
        return of_verification(result, verifier.explain(question.known, question.questioned[0]))

    recording.finding(run, 0, result, account)
