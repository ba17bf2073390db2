"""The studies' results: the shipped ones, or the analyst's own."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from penmark.errors import PenmarkError
from penmark.plots.confusion import MOST_WITH_NUMBERS
from penmark.plots.markup import element, explained, table
from penmark.plots.study_charts import study_figure
from penmark.studies.findings import Chart
from penmark.studies.registry import STUDIES
from penmark.studies.results import Result, read_result, result_bytes, result_name, shipped_results
from penmark.ui import display

_MOST_BARS = 20
_NO_RESULT = "No results of this study come with Penmark. Run it on your own documents."


def choose_study() -> str:
    """A card for each study, with its first finding."""
    chosen = st.session_state.setdefault("study", next(iter(STUDIES)))
    for (name, study), column in zip(STUDIES.items(), st.columns(len(STUDIES), border=True), strict=True):
        question, _, title = study.title.partition(": ")
        with column, st.container(gap="xsmall"):
            st.html(element("b", question))
            st.button(
                title,
                key=f"study_{name}",
                type="primary" if name == chosen else "secondary",
                width="stretch",
                on_click=st.session_state.update,
                args=({"study": name},),
            )
            first = next(iter(shipped_results(name).values()), None)
            display.small(explained(first["statements"][0]) if first else _NO_RESULT)
    return chosen


def shipped(name: str) -> None:
    if not (results := shipped_results(name)):
        display.note(_NO_RESULT)
        return
    titles = STUDIES[name].source.corpora
    corpus = st.radio(
        "Corpus",
        list(results),
        format_func=titles.__getitem__,
        horizontal=True,
        key=f"corpus_{name}",
        label_visibility="collapsed",
    )
    show_result(results[corpus], "shipped")


def opened() -> None:
    file = st.file_uploader("A result file, from `penmark study` or downloaded from this page", key="result_file")
    if file is None:
        display.next_step("Add a result file above.", "Its findings and charts will appear here.")
        return
    try:
        show_result(read_result(file.name, file.getvalue()), "opened")
    except PenmarkError as error:
        display.error(str(error))
    except (LookupError, TypeError, ValueError, AttributeError):
        display.error(f"{file.name}: this result file is damaged. Run the study again.")


def show_result(result: Result, key: str) -> None:
    key = f"{key}-{result['study']}"
    lead, *others = result["statements"]
    with st.container(gap="xsmall"):
        display.paragraph(result["question"])
        display.answer(lead)
        display.terms(result["question"], lead)
    _charts(result["charts"], key)
    display.section("What else it found")
    with st.container(gap="xsmall"):
        for statement in others:
            display.paragraph(statement)
        display.terms(*others)
    sample = ", ".join(f"{what.replace('_', ' ')} {count:,}" for what, count in result["sample"].items())
    display.small(f"Sample: {sample}. Made by Penmark {result['version']} with this command:")
    st.code(result["command"], language=None, wrap_lines=True)
    st.download_button(
        "Download the result file",
        lambda: result_bytes(result),
        result_name(result),
        "application/json",
        key=f"{key}_file",
        on_click="ignore",
    )


def _charts(charts: list[Chart], key: str) -> None:
    """A section at a time, which keeps the browser quick."""
    shown = dict(enumerate(charts))
    with st.container(horizontal=True, gap="medium"):
        if len(sections := _values(shown, "section")) > 1:
            section = st.segmented_control("Charts", sections, default=sections[0], required=True, key=f"{key}_section")
            shown = {number: chart for number, chart in shown.items() if chart.get("section") == section}
        if len(choices := _values(shown, "choice")) > 1:
            choice = st.selectbox("Verifier", choices, key=f"{key}_choice", width=340, persist_state="session")
            shown = {number: chart for number, chart in shown.items() if chart.get("choice", choice) == choice}
    narrow = [number for number, chart in shown.items() if not _is_wide(chart)]
    free: list[DeltaGenerator] = []
    for number, chart in shown.items():
        if number not in narrow or len(narrow) == 1:
            free = [st.container()]
        elif not free:
            free = list(st.columns(2, gap="medium"))
        with free.pop(0):
            _chart(chart, f"{key}-{number}")


def _is_wide(chart: Chart) -> bool:
    return chart["kind"] in ("correlations", "table") or len(chart.get("classes", ())) > MOST_WITH_NUMBERS


def _values(charts: dict[int, Chart], field: str) -> list[str]:
    return list(dict.fromkeys(chart[field] for chart in charts.values() if field in chart))


def _chart(chart: Chart, key: str) -> None:
    if chart["kind"] == "table":
        with st.container(gap="xsmall"):
            st.html(element("b", chart["title"]))
            st.html(table(chart["header"], chart["rows"]))
            display.small(chart["note"])
            display.terms(chart["title"], chart["note"])
        return
    rows = len(chart["names"]) if chart["kind"] == "bars" else 0
    whole = rows <= _MOST_BARS or st.toggle(f"Show all {rows}", key=f"{key}_all")
    display.chart(study_figure(chart, None if whole else _MOST_BARS), key, chart.get("note", ""))
