"""A study's results: the shipped ones, or the analyst's own."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from penmark.features.catalogue import CATALOGUE
from penmark.plots.markup import table
from penmark.plots.study_charts import study_figure
from penmark.studies.registry import STUDIES
from penmark.studies.running import Result, result_bytes, result_name, shipped_results
from penmark.ui import display

_MOST_BARS = 20


def shipped(name: str) -> None:
    results = shipped_results(name)
    if not results:
        st.info("No results of this study come with Penmark. Run it on your own documents.")
        return
    titles = STUDIES[name].source.corpora
    corpus = st.radio("Corpus", list(results), format_func=titles.__getitem__, horizontal=True, key=f"corpus_{name}")
    show_result(results[corpus], "shipped")


def show_result(result: Result, key: str) -> None:
    display.paragraph(result["question"])
    display.answer(*result["statements"])
    free: list[DeltaGenerator] = []
    for number, chart in enumerate(result["charts"]):
        if chart["kind"] == "correlations":  # too many labels for half the page
            free = [st.container()]
        elif not free:
            free = list(st.columns(2))
        with free.pop(0):
            rows = len(chart["names"]) if chart["kind"] == "bars" else 0
            whole = rows <= _MOST_BARS or st.toggle(f"Show all {rows}", key=f"{key}_all_{number}")
            display.chart(study_figure(chart, None if whole else _MOST_BARS), f"{key}-{result['study']}-{number}")
            if chart.get("note"):
                display.small(chart["note"])
    sample = ", ".join(f"{what.replace('_', ' ')} {count:,}" for what, count in result["sample"].items())
    display.small(f"Sample: {sample}. Made by Penmark {result['version']} with this command:")
    st.code(result["command"], language=None, wrap_lines=True)
    st.download_button(
        "Download the result file", result_bytes(result), result_name(result), "application/json", key=f"{key}_file"
    )


def catalogue() -> None:
    wanted = st.text_input("Find a feature", key="feature_search").strip().lower()
    rows = [(one.name, one.family, ", ".join(one.levels), one.definition) for one in CATALOGUE.values()]
    found = [row for row in rows if wanted in " ".join(row).lower()]
    display.small(f"{len(found)} of {len(rows)} features. Lemmas leave out stop words, numbers and punctuation.")
    st.html(table(["Feature", "Family", "Level", "Definition"], found))
