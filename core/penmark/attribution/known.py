"""The candidates' texts: checked, freed of repeats, cut into pieces and grouped for held-out trials."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from penmark.errors import PenmarkError
from penmark.features.overlap import OverlapIndex
from penmark.intake import Document
from penmark.language.detect import UNDETERMINED, detect_language
from penmark.language.spans import Span, piece_spans
from penmark.language.tokens import Tokens, tokenize

MIN_WORDS = 20
PIECE_WORDS = 1000
# An author with fewer texts than this has them cut finer, so that some can be held out.
PIECES_PER_AUTHOR = 5
SHORTEST_PIECE = 100
# Posting lists number the pieces in 16 bits. The other two keep a fit within about 8 GB.
MAX_PIECES = 65_000
MAX_CHARACTERS = 150_000_000
MAX_CANDIDATES = 7_500


@dataclass(frozen=True)
class KnownSet:
    """Known documents, and the pieces that methods learn from: piece `i` is `spans[i]` of `sources[i]`."""

    documents: tuple[Document, ...]
    sources: np.ndarray
    spans: tuple[Span, ...]
    tokens: Tokens
    notes: tuple[str, ...] = ()

    @cached_property
    def authors(self) -> tuple[str, ...]:
        return tuple(sorted({str(document.author) for document in self.documents}))

    @cached_property
    def labels(self) -> np.ndarray:
        """Each piece's place in `authors`."""
        place = {author: number for number, author in enumerate(self.authors)}
        return np.array([place[str(document.author)] for document in self.documents])[self.sources]

    @cached_property
    def texts(self) -> list[str]:
        return cut(self.documents, self.sources, self.spans)

    @cached_property
    def overlap(self) -> OverlapIndex:
        return OverlapIndex(self.tokens)

    @cached_property
    def languages(self) -> dict[str, Counter[str]]:
        """For each language, how many characters each author has in it."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for document in self.documents:
            found[detect_language(document.text)][str(document.author)] += len(document.text)
        return dict(found)

    @cached_property
    def language(self) -> str:
        named = [code for code in self.languages if code != UNDETERMINED]
        return max(named, key=lambda code: self.languages[code].total(), default=UNDETERMINED)

    @property
    def groups(self) -> np.ndarray:
        """Pieces that are held out together: those of one document and of its near-duplicates."""
        return self._grouping[0]

    @cached_property
    def single_source_authors(self) -> list[str]:
        """Authors who can be tested only on pieces of the text that they are learned from."""
        return [self.authors[label] for label in self._grouping[1]]

    @cached_property
    def _grouping(self) -> tuple[np.ndarray, np.ndarray]:
        groups = self.overlap.groups(self.sources)
        single = np.flatnonzero(_groups_per_author(groups, self.labels) < 2)
        # Holding out such an author's one group would leave nothing to learn from.
        for label in single:
            own = np.flatnonzero(self.labels == label)
            runs = np.arange(len(own)) * min(len(own), PIECES_PER_AUTHOR) // len(own)
            groups[own] = groups.max() + 1 + runs
        return groups, single

    def subset(self, pieces: np.ndarray) -> "KnownSet":
        """The same documents with some pieces only. Every author must keep one."""
        spans = tuple(self.spans[piece] for piece in pieces)
        return KnownSet(self.documents, self.sources[pieces], spans, tokenize([self.texts[at] for at in pieces]))


def prepare_known(documents: Sequence[Document]) -> KnownSet:
    kept, notes = _usable(documents)
    _check_limit(len(kept), MAX_PIECES, "texts")
    _check_limit(sum(len(document.text) for document in kept), MAX_CHARACTERS, "characters")
    _check_limit(len({document.author for document in kept}), MAX_CANDIDATES, "candidates")
    tokens = tokenize([document.text for document in kept])
    words: dict[str, float] = {str(document.author): 0.0 for document in documents if document.author}
    for document, count in zip(kept, tokens.word_counts, strict=True):
        words[str(document.author)] += count
    _check_candidates(words)

    texts_by = Counter(document.author for document in kept)
    sources, spans = [], []
    for index, (document, count) in enumerate(zip(kept, tokens.word_counts, strict=True)):
        pieces = pieces_for(count)
        if texts_by[document.author] < 3:
            wanted = PIECES_PER_AUTHOR * count / words[str(document.author)]
            pieces = max(pieces, int(min(wanted, count / SHORTEST_PIECE)), 3 - texts_by[document.author])
        spans += piece_spans(tokens, index, pieces)
        sources += [index] * pieces
    _check_limit(len(spans), MAX_PIECES, f"pieces of up to about {PIECE_WORDS:,} words")
    if len(spans) > len(kept):
        tokens = tokens.recut([end - start for start, end in spans])
    return KnownSet(tuple(kept), np.array(sources), tuple(spans), tokens, tuple(notes))


def pieces_for(words: float) -> int:
    return max(1, round(words / PIECE_WORDS))


def cut(documents: Sequence[Document], sources: np.ndarray, spans: Sequence[Span]) -> list[str]:
    return [documents[source].text[start:end] for source, (start, end) in zip(sources, spans, strict=True)]


def listed(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _usable(documents: Sequence[Document]) -> tuple[list[Document], list[str]]:
    """The documents that count, in an order that does not depend on how they were given, and why others don't."""
    claims: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        if document.author:
            claims[document.text].add(document.author)
    kept: dict[str, Document] = {}
    left_out: dict[str, list[str]] = defaultdict(list)
    for document in documents:
        if not document.author:
            left_out["no author"].append(document.id)
        elif not any(map(str.isalnum, document.text)):
            left_out["no words"].append(document.id)
        elif len(claims[document.text]) > 1:
            left_out["the same text stands under two authors"].append(document.id)
        elif document.text in kept:
            left_out["a repeat of another known text"].append(document.id)
        else:
            kept[document.text] = document
    notes = [f"Left out of the known texts ({why}): {listed(names)}." for why, names in left_out.items()]
    return sorted(kept.values(), key=lambda document: (document.author, document.text)), notes


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise PenmarkError(
            f"The known texts make {count:,} {what}, and the limit is {limit:,}. Use fewer texts or candidates."
        )


def _check_candidates(words: dict[str, float]) -> None:
    if not words:
        raise PenmarkError(
            "No known text has an author. Put each author's files in a folder of that name, "
            "or give a table with the columns author and text."
        )
    if len(words) == 1:
        raise SingleCandidateError(
            f"There is only one candidate ({next(iter(words))}), and attribution chooses among several. "
            "Whether this one person wrote a text is a question for verification (penmark verify)."
        )
    if thin := sorted(author for author, count in words.items() if count < 2 * MIN_WORDS):
        raise PenmarkError(
            f"Each candidate needs at least {2 * MIN_WORDS} words that are theirs alone. Too few: {listed(thin)}."
        )


def _groups_per_author(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.bincount(np.unique(np.column_stack([labels, groups]), axis=0)[:, 0])


class SingleCandidateError(PenmarkError):
    """One candidate is a question for verification."""
