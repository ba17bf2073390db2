"""Questioned texts, checked against the known ones before any method sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from penmark.attribution.known import MIN_WORDS, KnownSet, listed, pieces_for
from penmark.attribution.scorer import NO_PIECES
from penmark.features.overlap import NO_OVERLAP, Overlap
from penmark.intake import Document
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.language.spans import Span, blank_out, piece_spans
from penmark.language.tokens import Tokens, tokenize

# A known document that holds this share of a questioned text is its twin.
COPY_SHARE = 0.5
# Among hundreds of candidates a few will have no text in the language. Up to this share, a note replaces the refusal.
MOST_STRANGERS = 0.02


@dataclass(frozen=True)
class Questioned:
    """`pieces` tile the text without its `shared` spans. `twins` are the known pieces to judge it without."""

    document: Document
    language: str
    words: int
    pieces: tuple[str, ...]
    twins: np.ndarray
    copies: tuple[str, ...] = ()
    shared: tuple[Span, ...] = ()
    notes: tuple[str, ...] = ()
    reason: str | None = None


def examine(documents: Sequence[Document], known: KnownSet, keep_shared: bool) -> list[Questioned]:
    tokens = tokenize([document.text for document in documents])
    overlaps = [NO_OVERLAP] * len(documents) if keep_shared else known.overlap.search(tokens)
    examined = []
    for index, (document, overlap) in enumerate(zip(documents, overlaps, strict=True)):
        words, pieces = int(tokens.word_counts[index]), _pieces(document.text, tokens, index)
        text = Questioned(document, detect_language(document.text), words, pieces, NO_PIECES)
        if len(overlap.sources):
            text = _without_shared(_without_twins(text, overlap, known), overlap, known)
        examined.append(_checked(text, known))
    return examined


def _pieces(text: str, tokens: Tokens, index: int) -> tuple[str, ...]:
    spans = piece_spans(tokens, index, pieces_for(tokens.word_counts[index]))
    return tuple(text[start:end] for start, end in spans)


def _without_twins(text: Questioned, overlap: Overlap, known: KnownSet) -> Questioned:
    def covers(pieces: np.ndarray) -> bool:
        return sum(end - start for start, end in overlap.spans(pieces)) >= COPY_SHARE * len(text.document.text)

    if not covers(overlap.sources):
        return text
    sources = [at for at in np.unique(known.sources[overlap.sources]) if covers(np.flatnonzero(known.sources == at))]
    if not sources:
        return text
    twins = np.isin(known.sources, sources)
    # Where the twin is all that an author has, only its matching pieces go.
    last = np.bincount(known.labels, ~twins)[known.labels] == 0
    twins &= ~last | np.isin(np.arange(len(twins)), overlap.sources)
    named = listed([f"{known.documents[at].id} ({known.documents[at].author})" for at in sources])
    reason = None
    if not np.bincount(known.labels, ~twins).all():
        reason = f"It is a copy of {named}, and no other text by that author is known."
    return replace(
        text,
        twins=np.flatnonzero(twins),
        copies=tuple(known.documents[at].id for at in sources),
        notes=(f"This text is wholly or largely a copy of the known text {named}, and is judged without it.",),
        reason=reason,
    )


def _without_shared(text: Questioned, overlap: Overlap, known: KnownSet) -> Questioned:
    others = np.setdiff1d(overlap.sources, text.twins)
    if not len(others):
        return text
    shared = overlap.spans(others)
    own = blank_out(text.document.text, shared)[0]
    tokens = tokenize([own])
    words = int(tokens.word_counts[0])
    named = listed([known.documents[at].id for at in np.unique(known.sources[others])], most=3)
    note = f"{text.words - words:,} words also stand in known texts ({named}), and are left out."
    return replace(text, words=words, pieces=_pieces(own, tokens, 0), shared=tuple(shared), notes=(*text.notes, note))


def _checked(text: Questioned, known: KnownSet) -> Questioned:
    if text.reason:
        return text
    if not text.document.text.strip():
        return replace(text, reason="The text is empty.")
    if UNDETERMINED not in (text.language, known.language):
        writers = list(known.languages.get(text.language, ()))
        name = language_name(text.language)
        if len(writers) < 2 and text.language != known.language:
            return replace(
                text,
                reason=f"The text is in {name}, and the known texts are in {language_name(known.language)}.",
            )
        if len(writers) < len(known.authors) and (strangers := _strangers(known, text.language)):
            lack = f"The text is in {name}, and no known text by {listed(strangers)} is."
            if len(strangers) > MOST_STRANGERS * len(known.authors):
                advice = "The answer would rest on language, not style: add such texts or remove those candidates."
                return replace(text, reason=f"{lack} {advice}")
            text = replace(text, notes=(*text.notes, f"{lack} The answer cannot rule them out."))
    if text.words < MIN_WORDS:
        own = " of its own, once wording shared with known texts is left out" if text.shared else ""
        return replace(
            text, reason=f"The text is too short: it has {text.words} words{own}, and {MIN_WORDS} are needed."
        )
    return text


def _strangers(known: KnownSet, language: str) -> list[str]:
    """Candidates with no text that might be in the language."""
    possible = {*known.languages.get(language, {}), *known.languages.get(UNDETERMINED, {})}
    return [author for author in known.authors if author not in possible]
