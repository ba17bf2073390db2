"""One document, with what was left out of it, and its edits."""

from collections.abc import Sequence

import streamlit as st

from penmark.cases import Case
from penmark.cases.describing import brief
from penmark.cases.exhibit import ROLES, Cut, Exhibit, passages
from penmark.cases.state import State
from penmark.plots.markup import Markup, element, joined
from penmark.ui import display
from penmark.ui.cases.acting import acting

_CHARACTERS_PER_PART = 20_000


def show(case: Case, state: State, exhibit: Exhibit) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        whole = exhibit.whole
        part = display.part_shown(len(whole), _CHARACTERS_PER_PART, f"part_{case.id}_{exhibit.number}")
        cuts = [cut for cut in exhibit.cuts if cut.end > part.start and cut.start < part.stop]
        st.html(_greyed(whole, cuts, part))
        file = state.log[exhibit.file - 1].body
        display.small(f"From {file['name']}, SHA-256 {file['sha256']}")
    with right:
        _labels(case, exhibit)
        if cuts:
            _restore(case, exhibit, whole, cuts)
        _exclude(case, state, exhibit)


def _greyed(whole: str, cuts: Sequence[Cut], part: slice) -> Markup:
    inside = [Cut(max(cut.start - part.start, 0), cut.end - part.start, cut.reason) for cut in cuts]
    pieces = []
    for words, reason in passages(whole[part], inside):
        if reason:
            # The reason belongs on the passage's first line, not at the end of the line before.
            body = words.lstrip("\n")
            tagged = joined([element("span", reason, "pm-reason"), element("span", body, "pm-greyed")])
            pieces += [Markup(words[: len(words) - len(body)]), tagged]
        else:
            pieces.append(element("span", words))
    return element("div", joined(pieces), "pm-text")


def _labels(case: Case, exhibit: Exhibit) -> None:
    document = exhibit.document
    now = {"author": document.author or "", "date": document.date or "", "role": exhibit.role}
    # Keys hold the saved labels, so the boxes follow an edit made elsewhere.
    key = f"{case.id} {exhibit.number} {now}"
    with st.form("labels"):
        author, (date, role) = st.container(), st.columns(2)
        typed = {
            "author": author.text_input("Author", now["author"], key=f"author {key}"),
            "date": date.text_input("Date", now["date"], placeholder="2024-03-09", key=f"date {key}"),
            "role": role.selectbox("Role", ROLES, ROLES.index(exhibit.role), key=f"role {key}"),
        }
        if st.form_submit_button("Save the labels", type="primary", key="save_labels"):
            with acting():
                case.label([exhibit.number], **{name: value for name, value in typed.items() if value != now[name]})
    if claims := exhibit.claims:
        said = " and ".join(f"the {name} {claim}" for name, claim in claims.items())
        display.note(f"The file's metadata claims {said}. Metadata is easily wrong, and is not used until confirmed.")
        if st.button("Confirm the metadata", key="confirm"):
            with acting():
                case.confirm([exhibit.number])


def _restore(case: Case, exhibit: Exhibit, whole: str, cuts: Sequence[Cut]) -> None:
    with st.form("restore"):
        named = {f"{at}. {cut.reason}: {brief(whole[cut.start : cut.end])}": cut for at, cut in enumerate(cuts, 1)}
        cut = named[st.selectbox("A passage that is left out", list(named))]
        if st.form_submit_button("Restore it", key="restore_passage"):
            with acting():
                case.restore(exhibit.number, cut.start, cut.end)


def _exclude(case: Case, state: State, exhibit: Exhibit) -> None:
    key = f"{case.id} {exhibit.number} {len(exhibit.cuts)}"
    with st.form("exclude"):
        wording = st.text_area("A passage to leave out", placeholder="Copy it from the text", key=f"wording {key}")
        reason = st.text_input("Reason", "not the writer's own words", key=f"reason {key}")
        everywhere = st.checkbox("In every document that has it", key=f"everywhere {key}")
        if st.form_submit_button("Leave it out", key="exclude_passage"):
            with acting():
                case.exclude(range(1, len(state.exhibits) + 1) if everywhere else [exhibit.number], wording, reason)
