"""Compiled n-gram counting over any stream of symbols: characters, words or masks."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Stream:
    """Several texts as symbols, end to end. Text `i` is `symbols[offsets[i]:offsets[i + 1]]`.

    `starts` and `ends` give each symbol's characters in the joined texts; None means one each.
    """

    symbols: np.ndarray
    offsets: np.ndarray
    starts: np.ndarray | None = None
    ends: np.ndarray | None = None

    def spans(self, positions: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
        """The character spans of the n-grams that begin at `positions`."""
        if self.starts is None or self.ends is None:
            return positions, positions + order
        return self.starts[positions], self.ends[positions + order - 1]


class Vocabulary:
    """The n-grams of one order that have a column, each known by a 64-bit hash.

    Hashes hold no text. An n-gram is recovered by finding it in a text with `locate`.
    """

    def __init__(self, order: int, keys: np.ndarray) -> None:
        self.order = order
        self.keys = keys
        self._table = _build_table(keys)

    def __len__(self) -> int:
        return len(self.keys)

    def locate(self, stream: Stream) -> np.ndarray:
        """The column of the n-gram that begins at each symbol, or -1."""
        return _locate(stream.symbols, stream.offsets, self.order, self._table, self.keys)

    def columns_of(self, other: "Vocabulary") -> np.ndarray:
        """The column here of each n-gram of another vocabulary, or -1."""
        return _look_up(other.keys, self._table, self.keys)

    def count(self, stream: Stream) -> csr_array:
        """Counts, of shape (texts, n-grams). Unknown n-grams are passed over."""
        return _as_matrix(*_tally(self.locate(stream), stream.offsets, len(self)), len(self))


def learn_ngrams(stream: Stream, order: int, min_texts: int = 1) -> tuple[Vocabulary, csr_array]:
    """The n-grams that occur in at least `min_texts` texts, in order of first use, and their counts."""
    columns, keys = _enumerate(stream.symbols, stream.offsets, order)
    counts, indices, indptr = _tally(columns, stream.offsets, len(keys))
    if min_texts > 1:
        kept, used = _prune(counts, indices, indptr, len(keys), min_texts)
        keys, counts, indices = keys[kept], counts[:used], indices[:used]
    return Vocabulary(order, keys), _as_matrix(counts, indices, indptr, len(keys))


def _as_matrix(counts: np.ndarray, indices: np.ndarray, indptr: np.ndarray, width: int) -> csr_array:
    return csr_array((counts, indices, indptr), shape=(len(indptr) - 1, width))


@njit(cache=True, nogil=True)
def _hash_text(symbols: np.ndarray, order: int, hashes: np.ndarray) -> int:
    """Fills `hashes` for one text and returns how many n-grams it has. Each pass vectorises."""
    total = max(len(symbols) - order + 1, 0)
    hashes[:total] = 1
    for step in range(order):
        shifted = symbols[step:]
        for at in range(total):
            digest = hashes[at]
            hashes[at] = ((digest ^ (digest >> np.uint64(29))) + np.uint64(shifted[at])) * _MIX | np.uint64(1)
    return total


@njit(cache=True, nogil=True, inline="always")
def _slot(table: np.ndarray, keys: np.ndarray, key: np.uint64) -> np.uint64:
    """Where `key` is in the open-addressed table, or the empty slot where it would go."""
    wrap = np.uint64(len(table) - 1)
    slot = (key >> np.uint64(32)) & wrap
    while table[slot] >= 0 and keys[np.uint32(table[slot])] != key:
        slot = (slot + np.uint64(1)) & wrap
    return slot


@njit(cache=True, nogil=True)
def _build_table(keys: np.ndarray, room: int = 0) -> np.ndarray:
    size = 1024
    while size < 4 * (len(keys) + room):
        size *= 2
    table = np.full(size, -1, np.int32)
    for column in range(len(keys)):
        table[_slot(table, keys, keys[column])] = column
    return table


@njit(cache=True, nogil=True)
def _longest(offsets: np.ndarray) -> int:
    return np.diff(offsets).max() if len(offsets) > 1 else 0


@njit(cache=True, nogil=True)
def _enumerate(symbols: np.ndarray, offsets: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
    columns = np.full(len(symbols), -1, np.int32)
    keys = np.empty(len(symbols), np.uint64)
    hashes = np.empty(_longest(offsets), np.uint64)
    table = _build_table(keys[:0], 0)
    known = 0
    for text in range(len(offsets) - 1):
        total = _hash_text(symbols[offsets[text] : offsets[text + 1]], order, hashes)
        if 2 * (known + total) > len(table):
            table = _build_table(keys[:known], total)
        known = _insert(hashes[:total], table, keys, known, columns[offsets[text] :])
    return columns, keys[:known].copy()


@njit(cache=True, nogil=True)
def _insert(hashes: np.ndarray, table: np.ndarray, keys: np.ndarray, known: int, columns: np.ndarray) -> int:
    for at in range(len(hashes)):
        slot = _slot(table, keys, hashes[at])
        if table[slot] < 0:
            table[slot] = known
            keys[known] = hashes[at]
            known += 1
        columns[at] = table[slot]
    return known


@njit(cache=True, nogil=True)
def _look_up(wanted: np.ndarray, table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    columns = np.empty(len(wanted), np.int32)
    for at in range(len(wanted)):
        columns[at] = table[_slot(table, keys, wanted[at])]
    return columns


@njit(cache=True, nogil=True)
def _locate(symbols: np.ndarray, offsets: np.ndarray, order: int, table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    columns = np.full(len(symbols), -1, np.int32)
    hashes = np.empty(_longest(offsets), np.uint64)
    for text in range(len(offsets) - 1):
        found = columns[offsets[text] :]
        for at in range(_hash_text(symbols[offsets[text] : offsets[text + 1]], order, hashes)):
            found[at] = table[_slot(table, keys, hashes[at])]
    return columns


@njit(cache=True, nogil=True)
def _tally(columns: np.ndarray, offsets: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    counts = np.empty(len(columns), np.float32)
    indices = np.empty(len(columns) + 1, np.int32)
    indptr = np.zeros(len(offsets), np.int32)
    running = np.zeros(width + 1, np.int32)  # slot 0 takes the unknown n-grams
    used = 0
    for text in range(len(offsets) - 1):
        running[0] = 1
        for column in columns[offsets[text] : offsets[text + 1]]:
            # No branch here: whether an n-gram is new to its text cannot be predicted.
            slot = np.uint32(column + 1)
            indices[np.uint64(used)] = column
            used += running[slot] == 0
            running[slot] += 1
        for entry in range(indptr[text], used):
            slot = np.uint32(indices[entry] + 1)
            counts[entry] = running[slot]
            running[slot] = 0
        indptr[text + 1] = used
    return counts[:used], indices[:used], indptr


@njit(cache=True, nogil=True)
def _prune(
    counts: np.ndarray, indices: np.ndarray, indptr: np.ndarray, width: int, min_texts: int
) -> tuple[np.ndarray, int]:
    """Drops rare columns in place. Returns which columns stay, and how many entries."""
    texts = np.zeros(width, np.int32)
    for column in indices:
        texts[np.uint32(column)] += 1
    kept = texts >= min_texts
    renumbered = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
    used = start = 0
    for text in range(len(indptr) - 1):
        for entry in range(start, indptr[text + 1]):
            column = renumbered[np.uint32(indices[entry])]
            indices[used], counts[used] = column, counts[entry]
            used += column >= 0
        start, indptr[text + 1] = indptr[text + 1], used
    return kept, used
