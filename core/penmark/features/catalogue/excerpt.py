"""A document or a sentence, in each of the forms that features read. A form is worked out when first asked for."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import regex

from penmark.features.catalogue.preprocessing import expand_contractions

_WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:['’]\p{L}+)*")


class Token(NamedTuple):
    """`tag` is from the Penn Treebank's set and `pos` from the universal one."""

    tag: str
    pos: str
    lemma: str
    is_content: bool


class Excerpt:
    """`written` is the text as its author left it, less addresses and version strings."""

    def __init__(self, written: str, sentences: Sequence["Excerpt"] | None = None) -> None:
        self.written = written
        self._sentences = sentences
        self.tokens: Sequence[Token] = ()

    @property
    def sentences(self) -> Sequence["Excerpt"]:
        return (self,) if self._sentences is None else self._sentences

    @cached_property
    def expansion(self) -> tuple[str, int]:
        return expand_contractions(self.written)

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self.written)

    @cached_property
    def word_counts(self) -> Counter[str]:
        """Lower-cased, with contractions spelt out."""
        return Counter(_WORD.findall(self.expansion[0].lower()))

    @cached_property
    def tag_counts(self) -> Counter[str]:
        return Counter(token.tag for token in self.tokens)

    @cached_property
    def lemmas(self) -> list[str]:
        """Lower-cased, without stop words, numbers and punctuation."""
        return [token.lemma for token in self.tokens if token.is_content]

    @cached_property
    def lemma_counts(self) -> Counter[str]:
        return Counter(self.lemmas)

    def lemma_ngrams(self, size: int) -> Counter[tuple[str, ...]]:
        return Counter(zip(*(self.lemmas[shift:] for shift in range(size)), strict=False))

    def character_ngrams(self, size: int) -> list[str]:
        folded = " ".join(self.written.lower().split())
        return [folded[at : at + size] for at in range(len(folded) - size + 1)]
