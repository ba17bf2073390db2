"""Wording that texts share: a run of twelve words, whatever its case and punctuation, is taken as copied."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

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
        self._sizes = np.diff(runs.indptr)
        self._holders = csr_array((np.ones(runs.nnz, bool), runs.indices, runs.indptr), shape=runs.shape).T.tocsr()

    def groups(self, sources: np.ndarray) -> np.ndarray:
        """A number from 0 for each stored text, the same for all that a chain of near-duplicates joins.

        Neighbours that have the same value in `sources` are joined too.
        """
        shared = self._holders[np.flatnonzero(np.diff(self._holders.indptr) > 1)]
        # The runs of one passage have the same holders, and are counted together: a footer may be in every text.
        firsts = np.flatnonzero(_differs_from_previous(shared.indptr, shared.indices))
        passages, weights = shared[firsts], np.diff(firsts, append=shared.shape[0])
        held = passages.T.tocsr()
        parents = _join(held.indptr, held.indices, passages.indptr, passages.indices, weights, self._sizes)
        return np.unique(_roots(parents, sources), return_inverse=True)[1]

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


@njit(cache=True, nogil=True)
def _roots(parents: np.ndarray, sources: np.ndarray) -> np.ndarray:
    for text in range(1, len(parents)):
        if sources[text] == sources[text - 1]:
            _unite(parents, text - 1, text)
    for text in range(len(parents)):
        parents[text] = _root(parents, text)
    return parents


@njit(cache=True, nogil=True)
def _root(parents: np.ndarray, text: int) -> int:
    while parents[text] != text:
        parents[text] = parents[parents[text]]
        text = parents[text]
    return text


@njit(cache=True, nogil=True)
def _unite(parents: np.ndarray, one: int, other: int) -> None:
    one, other = _root(parents, one), _root(parents, other)
    parents[max(one, other)] = min(one, other)


@njit(cache=True, nogil=True)
def _differs_from_previous(indptr: np.ndarray, indices: np.ndarray) -> np.ndarray:
    differs = np.ones(len(indptr) - 1, np.bool_)
    for row in range(1, len(differs)):
        differs[row] = not np.array_equal(
            indices[indptr[row - 1] : indptr[row]], indices[indptr[row] : indptr[row + 1]]
        )
    return differs


@njit(cache=True, nogil=True)
def _join(
    held_bounds: np.ndarray,
    held: np.ndarray,
    holder_bounds: np.ndarray,
    holders: np.ndarray,
    weights: np.ndarray,
    sizes: np.ndarray,
) -> np.ndarray:
    """Unites each text with its earlier near-duplicates, without ever listing the pairs."""
    parents, runs = np.arange(len(sizes)), np.zeros(len(sizes), np.int64)
    met = np.empty(len(sizes), np.int64)
    for text in range(len(sizes)):
        count = 0
        for passage in held[held_bounds[text] : held_bounds[text + 1]]:
            for other in holders[holder_bounds[passage] : holder_bounds[passage + 1]]:
                if other >= text:
                    break
                met[count] = other
                count += runs[other] == 0
                runs[other] += weights[passage]
        for other in met[:count]:
            if runs[other] >= NEAR_DUPLICATE_SHARE * min(sizes[text], sizes[other]):
                _unite(parents, text, other)
            runs[other] = 0
    return parents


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
