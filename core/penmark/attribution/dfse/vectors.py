"""Word vectors learned from the training texts, each of shape (lexicon, dimensions)."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy.sparse import coo_array, csr_array

from penmark.attribution.dfse.lexicon import FIRST_WORD

GLOVE_DIMENSIONS = 100
FASTTEXT_DIMENSIONS = 200
_WINDOW = 5
_GLOVE_EPOCHS = 10
_GLOVE_RATE = 0.05
_GLOVE_FULL_WEIGHT = 20
# fastText reads about this many words, in at most ten passes.
_FASTTEXT_WORDS = 1_500_000


def fit_glove(texts: Sequence[np.ndarray], words: int, seed: int) -> np.ndarray:
    """GloVe's own objective (Pennington et al. 2014), by AdaGrad. A word's vector is the sum of its two."""
    random = np.random.default_rng(seed)
    counts = cooccurrences(texts, words).tocoo()
    cells = random.permutation(np.flatnonzero(counts.data >= 1))
    # Each row ends with its bias.
    weights = (random.random((2, words, GLOVE_DIMENSIONS + 1), np.float32) - 0.5) / GLOVE_DIMENSIONS
    _descend(weights, counts.row[cells], counts.col[cells], counts.data[cells], _GLOVE_EPOCHS)
    return weights.sum(axis=0)[:, :-1]


def cooccurrences(texts: Sequence[np.ndarray], words: int) -> csr_array:
    """Words `d` apart in one text count 1 / d, both ways."""
    stream = np.concatenate([part for text in texts for part in (text, np.zeros(_WINDOW, text.dtype))])
    counts = csr_array((words, words), dtype=np.float32)
    for gap in range(1, _WINDOW + 1):
        at = np.flatnonzero((stream[:-gap] >= FIRST_WORD) & (stream[gap:] >= FIRST_WORD))
        counts += coo_array((np.full(len(at), 1 / gap, np.float32), (stream[at], stream[at + gap])), counts.shape)
    return counts + counts.T


def fit_fasttext(texts: Sequence[np.ndarray], spellings: Sequence[str], seed: int) -> np.ndarray:
    from gensim.models import FastText

    vectors = np.zeros((FIRST_WORD + len(spellings), FASTTEXT_DIMENSIONS), np.float32)
    if spellings:
        spelt = np.array(spellings, object)
        corpus = [spelt[text[text >= FIRST_WORD] - FIRST_WORD].tolist() for text in texts]
        epochs = int(np.clip(_FASTTEXT_WORDS // sum(map(len, corpus)), 1, 10))
        # A second worker would make the result vary from run to run.
        settings = {"min_count": 1, "sample": 1e-4, "alpha": 0.05, "min_n": 3, "max_n": 5, "workers": 1, "seed": seed}
        model = FastText(corpus, vector_size=FASTTEXT_DIMENSIONS, epochs=epochs, bucket=4 * len(spelt), **settings)
        vectors[FIRST_WORD:] = model.wv[spellings]
    return vectors


def conditioned(vectors: np.ndarray) -> np.ndarray:
    """Centred, with the strongest directions damped, at a mean square of 1. Words without a vector keep zeros."""
    has_vector = vectors.any(axis=1) & (np.arange(len(vectors)) >= FIRST_WORD)
    result = np.zeros(vectors.shape, np.float32)
    if has_vector.any():
        rows = vectors[has_vector].astype(float)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        rows -= rows.mean(axis=0)
        variances, axes = np.linalg.eigh(rows.T @ rows)
        rows = rows @ (axes * np.maximum(variances, 1e-9) ** -0.35) @ axes.T
        result[has_vector] = rows / np.sqrt((rows**2).mean(axis=1, keepdims=True) + 1e-20)
    return result


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(weights: np.ndarray, rows: np.ndarray, columns: np.ndarray, counts: np.ndarray, epochs: int) -> None:
    """AdaGrad keeps one sum of squares a vector, which halves the memory that a step touches."""
    size = weights.shape[2] - 1
    squares = np.ones(weights.shape[:2], np.float32)
    targets, trust = np.log(counts), np.minimum(counts / _GLOVE_FULL_WEIGHT, 1) ** 0.75
    for _ in range(epochs):
        for cell in range(len(counts)):
            word, context = weights[0, rows[cell]], weights[1, columns[cell]]
            error = word[size] + context[size] - targets[cell]
            word_norm = context_norm = np.float32(1)
            for at in range(size):
                error += word[at] * context[at]
                word_norm += word[at] * word[at]
                context_norm += context[at] * context[at]
            error = min(max(error * trust[cell], -5), 5)
            squares[0, rows[cell]] += error * error * context_norm / size
            squares[1, columns[cell]] += error * error * word_norm / size
            word_step = np.float32(_GLOVE_RATE * error / np.sqrt(squares[0, rows[cell]]))
            context_step = np.float32(_GLOVE_RATE * error / np.sqrt(squares[1, columns[cell]]))
            for at in range(size):
                word[at], context[at] = word[at] - word_step * context[at], context[at] - context_step * word[at]
            word[size] -= word_step
            context[size] -= context_step
