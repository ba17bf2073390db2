"""The words that the LSTM and the CNN know, and texts as rows of their numbers."""

from dataclasses import dataclass

import numpy as np

from penmark.attribution.dfse.texts import Texts
from penmark.features.ngrams import Vocabulary, learn_ngrams

PADDING, UNKNOWN, FIRST_WORD = range(3)
MOST_WORDS = 30_000


@dataclass(frozen=True)
class Sequences:
    """`words` is (texts, longest), filled with `PADDING` past each text's length."""

    words: np.ndarray
    lengths: np.ndarray

    def windows(self, rows: np.ndarray, size: int, positions: np.ndarray) -> "Sequences":
        """Up to `size` words of each row, from its start (position 0) to its end (1)."""
        lengths = np.minimum(self.lengths[rows], size)
        starts = ((self.lengths[rows] - lengths) * positions).round().astype(int)
        return Sequences(self.words[rows[:, None], starts[:, None] + np.arange(lengths.max())], lengths)


@dataclass(frozen=True)
class Lexicon:
    """`length` is how many tokens of a text are read."""

    vocabulary: Vocabulary
    length: int

    def __len__(self) -> int:
        return FIRST_WORD + len(self.vocabulary)

    def numbers(self, texts: Texts) -> list[np.ndarray]:
        """Each text in full."""
        stream = texts.streams[texts.word_view]
        return np.split(self.vocabulary.locate(stream) + FIRST_WORD, stream.offsets[1:-1])

    def sequences(self, texts: Texts) -> Sequences:
        rows = [row[: self.length] for row in self.numbers(texts)]
        lengths = np.maximum(list(map(len, rows)), 1)
        words = np.full((len(rows), lengths.max()), PADDING)
        for padded, row in zip(words, rows, strict=True):
            padded[: len(row)] = row
        return Sequences(words, lengths)

    def spellings(self, texts: Texts) -> list[str]:
        """Of the words from `FIRST_WORD` on, which must all stand in the texts."""
        columns, places = np.unique(self.vocabulary.locate(texts.streams[texts.word_view]), return_index=True)
        tokens, joined, places = texts.streams.tokens, "".join(texts.texts), places[columns >= 0]
        return [
            joined[start:end].lower() for start, end in zip(tokens.starts[places], tokens.ends[places], strict=True)
        ]


def learn_lexicon(texts: Texts) -> Lexicon:
    """The words in two texts or more. The length is the paper's: the mean plus one standard deviation."""
    stream = texts.streams[texts.word_view]
    vocabulary, counts = learn_ngrams(stream, 1, min_texts=2)
    commonest = np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_WORDS]
    lengths = np.diff(stream.offsets)
    return Lexicon(Vocabulary(1, vocabulary.keys[commonest]), round(lengths.mean() + lengths.std()))
