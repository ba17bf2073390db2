"""The ratio, and each method's own."""

import json

import streamlit as st

from penmark.evidence.verbal import ratio_text
from penmark.intake.document import fingerprint
from penmark.plots.gauge import gauge_figure
from penmark.plots.markup import table
from penmark.ui import display
from penmark.ui.verification.inputs import Question
from penmark.verification.methods import METHODS
from penmark.verification.results import Verification
from penmark.verification.verifier import Verifier


def verifier_for(question: Question, method: str) -> Verifier:
    return _verifier(method, question.kind, fingerprint(question.reference), question)


def question_key(question: Question) -> str:
    return (
        f"{question.kind} {[fingerprint(texts) for texts in (question.known, question.questioned, question.reference)]}"
    )


def analyse(question: Question, method: str) -> Verification:
    return _verify(question_key(question), method, question)


def show(question: Question, result: Verification) -> None:
    if result.log10_lr is None or result.interval is None:
        display.answer(result.statement, caution=True)
        return
    words, gauge = st.columns(2, gap="large")
    with words:
        display.answer(result.statement, *result.details)
        for note in result.notes:
            display.note(note)
        st.caption(
            "A likelihood ratio weighs two propositions: one person wrote both, or two people who write such "
            "texts did. It is not the probability that the known writer is the author."
        )
        record = json.dumps(result.to_dict(), indent=2)
        st.download_button("Download JSON", record, "verification.json", "application/json", on_click="ignore")
    with gauge:
        display.chart(gauge_figure(result.log10_lr, result.interval), "likelihood-ratio")
        _each_method(question)


def _each_method(question: Question) -> None:
    place = st.empty()
    slow = [method.title for method in METHODS.values() if method.slow]
    include_slow = st.toggle(f"Also run {' and '.join(slow)} (slower)", key="slow_methods")
    rows = []
    for key, method in METHODS.items():
        if method.slow and not include_slow and key != question.method:
            continue
        result = analyse(question, key)
        if result.log10_lr is None or result.validation is None:
            rows.append([method.title, "–", result.reason, "–"])
        else:
            rows.append(
                [method.title, ratio_text(result.log10_lr), result.support, f"{result.validation.summary.cllr:.2f}"]
            )
    place.html(table(["Method", "Ratio", "Meaning", "Cllr in its validation"], rows))


@st.cache_resource(scope="session", max_entries=8, show_spinner=False)
def _verifier(method: str, kind: str | None, reference_key: str, _question: Question) -> Verifier:
    return Verifier(method, reference=_question.reference, kind=kind)


@st.cache_resource(scope="session", max_entries=40, show_spinner="Comparing the texts…")
def _verify(key: str, method: str, _question: Question) -> Verification:
    return verifier_for(_question, method).verify(_question.known, _question.questioned[0])
