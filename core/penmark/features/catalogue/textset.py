"""Measuring texts, with one tagging pass for all that is asked of them."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import regex

from penmark.errors import PenmarkError
from penmark.features.catalogue.excerpt import Excerpt, Token
from penmark.features.catalogue.feature import Feature, Level
from penmark.features.catalogue.listing import feature_names, look_up
from penmark.features.catalogue.preprocessing import remove_technical
from penmark.language.spans import sentence_spans
from penmark.language.tagging import english_pipeline

# The tagger's memory grows with the length of what it is given at once.
LONGEST_SENTENCE = 100_000
# `sentence_spans` never cuts before lower case, and beginning a sentence so is one of the habits measured.
_LOWER_CASE_START = regex.compile(r"(?<=\w\w(?<!\b(?:etc|vs|cf|viz|al|approx))(?:\.|[!?]{1,9})) +(?=\p{Ll})")


class TextSet:
    """English texts, cleaned and cut into sentences. They are tagged when a feature first needs it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.documents = [_document(remove_technical(text)) for text in texts]
        self._tagged = False

    def by_document(self, names: Sequence[str] | None = None) -> np.ndarray:
        """Shape (texts, features); every feature by default."""
        return _measure(self.documents, self._ready(names, Level.DOCUMENT))

    def by_sentence(self, names: Sequence[str] | None = None) -> list[np.ndarray]:
        """For each text, shape (sentences, features); every sentence-level feature by default."""
        features = self._ready(names, Level.SENTENCE)
        return [_measure(document.sentences, features) for document in self.documents]

    def tokens(self) -> list[Sequence[Token]]:
        """The tags and lemmas of each text, with its contractions spelt out."""
        if not self._tagged:
            _tag([sentence for document in self.documents for sentence in document.sentences])
            for document in self.documents:
                document.tokens = list(chain.from_iterable(sentence.tokens for sentence in document.sentences))
            self._tagged = True
        return [document.tokens for document in self.documents]

    def _ready(self, names: Sequence[str] | None, level: Level) -> list[Feature]:
        features = look_up(feature_names(level) if names is None else names, level)
        if any(feature.tagged for feature in features):
            self.tokens()
        return features


def _document(text: str) -> Excerpt:
    sentences = [
        part.strip() for start, end in sentence_spans(text) for part in _LOWER_CASE_START.split(text[start:end])
    ]
    if max(map(len, sentences), default=0) > LONGEST_SENTENCE:
        raise PenmarkError(f"a sentence is over the limit of {LONGEST_SENTENCE:,} characters")
    return Excerpt(text, [Excerpt(sentence) for sentence in sentences if sentence])


def _tag(sentences: Sequence[Excerpt]) -> None:
    texts = (" ".join(sentence.expansion[0].encode("utf-8", "replace").decode().split()) for sentence in sentences)
    tagged = english_pipeline().pipe(texts, disable=["parser", "ner"], batch_size=64)
    for sentence, words in zip(sentences, tagged, strict=True):
        sentence.tokens = [
            Token(word.tag_, word.pos_, word.lemma_.lower(), word.is_alpha and not word.is_stop) for word in words
        ]


def _measure(excerpts: Sequence[Excerpt], features: Sequence[Feature]) -> np.ndarray:
    values = [[feature.measure(excerpt) for feature in features] for excerpt in excerpts]
    return np.array(values, float).reshape(len(excerpts), len(features))
