"""Surface habits that an analyst can check by eye, counted in each segment."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from penmark.language.english import FUNCTION_WORDS
from penmark.language.tokens import IDEOGRAPH, KANA, KATAKANA, MARK, NUMBER, WORD, Tokens, word_ids

_MARKS = {
    "commas": ",、，",
    "exclamation marks": "!！",
    "question marks": "?？",
    "colons and semicolons": ":;",
    "brackets": "(（[",
    "dashes and hyphens": "-–—―",
    "quotation marks": '"“「『',
    "symbols such as & / * %": "&/*%$#@+=<>_~",
}
_WORD_LISTS = {
    "“I”, “me” and “my”": "i me my i'm i've i'd i'll im 私 僕 俺 余",
    "“you”": "you your you're u ur",
    "“he” and “she”": "he she his her him 彼",
    "“the” and “of”": "the of の",
}
# Each is a count, and what it is a share of.
RATES = {
    **{
        f"{name} per word": (name, "words")
        for name in (*_MARKS, *_WORD_LISTS, "numbers", "grammar words", "capitalised words")
    },
    "characters per word": ("characters", "words"),
    "words per sentence": ("words", "sentences"),
    "apostrophes per word": ("apostrophes", "words"),
    "ellipses per word": ("ellipses", "words"),
    "share of apostrophes that are curly": ("curly apostrophes", "apostrophes"),
    "share of quotation marks that are curly": ("curly quotes", "quotation marks"),
    "share of “I” in lower case": ("lower-case i", "i"),
    "share of sentences begun in lower case": ("lower-case starts", "starts"),
    "share of letters in capitals": ("capitals", "characters"),
    "share of characters in kanji": ("kanji", "characters"),
    "share of characters in katakana": ("katakana", "characters"),
    "old kana per word": ("old kana", "words"),
}
EDGE_WORDS = (
    *("i", "the", "it", "it's", "they", "this", "that", "that's", "and", "but", "so", "if", "he", "she", "you", "we"),
    *("also", "then", "or", "not", "no", "yes", "yeah", "well", "oh", "what", "why", "how", "i'm", "there", "in"),
    *("as", "a", "which", "however", "now", "edit", "lol", "my", "because", ".", "!", "?", '"', "“", "”", ")", "("),
    *(":", ",", "…", "*", "-", ">", "「", "」", "。", "そ", "し", "こ"),
)


@dataclass(frozen=True)
class Habits:
    """`above` and `below` have a row for each segment and a column for each of `RATES`.

    `openings` and `closings` give each segment's first and last token, as a place in `EDGE_WORDS` or a kind.
    """

    above: np.ndarray
    below: np.ndarray
    openings: np.ndarray
    closings: np.ndarray

    def rates(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """For runs of segments. NaN where the run gave no occasion for the habit."""
        above, below = self._running
        total = below[ends] - below[starts]
        return np.divide(above[ends] - above[starts], total, out=np.full(total.shape, np.nan), where=total > 0)

    @cached_property
    def _running(self) -> list[np.ndarray]:
        return [np.vstack([np.zeros(len(RATES)), part.cumsum(axis=0)]) for part in (self.above, self.below)]


def count_habits(tokens: Tokens) -> Habits:
    chars, size = tokens.chars, len(tokens.word_counts)
    token_owner = np.repeat(np.arange(size), np.diff(tokens.offsets))
    char_owner = np.repeat(np.arange(size), np.diff(tokens.char_offsets))

    def tokens_where(mask: np.ndarray) -> np.ndarray:
        return np.bincount(token_owner[mask], minlength=size)

    def chars_among(wanted: str) -> np.ndarray:
        return np.bincount(char_owner[np.logical_or.reduce([chars == ord(one) for one in wanted])], minlength=size)

    is_word, is_i = tokens.kinds == WORD, tokens.ids == _ids("i")[0]
    is_stop, is_dot = _among(tokens.ids, ". ! ? 。 ． ！ ？"), tokens.ids == _ids(".")[0]
    opens = np.r_[True, is_stop[:-1] | (np.diff(token_owner) > 0)][: len(is_word)] & is_word
    counts = {
        **{name: chars_among(marks) for name, marks in _MARKS.items()},
        **{name: tokens_where(_among(tokens.ids, words)) for name, words in _WORD_LISTS.items()},
        "words": tokens.word_counts,
        "characters": np.bincount(token_owner, (tokens.ends - tokens.starts) * (tokens.kinds > MARK), size),
        "sentences": np.maximum(tokens_where(is_stop & ~np.roll(is_stop, 1)), 1),
        "numbers": tokens_where(tokens.kinds == NUMBER),
        "grammar words": tokens_where(_among(tokens.ids, _FUNCTION_WORDS)) + tokens_where(tokens.kinds == KANA) / 2,
        "capitalised words": tokens_where(tokens.capitalised & ~opens),
        "apostrophes": chars_among("'’"),
        "ellipses": chars_among("…") + tokens_where(is_dot & np.roll(is_dot, 1)) / 2,
        "curly apostrophes": chars_among("’"),
        "curly quotes": chars_among("“"),
        "i": tokens_where(is_i),
        "lower-case i": tokens_where(is_i & ~tokens.capitalised),
        "starts": tokens_where(opens),
        "lower-case starts": tokens_where(opens & ~tokens.capitalised),
        "capitals": np.bincount(char_owner[(chars >= ord("A")) & (chars <= ord("Z"))], minlength=size),
        "kanji": tokens_where(tokens.kinds == IDEOGRAPH),
        "katakana": np.bincount(token_owner, (tokens.ends - tokens.starts) * (tokens.kinds == KATAKANA), size),
        "old kana": chars_among("ゐゑふゝゞ"),
    }
    above, below = (np.column_stack([counts[pair[side]] for pair in RATES.values()]) for side in (0, 1))
    codes = np.where(tokens.capitalised, 0, tokens.kinds).astype(int)
    listed = _ids(" ".join(EDGE_WORDS))
    places = np.minimum(np.searchsorted(listed, tokens.ids), len(listed) - 1)
    codes = np.append(np.where(listed[places] == tokens.ids, 10 + places, codes), 1)
    filled = np.diff(tokens.offsets) > 0
    return Habits(
        above,
        below,
        codes[np.where(filled, tokens.offsets[:-1], -1)],
        codes[np.where(filled, tokens.offsets[1:] - 1, -1)],
    )


_FUNCTION_WORDS = " ".join(sorted(FUNCTION_WORDS))


@cache
def _ids(words: str) -> np.ndarray:
    return word_ids(words.split())


def _among(ids: np.ndarray, words: str) -> np.ndarray:
    listed = _ids(words)
    return listed[np.minimum(np.searchsorted(listed, ids), len(listed) - 1)] == ids
