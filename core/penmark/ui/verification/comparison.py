"""The ratio on the verbal scale, beside the other methods' ratios."""

import json

import streamlit as st

from penmark.evidence.verbal import ratio_text
from penmark.plots.gauge import GAUGE_KEY, gauge_figure
from penmark.plots.markup import table
from penmark.ui import display
from penmark.ui.cases import verification_runs
from penmark.ui.frame import part
from penmark.ui.verification.answer import analyse
from penmark.ui.verification.inputs import Question
from penmark.verification.methods import METHODS
from penmark.verification.results import Verification


def show(question: Question, result: Verification) -> None:
    assert result.log10_lr is not None and result.interval
    gauge, methods = st.columns(2, gap="large")
    with gauge:
        display.chart(gauge_figure(result.log10_lr, result.interval), "likelihood-ratio", GAUGE_KEY)
    with methods:
        _each_method(question)
        display.download("Download JSON", "verification.json", lambda: json.dumps(result.to_dict(), indent=2))


@part
def _each_method(question: Question) -> None:
    place = st.container()
    slow = {key: method.title for key, method in METHODS.items() if method.slow and key != question.method}
    wanted = bool(slow) and st.toggle(f"Also run {' and '.join(slow.values())} (slower)", key="slow_methods")
    header = ["Method", "Ratio", "Meaning", "Cllr in its validation"]
    with place:
        rows = [_row(question, key, method.title) for key, method in METHODS.items() if wanted or key not in slow]
        st.html(table(header, rows))
        display.terms(*header)


def _row(question: Question, method: str, title: str) -> list[object]:
    result = analyse(question, method)
    verification_runs.log(question, result)
    if result.log10_lr is None or result.validation is None:
        return [title, "–", result.reason, "–"]
    return [title, ratio_text(result.log10_lr), result.support, f"{result.validation.summary.cllr:.2f}"]
