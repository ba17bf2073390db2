"""The flags, the list of documents, and edits to many at once. Only one page of the list is ever drawn."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from penmark.cases import Case
from penmark.cases.exhibit import KNOWN, QUESTIONED, ROLES, Exhibit
from penmark.cases.flags import KINDS, Flag, flags
from penmark.cases.state import State
from penmark.language.detect import language_name
from penmark.plots.markup import author_mark
from penmark.plots.style import author_colours
from penmark.ui import display
from penmark.ui.cases import document
from penmark.ui.cases.acting import acting

_MOST_FLAGS_SHOWN = 100


def summarise(state: State) -> None:
    """What the case holds, and the next thing to do."""
    roles = Counter(exhibit.role for exhibit in state.exhibits)
    if not roles:
        display.next_step("Add the files that you were handed.", "The case keeps each as it is, with its SHA-256.")
        return
    if not roles[QUESTIONED]:
        step = "Next, give the role “questioned” to the text that you were asked about."
    elif not state.entries("finding"):
        step = "Check the documents and their labels. Then choose a question in the menu, and the source “Case”."
    else:
        step = "Results are in the log. When you have asked every question, go to “Notes and report”."
    counts = ", ".join(f"{roles[role]:,} {role}" for role in ROLES if roles[role])
    display.next_step(f"Documents in this case: {counts}.", step)


def show(case: Case, state: State) -> None:
    if not state.exhibits:
        return
    found = _flags(state.log[state.revision - 1].hash, state)
    _show_flags(found)
    matching = _filtered(state, found)
    display.small(f"{len(matching):,} of {len(state.exhibits):,} documents")
    colours = author_colours(list({one.author for one in state.documents(KNOWN) if one.author}))
    header = ["No.", "Document", "Role", "Author", "Date", "Words", "Language", "Left out"]
    shown = display.long_table(header, matching, lambda exhibit: _row(exhibit, colours), "documents")
    if not shown:
        display.small("No document matches. Clear the search or a filter to see more.")
    left, right = st.columns(2)
    with left.expander(f"Label all {len(matching):,} listed documents"):
        _label_many(case, matching)
    with right.expander("Merge two names for one person"):
        _merge(case, state)
    if shown:
        display.section("One document")
        titles = {exhibit.number: exhibit.title for exhibit in shown}
        number = st.selectbox("Look at", list(titles), format_func=titles.__getitem__, key="looked_at")
        document.show(case, state, state.exhibit(number))


def _show_flags(found: Sequence[Flag]) -> None:
    for kind in KINDS:
        if messages := [flag.message for flag in found if flag.kind == kind]:
            with st.expander(f":orange[**{kind}**]: {len(messages):,}"):
                st.text("\n".join(messages[:_MOST_FLAGS_SHOWN]))
                if len(messages) > _MOST_FLAGS_SHOWN:
                    st.caption("Choose this flag below to list every document that has it.")


def _filtered(state: State, found: Sequence[Flag]) -> list[Exhibit]:
    words, role, author, flag = st.columns([2, 1, 1.5, 1.2])
    query = words.text_input("Search by number, name or wording", key="search").strip()
    matching = state.exhibits
    if chosen := role.selectbox("With the role", ROLES, None, placeholder="Any", key="role_filter"):
        matching = [one for one in matching if one.role == chosen]
    if name := author.selectbox("By", sorted(state.authors), None, placeholder="Anyone", key="author_filter"):
        matching = [one for one in matching if one.document.author == name]
    if kind := flag.selectbox("Flagged", KINDS, None, placeholder="Any or none", key="flag_filter"):
        flagged = {number for one in found if one.kind == kind for number in one.documents}
        matching = [one for one in matching if one.number in flagged]
    if query.isdecimal() and (numbered := [one for one in matching if str(one.number) == query]):
        return numbered
    if query := query.lower():
        return [one for one in matching if query in one.document.id.lower() or query in one.document.text.lower()]
    return matching


def _row(exhibit: Exhibit, colours: dict[str, str]) -> list[object]:
    labels = {"author": author_mark(exhibit.document.author or "", colours), "date": exhibit.document.date or ""}
    labels |= {name: f"{claim} (unconfirmed)" for name, claim in exhibit.claims.items()}
    languages = ", ".join(map(language_name, exhibit.languages))
    left_out = ", ".join(dict.fromkeys(cut.reason for cut in exhibit.cuts))
    return [
        exhibit.number,
        exhibit.document.id,
        exhibit.role,
        *labels.values(),
        f"{exhibit.words:,}",
        languages,
        left_out,
    ]


def _label_many(case: Case, exhibits: Sequence[Exhibit]) -> None:
    with st.form("label_many", border=False):
        labels = {
            "role": st.selectbox("New role", ROLES, None, placeholder="As it is", key="many_role"),
            "author": st.text_input("New author", placeholder="As it is", key="many_author").strip(),
            "date": st.text_input("New date", placeholder="As it is", key="many_date").strip(),
        }
        numbers = [exhibit.number for exhibit in exhibits]
        if st.form_submit_button("Label them all", key="label_all"):
            with acting():
                case.label(numbers, **{name: value for name, value in labels.items() if value})
        if st.form_submit_button("Confirm what their metadata claims", key="confirm_all"):
            with acting():
                case.confirm(numbers)


def _merge(case: Case, state: State) -> None:
    names = sorted(state.authors)
    with st.form("merge", border=False):
        name = st.selectbox("This name", names, None, key="merged_name")
        into = st.selectbox("is the same person as", names, None, key="merged_into")
        if st.form_submit_button("Merge", key="merge_names"):
            with acting():
                case.merge(name or "", into or "")


@st.cache_resource(max_entries=4, show_spinner="Checking the documents…", show_time=True)
def _flags(revision: str, _state: State) -> list[Flag]:
    return flags(_state)
