"""Running the analysis once, and showing its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.methods import METHODS
from penmark.attribution.results import Attribution, percent, to_csv, to_json
from penmark.intake import Document
from penmark.intake.document import fingerprint
from penmark.plots.markup import table
from penmark.plots.probabilities import probability_figure
from penmark.ui import display
from penmark.ui.attribution.inputs import Candidates, Settings
from penmark.ui.attribution.training import trained


@dataclass(frozen=True)
class Case:
    """`key` identifies the fitted attributor in caches. `unmasked` holds the answers with topic words left in."""

    key: str
    attributor: Attributor
    questioned: Sequence[Document]
    results: Sequence[Attribution]
    unmasked: Sequence[Attribution] | None


def analyse(candidates: Candidates, questioned: Sequence[Document], settings: Settings) -> Case | None:
    """None while the method's networks are still to be trained."""
    known_key, questioned_key = fingerprint(candidates.documents), fingerprint(questioned)
    if METHODS[settings.method].trains_networks:
        key = f"{known_key} {settings.method} {settings.style_only} {settings.glove} {settings.num}"
        if not (ready := trained(key, candidates.documents, settings)):
            return None
        key, attributor = ready
        # The unmasked answer would take a second training.
        results = _predict(key, questioned_key, settings.outsider_prior, attributor, questioned)
        return Case(key, attributor, questioned, results, None)

    def run(style_only: bool) -> tuple[str, Attributor, list[Attribution]]:
        key = f"{known_key} {settings.method} {style_only}"
        attributor = _fit(key, settings.method, style_only, candidates.documents)
        return key, attributor, _predict(key, questioned_key, settings.outsider_prior, attributor, questioned)

    key, attributor, results = run(settings.style_only)
    return Case(key, attributor, questioned, results, run(False)[2] if settings.style_only else None)


def show(case: Case) -> tuple[Document, Attribution]:
    """Shows every answer in brief and one in full, and returns that one."""
    results, chosen = case.results, 0
    if len(results) > 1:
        st.html(
            table(
                ["Document", "Words", "Answer"],
                ((one.id, f"{one.words:,}", one.statement) for one in results),
            )
        )
        names = [f"{number}. {result.id}" for number, result in enumerate(results, 1)]
        chosen = names.index(st.selectbox("Look closer at", names))
    result = results[chosen]
    words, chart = st.columns(2, gap="large") if result.ranking else (st.container(), None)
    with words:
        details = [result.assumption] if result.ranking else []
        if case.unmasked and result.ranking:
            details.insert(0, _compare(result, case.unmasked[chosen]))
        display.answer(result.statement, *details, caution=result.author is None)
        for note in result.notes:
            display.note(note)
        _downloads(results)
        if result.ranking:
            with st.expander("Every candidate's probability"):
                rows = ((one.author, percent(one.probability), f"{one.score:+.3f}") for one in result.ranking)
                st.html(table(["Candidate", "Probability", "Score"], rows))
    if chart:
        with chart:
            display.chart(probability_figure(result), "probabilities")
    return case.questioned[chosen], result


def _compare(masked: Attribution, unmasked: Attribution) -> str:
    if masked.author == unmasked.author:
        return "Topic words are masked, and the answer is the same as with them."
    return f"Topic words are masked, and the answer changes. With them: {unmasked.statement}"


def _downloads(results: Sequence[Attribution]) -> None:
    with st.container(horizontal=True):
        st.download_button(
            "Download CSV",
            lambda: to_csv(results).encode("utf-8-sig", "replace"),
            "attribution.csv",
            "text/csv",
            on_click="ignore",
        )
        st.download_button(
            "Download JSON",
            lambda: to_json(results).encode("utf-8", "replace"),
            "attribution.json",
            "application/json",
            on_click="ignore",
        )


@st.cache_resource(max_entries=6, ttl="2h", show_spinner="Learning the candidates' styles…")
def _fit(key: str, method: str, style_only: bool, _known: Sequence[Document]) -> Attributor:
    return Attributor(method, style_only=style_only).fit(_known)


@st.cache_resource(scope="session", max_entries=20, show_spinner="Comparing the texts…")
def _predict(
    key: str,
    questioned_key: str,
    outsider_prior: float,
    _attributor: Attributor,
    _questioned: Sequence[Document],
) -> list[Attribution]:
    return _attributor.predict(_questioned, outsider_prior=outsider_prior)
