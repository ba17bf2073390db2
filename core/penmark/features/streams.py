"""Ways of seeing a text as a stream of symbols, and how to put an n-gram of each into words."""

from enum import StrEnum
from functools import cached_property

import numpy as np

from penmark.features.ngrams import Stream
from penmark.language.masks import masked_tokens
from penmark.language.tokens import BREAK, IDEOGRAPH, KANA, KATAKANA, MARK, NUMBER, WORD, Tokens, tokenize

_PLACEHOLDERS = {
    NUMBER: "‹number›",
    WORD: "‹word›",
    KATAKANA: "‹katakana›",
    KANA: "‹kana›",
    IDEOGRAPH: "‹kanji›",
}


class View(StrEnum):
    CHARACTERS = "characters"
    WORDS = "words"
    FRAMES = "frames"  # words and punctuation, with the masked words reduced to their kind
    ENDINGS = "endings"  # the same, but a masked word keeps its ending, a cheap stand-in for its part of speech
    SHAPES = "shapes"  # punctuation, spacing and capitals alone


FAMILIES = {
    View.CHARACTERS: "Spelling and letter sequences",
    View.WORDS: "Choice of words and phrases",
    View.FRAMES: "Sentence frames of common words",
    View.ENDINGS: "Word endings in sequence",
    View.SHAPES: "Punctuation, spacing and capitals",
}


class Streams:
    """The views of some texts, each made when first asked for. `kept_words` are the ids left unmasked."""

    def __init__(self, tokens: Tokens, kept_words: np.ndarray) -> None:
        self.tokens = tokens
        self._kept_words = kept_words
        self._made: dict[View, Stream] = {}

    def __getitem__(self, view: View) -> Stream:
        if view not in self._made:
            tokens = self.tokens
            self._made[view] = (
                Stream(tokens.chars, tokens.char_offsets)
                if view == View.CHARACTERS
                else Stream(self._symbols(view), tokens.offsets, tokens.starts, tokens.ends)
            )
        return self._made[view]

    def of_text(self, text: str) -> "Streams":
        """Another text under the same mask."""
        return Streams(tokenize([text]), self._kept_words)

    @cached_property
    def _hidden(self) -> np.ndarray:
        return masked_tokens(self.tokens, self._kept_words)

    @cached_property
    def _shapes(self) -> np.ndarray:
        return self.tokens.kinds + np.uint32(16) * self.tokens.capitalised

    def _symbols(self, view: View) -> np.ndarray:
        tokens = self.tokens
        if view == View.WORDS:
            return tokens.ids
        if view == View.SHAPES:
            spaced = np.zeros(len(tokens.ids), np.uint32)
            spaced[:-1] = tokens.starts[1:] > tokens.ends[:-1]
            spaced[tokens.offsets[1:][tokens.offsets[1:] > 0] - 1] = 0
            return np.where(tokens.kinds > MARK, self._shapes, tokens.chars[tokens.starts] << 6) * 2 + spaced
        stand_ins = self._shapes
        if view == View.ENDINGS:
            penultimate = tokens.chars[np.maximum(tokens.ends - 2, 0)] * (tokens.ends - tokens.starts > 3)
            stand_ins = np.where(stand_ins == WORD, tokens.chars[tokens.ends - 1] << 16 | penultimate, stand_ins)
        return np.where(self._hidden, stand_ins, tokens.ids + tokens.capitalised)

    def describe(self, view: View, order: int, position: int) -> str:
        """The n-gram at a position of a view, as an analyst would name it."""
        tokens = self.tokens
        if view == View.CHARACTERS:
            shown = self._text(position, position + order).replace(" ", "␣").replace("\n", "¶")
            return f"characters “{shown}”"
        if view == View.SHAPES:
            shown = self._text(tokens.starts[position], tokens.ends[position + order - 1]).replace("\n", "¶")
            return f"punctuated like “{shown}”"
        places = range(position, position + order)
        shown = "".join(
            (" " if at > position and tokens.starts[at] > tokens.ends[at - 1] else "") + self._token(view, at)
            for at in places
        )
        if "‹" in shown:
            return f"pattern “{shown}”"
        if all(tokens.kinds[at] <= MARK for at in places):
            return f"punctuation “{shown}”"
        return f"{'word' if order == 1 else 'phrase'} “{shown}”"

    def _token(self, view: View, at: int) -> str:
        kind = self.tokens.kinds[at]
        written = self._text(self.tokens.starts[at], self.tokens.ends[at])
        if kind <= MARK:
            return "¶" if kind == BREAK else written
        if view == View.WORDS:
            return written.lower()
        if not self._hidden[at]:
            return written.capitalize() if self.tokens.capitalised[at] else written.lower()
        if self.tokens.capitalised[at]:
            return "‹Word›"
        if view == View.ENDINGS and kind == WORD:
            return f"‹-{written[-2 if len(written) > 3 else -1 :]}›"
        return _PLACEHOLDERS[kind]

    def _text(self, start: int, end: int) -> str:
        return "".join(map(chr, self.tokens.chars[start:end]))
