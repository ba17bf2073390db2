"""The ratio on the verbal scale, beside the other methods' ratios."""

import json

import streamlit as st

from penmark.attribution.results import percent
from penmark.errors import PenmarkError
from penmark.evidence.verbal import ratio_text
from penmark.plots.gauge import GAUGE_KEY, gauge_figure
from penmark.plots.markup import table
from penmark.ui import display
from penmark.ui.cases import verification_runs
from penmark.ui.frame import part
from penmark.ui.verification.answer import analyse
from penmark.ui.verification.inputs import Question
from penmark.verification.methods import available_methods
from penmark.verification.results import Verification


def show(question: Question, result: Verification) -> None:
    assert result.log10_lr is not None and result.interval
    gauge, methods = st.columns(2, gap="large")
    with gauge:
        display.chart(gauge_figure(result.log10_lr, result.interval), "likelihood-ratio", GAUGE_KEY)
    with methods:
        _each_method(question, result.language)
        display.download("Download JSON", "verification.json", lambda: json.dumps(result.to_dict(), indent=2))


@part
def _each_method(question: Question, language: str) -> None:
    place = st.container(gap="xsmall")
    methods = {key: method for key, method in available_methods().items() if method.serves(language)}
    slow = {key: method.title for key, method in methods.items() if method.slow and key != question.method}
    wanted = bool(slow) and st.toggle("Also run the slower methods", key="slow_methods")
    with place:
        rows = [[method.title, *_cells(question, key)] for key, method in methods.items() if wanted or key not in slow]
        header = ["Method", "Ratio", "Meaning", "Cllr", *(["Softmax"] if any(row[-1] for row in rows) else [])]
        st.html(table(header, (row[: len(header)] for row in rows)))
        display.terms(*header)
        if slow and not wanted:
            display.small(f"Not run: {', '.join(slow.values())}.")


def _cells(question: Question, method: str) -> list[object]:
    try:
        result = analyse(question, method)
    except PenmarkError as error:  # one method's model is missing, and the others can still answer
        return ["–", error, "–", ""]
    verification_runs.log(question, result)
    if result.log10_lr is None or result.validation is None:
        return ["–", result.reason, "–", ""]
    softmax = "" if result.softmax is None else percent(result.softmax)
    return [ratio_text(result.log10_lr), result.support, f"{result.validation.summary.cllr:.2f}", softmax]
