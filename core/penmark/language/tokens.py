"""A compiled tokenizer that needs no dictionary, so it serves any script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import regex
from numba import njit

# Kinds of character and of token. KANA (hiragana) and IDEOGRAPH (with the other scripts that leave no
# space between words) make one token a character.
SPACE, BREAK, MARK, NUMBER, WORD, KATAKANA, KANA, IDEOGRAPH = range(1, 9)

_KIND_PATTERNS = [
    (BREAK, regex.compile(r"\n")),
    (SPACE, regex.compile(r"\s")),
    (NUMBER, regex.compile(r"\d")),
    (KANA, regex.compile(r"\p{Hiragana}")),
    (KATAKANA, regex.compile(r"[\p{Katakana}ー]")),
    (IDEOGRAPH, regex.compile(r"[\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")),
    (WORD, regex.compile(r"[\p{L}\p{M}]")),
    (MARK, regex.compile(r".", regex.DOTALL)),
]
_WORDS_PER_TOKEN = np.zeros(IDEOGRAPH + 1)
_WORDS_PER_TOKEN[[NUMBER, WORD, KATAKANA]] = 1
_WORDS_PER_TOKEN[[KANA, IDEOGRAPH]] = 0.5

# Filled as characters are met: classifying all of Unicode would slow every start.
_kinds = np.zeros(0x110000, np.uint8)
_folded = np.zeros(0x110000, np.uint32)


@dataclass(frozen=True)
class Tokens:
    """The characters and tokens of several texts, end to end.

    Text `i` has the characters `char_offsets[i]:char_offsets[i + 1]` and the tokens
    `offsets[i]:offsets[i + 1]`. `starts` and `ends` index `chars`; `ids` hash the lower-cased token.
    """

    chars: np.ndarray
    char_offsets: np.ndarray
    ids: np.ndarray
    kinds: np.ndarray
    capitalised: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    offsets: np.ndarray

    @cached_property
    def words_before(self) -> np.ndarray:
        """Running word count at each token, and at the end. Two unspaced characters count as a word."""
        return np.concatenate([[0.0], np.cumsum(_WORDS_PER_TOKEN[self.kinds])])

    @cached_property
    def word_counts(self) -> np.ndarray:
        return np.diff(self.words_before[self.offsets])

    def recut(self, lengths: Sequence[int]) -> "Tokens":
        """The same characters as texts of other lengths. No cut may fall inside a token."""
        char_offsets = np.cumsum([0, *lengths])
        return replace(
            self, char_offsets=char_offsets, offsets=np.searchsorted(self.starts, char_offsets.astype(np.int32))
        )


def tokenize(texts: Sequence[str]) -> Tokens:
    chars = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
    char_offsets = np.cumsum([0, *map(len, texts)])
    for code in _unclassified(chars, _kinds):
        char = chr(code)
        _folded[code] = ord("'" if char == "’" else char.lower()[0])
        _kinds[code] = next(kind for kind, pattern in _KIND_PATTERNS if pattern.match(char))
    return Tokens(chars, char_offsets, *_scan(chars, char_offsets, _kinds, _folded))


def word_ids(words: Iterable[str]) -> np.ndarray:
    """The sorted token ids of a word list."""
    return np.unique(tokenize(list(words)).ids)


def count_words(text: str) -> int:
    return int(tokenize([text]).word_counts[0])


@njit(cache=True, nogil=True)
def _unclassified(chars: np.ndarray, kinds: np.ndarray) -> list[np.int64]:
    found = {np.int64(0)}
    for code in chars:
        if kinds[code] == 0:
            found.add(np.int64(code))
    return list(found)


@njit(cache=True, nogil=True)
def _scan(
    chars: np.ndarray, char_offsets: np.ndarray, kind_of: np.ndarray, folded: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    ids = np.empty(len(chars), np.uint32)
    kinds = np.empty(len(chars), np.uint8)
    capitalised = np.empty(len(chars), np.bool_)
    starts = np.empty(len(chars), np.int32)
    ends = np.empty(len(chars), np.int32)
    offsets = np.zeros(len(char_offsets), np.int64)
    count = 0
    for text in range(len(char_offsets) - 1):
        at, stop = char_offsets[text], char_offsets[text + 1]
        while at < stop:
            kind = kind_of[chars[at]]
            start = at
            at += 1
            if kind == SPACE:
                continue
            digest = np.uint64(folded[chars[start]]) * np.uint64(0x9E3779B97F4A7C15)
            while NUMBER <= kind <= KATAKANA and at < stop:
                if kind_of[chars[at]] != kind and not (
                    kind == WORD and folded[chars[at]] == 39 and at + 1 < stop and kind_of[chars[at + 1]] == WORD
                ):  # 39 is the apostrophe, which stays inside "don't"
                    break
                digest ^= (digest >> np.uint64(29)) + np.uint64(folded[chars[at]])
                digest *= np.uint64(0x9E3779B97F4A7C15)
                at += 1
            ids[count] = digest >> np.uint64(32)
            kinds[count] = kind
            capitalised[count] = kind == WORD and folded[chars[start]] != chars[start]
            starts[count], ends[count] = start, at
            count += 1
        offsets[text + 1] = count
    return ids[:count], kinds[:count], capitalised[:count], starts[:count], ends[:count], offsets
