"""The two sides of a comparison, checked before any method sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from penmark.errors import PenmarkError
from penmark.features.overlap import shared_spans
from penmark.intake import Document
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.language.spans import Span, piece_spans, run_on
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.dates import decimal_year
from penmark.verification.fusion import LONGEST_WORDS

MIN_WORDS = 25
# Sharing this much of either side makes the pair a copy.
COPY_SHARE = 0.5
SIDE_NAMES = ("known", "questioned")


@dataclass(frozen=True)
class Side:
    """`pieces` tile `text`, run on and without its `shared` spans, and have `words` words in all."""

    text: str
    shared: tuple[Span, ...]
    pieces: tuple[str, ...]
    words: int


@dataclass(frozen=True)
class Sides:
    known: Side
    questioned: Side
    language: str
    years_apart: float | None
    copied: bool = False
    reason: str | None = None

    @property
    def both(self) -> tuple[Side, Side]:
        return self.known, self.questioned

    @property
    def matches(self) -> list[tuple[int, int]]:
        """Which known piece meets which questioned piece. Every piece is used, in linear time."""
        first, second = len(self.known.pieces), len(self.questioned.pieces)
        return [(at % first, at % second) for at in range(max(first, second))]

    @property
    def pairs(self) -> list[Pair]:
        return [Pair((self.known.pieces[first],), self.questioned.pieces[second]) for first, second in self.matches]

    @property
    def piece_words(self) -> tuple[float, float]:
        return self.known.words / len(self.known.pieces), self.questioned.words / len(self.questioned.pieces)


def examine(known: Sequence[Document], questioned: Document) -> Sides:
    distinct = sorted({document.text for document in known if document.text.strip()})
    texts = "\n".join(distinct), questioned.text
    shared = shared_spans(*texts)
    first, second = (_side(text, spans) for text, spans in zip(texts, shared, strict=True))
    languages = {detect_language(text) for text in (*distinct, texts[1])} - {UNDETERMINED}
    language = min(languages) if len(languages) == 1 else detect_language("\n".join(sorted(texts)), guess=True)
    try:
        sides = Sides(first, second, language, _years_apart(known, questioned))
    except PenmarkError as error:
        return Sides(first, second, language, None, reason=str(error))

    for name, side in zip(SIDE_NAMES, sides.both, strict=True):
        if not side.text.strip():
            return replace(sides, reason=f"The {name} text is empty.")
    if any(sum(end - start for start, end in side.shared) >= COPY_SHARE * len(side.text) for side in sides.both):
        reason = (
            "Half or more of one text is copied in the other. Copied text shows a common source, not a common author."
        )
        return replace(sides, copied=True, reason=reason)
    if len(languages) > 1:
        named = " and ".join(sorted(map(language_name, languages)))
        return replace(sides, reason=f"The texts are in different languages ({named}), so style cannot be compared.")
    for name, side in zip(SIDE_NAMES, sides.both, strict=True):
        if side.words < MIN_WORDS:
            own = " of its own" if side.shared else ""
            return replace(
                sides,
                reason=f"The {name} text is too short: it has {side.words} words{own}, and {MIN_WORDS} are needed.",
            )
    return sides


def _side(text: str, shared: list[Span]) -> Side:
    own = run_on(text, shared)[0]
    tokens = tokenize([own])
    words = int(tokens.word_counts[0])
    spans = piece_spans(tokens, 0, max(-(-words // LONGEST_WORDS), 1))
    return Side(text, tuple(shared), tuple(own[start:end] for start, end in spans), words)


def _years_apart(known: Sequence[Document], questioned: Document) -> float | None:
    """The mean gap to the known texts that have dates."""
    years = [decimal_year(document.date) for document in known if document.date]
    if not (years and questioned.date):
        return None
    return float(np.abs(np.array(years) - decimal_year(questioned.date)).mean())
