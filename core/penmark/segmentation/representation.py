"""A document's segments as vectors of several kinds."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack

from penmark.features.encoder import StyleEncoder, unit_rows
from penmark.features.ngrams import Stream, Vocabulary, learn_ngrams
from penmark.features.space import vectorize
from penmark.features.streams import View
from penmark.features.topics import load_topics
from penmark.language.spans import run_on
from penmark.language.tokens import IDEOGRAPH, KATAKANA, WORD, Tokens
from penmark.parallel import thread_map
from penmark.segmentation.habits import Habits, count_habits
from penmark.verification.measures import POOLS

KINDS = {
    "style": "Learned style",
    "topic": "Subject matter",
    "letters": "Spelling and letter sequences",
    "vocabulary": "Words in common",
    "names": "Names and rare words in common",
    "grammar": "Grammar patterns",
    "punctuation": "Punctuation patterns",
}
_COMMON_WORDS = 120
# Japanese words are short runs of characters.
_JAPANESE_VOCABULARY = (View.CHARACTERS, 2)


@dataclass(frozen=True)
class Representation:
    """`vectors` has a unit row for each segment, by kind."""

    vectors: dict[str, np.ndarray | csr_array]
    words: np.ndarray
    habits: Habits
    japanese: bool

    def __len__(self) -> int:
        return len(self.words)

    def gram(self, kind: str, rows: slice) -> np.ndarray:
        vectors = self.vectors[kind][rows]
        products = vectors @ vectors.T
        return (products if isinstance(products, np.ndarray) else products.toarray()).astype(float)


def represent(segments: Sequence[str], language: str, encoder: StyleEncoder, models: Path) -> Representation:
    streams = encoder.streams([run_on(segment)[0] for segment in segments])
    pools: dict[str, list[csr_array]] = {}
    for block, opened in zip(
        encoder.blocks, thread_map(lambda block: block.opened(streams)[2], encoder.blocks), strict=True
    ):
        is_words = language == "ja" and (block.view, block.vocabulary.order) == _JAPANESE_VOCABULARY
        pools.setdefault("vocabulary" if is_words else POOLS[block.view], []).append(opened)
    vectors = {kind: hstack(parts, format="csr") / np.float32(np.sqrt(len(parts))) for kind, parts in pools.items()}
    vectors["style"] = unit_rows(encoder.project(vectorize(encoder.blocks, streams))[0])
    tokens = streams.tokens
    if language == "en":
        topics = load_topics(models)
        vectors |= {"topic": topics.embed(tokens), "names": _rare_words(tokens, topics.vocabulary)}
    else:
        vectors |= {"topic": _kanji(tokens, 1), "names": _kanji(tokens, 2)}
    return Representation(vectors, tokens.word_counts, count_habits(tokens), language == "ja")


def _rare_words(tokens: Tokens, by_spread: Vocabulary) -> csr_array:
    """Which words a segment uses, each weighing as its log rank. Names weigh as the rarest, and a half more."""
    kept = np.flatnonzero(tokens.kinds == WORD)
    stream = Stream(tokens.ids[kept], np.searchsorted(kept, tokens.offsets))
    vocabulary, counts = learn_ngrams(stream, 1)
    ranks = by_spread.columns_of(vocabulary)
    weights = np.log(np.maximum(np.where(ranks < 0, len(by_spread), ranks) / _COMMON_WORDS, 1))
    columns = vocabulary.locate(stream)
    always_capital = np.bincount(columns, ~tokens.capitalised[kept], len(vocabulary)) == 0
    weights[always_capital & (weights > 0)] = 1.5 * np.log(len(by_spread) / _COMMON_WORDS)
    counts.data = weights[counts.indices].astype(np.float32)
    return _unit(counts)


def _kanji(tokens: Tokens, order: int) -> csr_array:
    """Japanese writes its subject in kanji and katakana."""
    kept = np.flatnonzero(np.isin(tokens.kinds, (IDEOGRAPH, KATAKANA)))
    return _unit(learn_ngrams(Stream(tokens.ids[kept], np.searchsorted(kept, tokens.offsets)), order)[1].sqrt())


def _unit(rows: csr_array) -> csr_array:
    rows.data /= np.repeat(np.sqrt((rows * rows).sum(axis=1) + 1e-9), np.diff(rows.indptr))
    return rows
