"""The ratio, in a sentence."""

from pkgutil import resolve_name

import streamlit as st

from penmark.ui import display
from penmark.ui.verification.inputs import Question
from penmark.ui.work import Work
from penmark.verification.explanation import Explanation
from penmark.verification.results import Verification
from penmark.verification.verifier import Verifier


def verifier_for(question: Question, method: str) -> Verifier:
    return _verifier(method, question.kind, question.reference_key, question)


def analyse(question: Question, method: str) -> Verification:
    wait = " After a start, the first Japanese answer takes a few seconds more." if question.is_japanese else ""
    with st.spinner(f"Comparing the texts…{wait}", show_time=True):
        return _verify(question.key, method, question)


def get_ready(question: Question) -> None:
    """Japanese is read by BERT, which can load while the analyst finds the other text."""
    if question.is_japanese and question.method in ("default", "bert"):
        _loading_bert()


def explain(question: Question) -> Explanation:
    return _explain(question.key, question.method, question)


def show(result: Verification) -> None:
    about = f"{result.words[0]:,} known words · {result.words[1]:,} questioned words"
    details = " ".join(result.details[:2]), *result.details[2:]
    display.answer(result.statement, *filter(None, details), caution=bool(result.reason), about=about)
    for note in result.notes:
        display.note(note)


@st.cache_resource(show_spinner=False)
def _loading_bert() -> Work[object]:
    """Nobody waits for it. If the model is missing, the analysis itself says so."""
    return Work("Loading BERT", lambda _: resolve_name("penmark.verification.bert.reader:load_reader")())


@st.cache_resource(scope="session", max_entries=12, show_spinner=False)
def _verifier(method: str, kind: str | None, reference_key: str, _question: Question) -> Verifier:
    return Verifier(method, reference=_question.reference, kind=kind)


@st.cache_resource(scope="session", max_entries=40, show_spinner=False)
def _verify(key: str, method: str, _question: Question) -> Verification:
    return verifier_for(_question, method).verify(_question.known, _question.questioned[0])


@st.cache_resource(scope="session", max_entries=10, show_spinner="Weighing the evidence…", show_time=True)
def _explain(key: str, method: str, _question: Question) -> Explanation:
    return verifier_for(_question, method).explain(_question.known, _question.questioned[0])
