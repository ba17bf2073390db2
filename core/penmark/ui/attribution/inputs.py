"""The candidates, the questioned documents and the settings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from penmark.attribution.methods import METHODS, MOST_STEADY_EPOCHS, OUTSIDER_PRIOR, STEADY_EPOCHS
from penmark.intake import Document
from penmark.plots.markup import author_mark
from penmark.plots.style import author_colours
from penmark.ui import display
from penmark.ui.cases import sources
from penmark.ui.cases.sources import EXAMPLE, PASTE, UPLOAD
from penmark.ui.examples import LINEUPS
from penmark.ui.uploads import KEPT, pasted_document, uploaded_documents

DEMO, ARCHIVE, BY_AUTHOR = "Demo", "Zip or table", "Files by author"


@dataclass(frozen=True)
class Candidates:
    """`examples` are the questioned documents that come with a demo."""

    documents: Sequence[Document]
    examples: Sequence[Document] = ()


@dataclass(frozen=True)
class Settings:
    method: str
    style_only: bool
    outsider_prior: float
    glove: str | None = None
    num: int = STEADY_EPOCHS


def use_example(lineup: str) -> None:
    sources.preset(candidate_source=DEMO, questioned_source=EXAMPLE)
    st.session_state.update(lineup=lineup, example=LINEUPS[lineup].texts()[1][0].id, method="default")


def use_own() -> None:
    sources.preset_own(candidate_source=ARCHIVE, questioned_source=UPLOAD)


def candidates() -> Candidates:
    source = sources.choose("**Candidates**", [DEMO, ARCHIVE, BY_AUTHOR], "candidate_source")
    if source == sources.CASE:
        chosen = Candidates(sources.with_role("known"))
    elif source == DEMO:
        lineup = LINEUPS[st.selectbox("A demo", list(LINEUPS), key="lineup", label_visibility="collapsed", **KEPT)]
        chosen = Candidates(*lineup.texts())
        display.small(lineup.source)
    elif source == ARCHIVE:
        label = "A zip with a folder for each author, or a table of author and text"
        chosen = Candidates(uploaded_documents(label, "known"))
    else:
        chosen = Candidates(_by_author())
    if texts := Counter(document.author for document in chosen.documents if document.author):
        colours = author_colours(list(texts))
        with st.expander(f"{len(texts):,} candidates, {texts.total():,} known texts", type="compact"):
            display.long_table(
                ["Candidate", "Texts"], sorted(texts), lambda name: (author_mark(name, colours), texts[name]), "known"
            )
    return chosen


def _by_author() -> list[Document]:
    documents = []
    for number in range(1, st.number_input("Number of candidates", 2, 30, key="candidate_count", **KEPT) + 1):
        name_column, file_column = st.columns([1, 2])
        default = f"Candidate {number}"
        name = name_column.text_input(f"Name of candidate {number}", placeholder=default, key=f"name_{number}", **KEPT)
        with file_column:
            files = uploaded_documents(f"Texts by candidate {number}", f"known_{number}")
        documents += [replace(document, author=name.strip() or default) for document in files]
    return documents


def questioned(examples: Sequence[Document]) -> list[Document]:
    others = [EXAMPLE, UPLOAD, PASTE] if examples else [UPLOAD, PASTE]
    source = sources.choose("**Questioned documents**", others, "questioned_source")
    if source == sources.CASE:
        return sources.questioned_documents()
    if source == UPLOAD:
        return uploaded_documents("One or many documents", "questioned")
    if source == PASTE:
        return pasted_document("The questioned text", "pasted")
    named = {document.id: document for document in examples}
    name = st.selectbox("An example", list(named), key="example", label_visibility="collapsed", **KEPT)
    display.small("This text is not among the known ones. Its name gives the true author, which Penmark is not told.")
    return [named[name]]


def settings() -> Settings:
    with st.expander("Settings: method, topic words, outsiders"):
        left, right = st.columns(2, gap="large")
        method = left.selectbox(
            "Method", list(METHODS), format_func=lambda key: METHODS[key].title, key="method", **KEPT
        )
        style_only = left.toggle(
            "Mask topic words",
            key="style_only",
            help="Hides names and content words, and leaves grammar words and punctuation. "
            "An answer that survives this rests on style, not on subject.",
            **KEPT,
        )
        prior = right.slider(
            "Chance beforehand that the author is none of the candidates",
            0,
            90,
            round(100 * OUTSIDER_PRIOR),
            step=5,
            format="%d%%",
            key="outsider_prior",
            help="Choose 0% only when other evidence shows that one of the candidates wrote it.",
            **KEPT,
        )
        chosen = Settings(method, style_only, prior / 100)
        if METHODS[method].trains_networks:
            chosen = _for_networks(chosen)
        display.terms(METHODS[method].title, "GloVe, epochs" if METHODS[method].trains_networks else "")
    return chosen


def _for_networks(settings: Settings) -> Settings:
    left, right = st.columns(2, gap="large")
    glove = left.text_input(
        "Pretrained GloVe vectors (optional)",
        key="glove",
        help="The path of a file with 100 dimensions, or hf:OWNER/NAME/FILE to fetch one from huggingface.co. "
        "Without one, GloVe is fitted to the known texts.",
        **KEPT,
    )
    label = "Epochs before the learning rate falls"
    num = right.number_input(label, 1, MOST_STEADY_EPOCHS, STEADY_EPOCHS, key="num", **KEPT)
    return replace(settings, glove=glove.strip() or None, num=num)
