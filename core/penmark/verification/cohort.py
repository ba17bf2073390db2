"""Likeness as seen from a reference population: what two texts share that its members do not."""

from collections.abc import Sequence
from itertools import islice, zip_longest

import numpy as np
from scipy.sparse import csr_array

from penmark.features.dot_index import DotIndex
from penmark.features.products import row_dots
from penmark.features.space import ANY_LANGUAGE_RECIPES, UNMASKED_WORDS, learn_blocks
from penmark.features.streams import Streams
from penmark.intake import Document
from penmark.language.masks import commonest_words
from penmark.language.spans import piece_spans
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.measures import Measures

MOST_PIECES = 320
PIECE_WORDS = 550


class Cohort:
    """N-gram vectors are centred on the cohort's mean, and shrunk along the directions in which one member's
    own texts vary, which are mostly topic. Likeness is the cosine of what is left."""

    def __init__(self, authors: Sequence[Sequence[Document]]) -> None:
        owners, texts = zip(*islice(_in_turn([_pieces(own) for own in authors]), MOST_PIECES), strict=True)
        tokens = tokenize(texts)
        self.kept_words = commonest_words(tokens, UNMASKED_WORDS)
        self.blocks, self.vectors = learn_blocks(Streams(tokens, self.kept_words), ANY_LANGUAGE_RECIPES, min_texts=1)
        self._index = DotIndex(self.vectors)
        gram = self._index.gram.astype(float)
        self._means = gram.mean(axis=1)
        centred = gram - self._means - self._means[:, None] + self._means.mean()
        kin = np.equal.outer(owners, owners)
        within = np.eye(len(texts)) - kin / kin.sum(axis=1)
        ridge = (np.trace(centred) / len(texts) + 1e-9) * np.eye(len(texts))
        self._nuisance = within @ np.linalg.solve(within @ centred @ within + ridge, within)

    def measure(self, pairs: Sequence[Pair]) -> Measures:
        """`likeness`, and `belonging`: how near each side is to the cohort's mean."""
        count = len(pairs)
        streams = Streams(
            tokenize([pair.known_text for pair in pairs] + [pair.questioned for pair in pairs]), self.kept_words
        )
        rows = np.arange(2 * count)
        dots, familiar = np.zeros(3 * count), []
        for block in self.blocks:
            _, columns, vectors = block.opened(streams)
            vectors.data *= block.scale
            dots += row_dots(vectors, np.r_[rows, rows[:count]], np.r_[rows, rows[count:]], columns < 0)[0]
            familiar.append(_in_columns(vectors, columns, len(block.vocabulary)))
        products = self._index.products(familiar).astype(float)
        belonging = products.mean(axis=1)
        centred = products - belonging[:, None] - self._means + self._means.mean()
        explained = centred @ self._nuisance
        squares = dots[: 2 * count] - 2 * belonging + self._means.mean() - (explained * centred).sum(axis=1)
        cross = dots[2 * count :] - belonging[:count] - belonging[count:] + self._means.mean()
        cross -= (explained[:count] * centred[count:]).sum(axis=1)
        lengths = np.sqrt(np.maximum(squares, 1e-9)).reshape(2, count).T
        return {
            "likeness": cross / lengths.prod(axis=1),
            "belonging": np.log(belonging + 1e-9).reshape(2, count).T,
            # For explanations: the mix of cohort vectors taken from each side, and the lengths of what is left.
            "removed": np.stack(np.split(explained + 1 / len(self._means), 2), axis=1),
            "lengths": lengths,
        }


def _in_columns(vectors: csr_array, columns: np.ndarray, width: int) -> csr_array:
    renumbered = columns[vectors.indices]
    kept = renumbered >= 0
    indptr = np.r_[0, np.cumsum(kept)][vectors.indptr].astype(np.int32)
    return csr_array((vectors.data[kept], renumbered[kept], indptr), shape=(vectors.shape[0], width))


def _pieces(documents: Sequence[Document]) -> list[str]:
    """An author's pieces, taking their documents in turn."""
    documents = documents[:MOST_PIECES]
    tokens = tokenize([document.text for document in documents])
    cut = [
        [document.text[start:end] for start, end in piece_spans(tokens, at, max(round(words / PIECE_WORDS), 1))]
        for at, (document, words) in enumerate(zip(documents, tokens.word_counts, strict=True))
    ]
    return [piece for _, piece in islice(_in_turn(cut), MOST_PIECES)]


def _in_turn(groups: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    return [(owner, text) for turn in zip_longest(*groups) for owner, text in enumerate(turn) if text is not None]
