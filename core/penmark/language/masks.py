"""Which words a mask lets through. Punctuation and hiragana always pass."""

import numpy as np
from numba import njit

from penmark.language.english import FUNCTION_WORDS
from penmark.language.tokens import KANA, MARK, WORD, Tokens, word_ids

_GRAMMAR_WORDS_ASSUMED = 120


def commonest_words(tokens: Tokens, count: int, kinds: tuple[int, ...] | None = None) -> np.ndarray:
    """Sorted ids of the tokens that occur in most texts; frequency breaks ties."""
    codes, count_of_words = _factorize(tokens.ids)
    spread, first = _spread(codes, tokens.offsets, count_of_words)
    ids = tokens.ids[first]
    if kinds is not None:
        spread[~np.isin(tokens.kinds[first], kinds)] = 0
    best = np.argsort(-spread, kind="stable")[:count]
    return np.sort(ids[best[spread[best] > 0]])


def grammar_words(tokens: Tokens, language: str) -> np.ndarray:
    """Sorted ids of the words that say nothing of the topic.

    English has a list, and Japanese writes its grammar in hiragana. Elsewhere the commonest words stand in.
    """
    if language == "en":
        return word_ids(FUNCTION_WORDS)
    if language == "ja":
        return word_ids([])
    return commonest_words(tokens, _GRAMMAR_WORDS_ASSUMED, (WORD,) if language != "zh" else None)


def masked_tokens(tokens: Tokens, kept_words: np.ndarray) -> np.ndarray:
    """True at each token that the mask hides."""
    return _hide(tokens.ids, tokens.kinds, kept_words)


@njit(cache=True, nogil=True)
def _hide(ids: np.ndarray, kinds: np.ndarray, kept_words: np.ndarray) -> np.ndarray:
    # Most words are turned away by their low bits, before any search.
    possible = np.zeros(1 << 16, np.uint32)
    for word in kept_words:
        possible[word & 0xFFFF] = 1 if possible[word & 0xFFFF] else word
    hidden = np.empty(len(ids), np.bool_)
    for at in range(len(ids)):
        entry = possible[ids[at] & 0xFFFF]
        kept = (kept_words == ids[at]).any() if entry == 1 else entry == ids[at]
        hidden[at] = (kinds[at] > MARK) & (kinds[at] != KANA) & (not kept)
    return hidden


@njit(cache=True, nogil=True)
def _factorize(ids: np.ndarray) -> tuple[np.ndarray, int]:
    """A number for each word, in order of first use, and how many there are. pandas has this, but loads slowly."""
    codes, numbers = np.empty(len(ids), np.int32), {word: 0 for word in ids[:1]}  # noqa: C420  (numba has no fromkeys)
    for at in range(len(ids)):
        codes[at] = code = numbers.get(ids[at], len(numbers))
        if code == len(numbers):
            numbers[ids[at]] = code
    return codes, len(numbers)


@njit(cache=True, nogil=True)
def _spread(codes: np.ndarray, offsets: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """For each word: the number of texts that use it plus its share of all tokens, and a place it stands."""
    spread = np.zeros(size)
    last_seen = np.full(size, -1)
    share = 1 / (len(codes) + 1)
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1]):
            spread[codes[at]] += share + (last_seen[codes[at]] < offsets[text])
            last_seen[codes[at]] = at
    return spread, last_seen
