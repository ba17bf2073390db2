"""Wording that texts share: a run of twelve words, whatever its case and punctuation, is taken as copied."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from penmark.features.ngrams import Stream, learn_ngrams
from penmark.language.spans import Span
from penmark.language.tokens import KANA, MARK, Tokens, tokenize

RUN_WORDS = 12
# Texts count as near-duplicates when this share of the runs of the shorter is in the other.
NEAR_DUPLICATE_SHARE = 0.1


class OverlapIndex:
    """The runs of words in some stored texts."""

    def __init__(self, tokens: Tokens) -> None:
        self._order = _run_length(tokens)
        self._vocabulary, runs = learn_ngrams(_words(tokens), self._order)
        runs.data[:] = 1
        self._runs = runs
        self._holders = runs.T.tocsr()

    def near_duplicates(self) -> csr_array:
        """A square matrix that is true for each pair of stored texts that are near-duplicates."""
        shared = (self._runs @ self._holders).tocoo()
        sizes = np.diff(self._runs.indptr)
        close = shared.data >= NEAR_DUPLICATE_SHARE * np.minimum(sizes[shared.row], sizes[shared.col])
        return csr_array((close[close], (shared.row[close], shared.col[close])), shape=shared.shape)

    def search(self, tokens: Tokens) -> list["Overlap"]:
        """What each of the texts shares with the stored ones."""
        stream = _words(tokens)
        columns = self._vocabulary.locate(stream)
        hits = np.flatnonzero(columns >= 0)
        starts, ends = stream.spans(hits, self._order)
        bounds = np.searchsorted(hits, stream.offsets)
        return [
            Overlap(
                starts[first:last] - origin,
                ends[first:last] - origin,
                self._holders[columns[hits[first:last]]],
            )
            if last > first
            else NO_OVERLAP
            for first, last, origin in zip(bounds, bounds[1:], tokens.char_offsets, strict=False)
        ]


class Overlap:
    """The runs that one text shares: their character spans, and which stored texts hold each."""

    def __init__(self, starts: np.ndarray, ends: np.ndarray, holders: csr_array) -> None:
        self._starts, self._ends = starts, ends
        self._runs = np.repeat(np.arange(len(starts)), np.diff(holders.indptr))
        self._holders = holders.indices
        self.sources = np.unique(holders.indices)

    def spans(self, sources: np.ndarray) -> list[Span]:
        """The passages shared with any of the given stored texts."""
        if not len(sources):
            return []
        runs = np.unique(self._runs[np.isin(self._holders, sources)])
        return _merged(self._starts[runs], self._ends[runs])


NO_OVERLAP = Overlap(np.empty(0, int), np.empty(0, int), csr_array((0, 1)))


def shared_spans(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The passages of each of two texts that the other has too."""
    tokens = tokenize([first, second])
    stream, order = _words(tokens), _run_length(tokens)
    vocabulary, counts = learn_ngrams(stream, order, min_texts=2)
    if not counts.nnz:
        return [], []
    starts, ends = stream.spans(np.flatnonzero(vocabulary.locate(stream) >= 0), order)
    later = starts >= len(first)
    return _merged(starts[~later], ends[~later]), _merged(starts[later] - len(first), ends[later] - len(first))


def linked_groups(links: csr_array) -> np.ndarray:
    """A group number for each text, the same for all that a chain of links joins."""
    return connected_components(links, directed=False)[1]


def _run_length(tokens: Tokens) -> int:
    unspaced = np.count_nonzero(tokens.kinds >= KANA) > len(tokens.kinds) / 2
    return 2 * RUN_WORDS if unspaced else RUN_WORDS


def _merged(starts: np.ndarray, ends: np.ndarray) -> list[Span]:
    if not len(starts):
        return []
    gaps = starts[1:] > ends[:-1]
    return list(zip(starts[np.r_[True, gaps]].tolist(), ends[np.r_[gaps, True]].tolist(), strict=True))


def _words(tokens: Tokens) -> Stream:
    kept = np.flatnonzero(tokens.kinds > MARK)
    return Stream(tokens.ids[kept], np.searchsorted(kept, tokens.offsets), tokens.starts[kept], tokens.ends[kept])
