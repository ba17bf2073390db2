"""The two sides, the reference population and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import streamlit as st

from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.language.detect import detect_language
from penmark.ui import display, examples
from penmark.ui.cases import sources
from penmark.ui.cases.sources import PASTE, UPLOAD
from penmark.ui.keys import key_of
from penmark.ui.uploads import KEPT, one_of, pasted_document, uploaded_documents
from penmark.verification.methods import UNSEEN_KINDS, available_methods

SIDES = ("known", "questioned")


@dataclass(frozen=True)
class Question:
    known: Sequence[Document]
    questioned: Sequence[Document]
    reference: Sequence[Document]
    method: str
    kind: str | None

    @cached_property
    def is_japanese(self) -> bool:
        return any(detect_language(side[0].text) == "ja" for side in (self.known, self.questioned) if side)

    @cached_property
    def reference_key(self) -> str:
        return key_of(self.reference)

    @cached_property
    def key(self) -> str:
        """Identifies the question in caches, whichever method answers it."""
        return f"{self.kind} {key_of(self.known)} {key_of(self.questioned)} {self.reference_key}"


def use_example(opening: str) -> None:
    """Fills in the first example whose name begins so."""
    name = next(name for name in examples.pairs() if name.startswith(opening))
    st.session_state.update(pair_example=name, verifier="default")
    _fill_in()


def use_own() -> None:
    if st.session_state.get("pair_example"):
        st.session_state.pair_example = None
        _fill_in()
    sources.preset_own(known_by=PASTE, questioned_by=PASTE)


def question() -> Question:
    left, right = st.columns(2, border=True)
    with left:
        known = _side("known", "**Known writing**", "One or more texts by the same person")
    with right:
        questioned = one_of("Compare", _side("questioned", "**Questioned text**", "One document"))
    example, population, folded = st.columns(3)
    with example:
        name = _example()
    with population.expander("Add a reference population"):
        display.small(
            "Texts of the same kind by at least four other people, best twenty with several texts each: a zip "
            "of author folders, or a table of author and text. Penmark recalibrates on them, which matters most "
            "for e-mail, chat and present-day Japanese."
        )
        reference = [*sources.reference(), *uploaded_documents("Reference texts", "reference")]
    with folded.expander("Settings"):
        method, kind = _settings()
    if name:
        display.small(examples.source_of(name))
    if len(authors := {document.author for document in known if document.author}) > 1:
        raise PenmarkError(f"The known writing must be by one person, and these files name {len(authors)} authors.")
    return Question(known, questioned, reference, method, kind)


def _example() -> str | None:
    return st.selectbox(
        "Try an example",
        list(examples.pairs()),
        index=None,
        placeholder="Try an example",
        label_visibility="collapsed",
        key="pair_example",
        on_change=_fill_in,
        **KEPT,
    )


def _settings() -> tuple[str, str | None]:
    methods = available_methods()
    method = st.selectbox("Method", list(methods), format_func=lambda key: methods[key].title, key="verifier", **KEPT)
    display.terms(methods[method].title)
    kind = st.selectbox(
        "Kind of text",
        [None, *UNSEEN_KINDS],
        format_func=lambda key: UNSEEN_KINDS.get(key, "judge from the texts"),
        help="Penmark has not been validated on these kinds, and caps the ratio until you add a reference.",
        key="kind",
        **KEPT,
    )
    return method, kind


def _side(side: str, title: str, files: str) -> list[Document]:
    choice, dating = st.columns([3, 2])
    with choice:
        source = sources.choose(title, [PASTE, UPLOAD], f"{side}_by", on_change=_leave_example)
    if source == sources.CASE:
        return sources.one_writers_texts() if side == "known" else sources.one_document()
    label = f"Date of the {side} text"
    date = dating.text_input(label, placeholder="optional: 2024-03-09", key=f"{side}_date", **KEPT).strip()
    if source == PASTE:
        documents = pasted_document(f"The {side} text", f"{side}_text", f"Pasted {side} text", _leave_example)
    else:
        documents = uploaded_documents(files, f"{side}_files")
    if len(documents) > 1:
        display.small(f"{len(documents):,} documents")
    return [replace(document, date=date) for document in documents] if date else documents


def _fill_in() -> None:
    """Puts the chosen example in the boxes, or empties them when the choice is cleared."""
    empty = Document("", "")
    for side, document in zip(SIDES, examples.pairs().get(st.session_state.pair_example, (empty, empty)), strict=True):
        sources.preset(**{f"{side}_by": PASTE})
        st.session_state.update({f"{side}_text": document.text, f"{side}_date": document.date or ""})


def _leave_example() -> None:
    """An example's dates must not pass to the analyst's own texts."""
    if pair := examples.pairs().get(st.session_state.get("pair_example", "")):
        st.session_state.pair_example = None
        for side, document in zip(SIDES, pair, strict=True):
            if st.session_state.get(f"{side}_date") == document.date:
                st.session_state[f"{side}_date"] = ""
