"""Weighted n-gram vectors: several views and orders side by side, each scaled to its share of the variance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from penmark.features.ngrams import Vocabulary, learn_ngrams
from penmark.features.streams import Streams, View
from penmark.parallel import thread_map

# A count c weighs c / (c + this): the tenth use of a word says much less than the first.
_SATURATION = 2.0


@dataclass(frozen=True)
class Recipe:
    """One view at one order, its share of the whole, and how many of its most widespread n-grams to keep."""

    view: View
    order: int
    share: float
    most: int | None = None


# What tells authors apart when nothing is known of their language, with this many common words unmasked.
UNMASKED_WORDS = 300
ANY_LANGUAGE_RECIPES = (
    Recipe(View.CHARACTERS, 5, 1.5),
    Recipe(View.WORDS, 2, 1.5),
    Recipe(View.CHARACTERS, 3, 1),
    Recipe(View.FRAMES, 3, 1),
    Recipe(View.ENDINGS, 2, 1),
    Recipe(View.SHAPES, 4, 1),
    Recipe(View.WORDS, 1, 2.5),
    Recipe(View.FRAMES, 2, 1),
    Recipe(View.FRAMES, 1, 0.5),
    Recipe(View.CHARACTERS, 2, 0.5),
)


@dataclass(frozen=True)
class Block:
    """The learned n-grams of one recipe. A text's vector in the block has the length `scale`."""

    view: View
    vocabulary: Vocabulary
    weights: np.ndarray
    scale: float

    def vectors(self, streams: Streams) -> csr_array:
        stream = streams[self.view]
        counts = self.vocabulary.count(stream)
        _weigh(counts.data, counts.indices, counts.indptr, np.diff(stream.offsets), self.weights, self.scale)
        return counts

    def opened(self, streams: Streams) -> tuple["Block", np.ndarray, csr_array]:
        """A block of every n-gram in the texts, each one's column in this block or -1, and the texts' vectors.

        New n-grams weigh as the rarest known ones do, so two texts can match on a slip that nobody else made.
        """
        stream = streams[self.view]
        vocabulary, counts = learn_ngrams(stream, self.vocabulary.order)
        columns = self.vocabulary.columns_of(vocabulary)
        weights = np.append(self.weights, self.weights.max(initial=1))[columns]
        _weigh(counts.data, counts.indices, counts.indptr, counts.sum(axis=1), weights, 1.0)
        return Block(self.view, vocabulary, weights, 1.0), columns, counts


def spread_over_characters(streams: Streams, view: View, vocabulary: Vocabulary, values: np.ndarray) -> np.ndarray:
    """Shares each n-gram's value among its occurrences, and gives each share to its middle character."""
    columns = vocabulary.locate(streams[view])
    places = np.flatnonzero(columns >= 0)
    starts, ends = streams[view].spans(places, vocabulary.order)
    each = values[columns[places]] / np.bincount(columns[places])[columns[places]]
    return np.bincount((starts + ends - 1) // 2, each, len(streams.tokens.chars))


def learn_blocks(
    streams: Streams, recipes: Sequence[Recipe], min_texts: int = 2
) -> tuple[list[Block], list[csr_array]]:
    """The blocks, and the texts' vectors in each, whose variances add up to 1."""
    total = sum(recipe.share for recipe in recipes)
    learned = thread_map(lambda recipe: learn_block(streams, recipe, total, min_texts), recipes)
    return [block for block, _ in learned], [vectors for _, vectors in learned]


def learn_block(
    streams: Streams, recipe: Recipe, all_shares: float, min_texts: int = 2, rarity: float = 0.5
) -> tuple[Block, csr_array]:
    """One of `learn_blocks`. `rarity` is the power of the inverse document frequency."""
    stream = streams[recipe.view]
    vocabulary, counts = learn_ngrams(stream, recipe.order, min_texts)
    if recipe.most:
        kept = np.argsort(-np.bincount(counts.indices), kind="stable")[: recipe.most]
        vocabulary = Vocabulary(recipe.order, vocabulary.keys[kept])
        counts = vocabulary.count(stream)
    weights = _ngram_weights(counts, np.diff(stream.offsets), rarity)
    variance = _weigh(counts.data, counts.indices, counts.indptr, np.diff(stream.offsets), weights, 1.0)
    scale = float(np.sqrt(recipe.share / all_shares / max(variance, 1e-3)))
    counts.data *= scale
    return Block(recipe.view, vocabulary, weights, scale), counts


def vectorize(blocks: Sequence[Block], streams: Streams) -> list[csr_array]:
    return thread_map(lambda block: block.vectors(streams), blocks)


def blocks_to_arrays(blocks: Sequence[Block]) -> dict[str, np.ndarray]:
    arrays = {}
    for number, block in enumerate(blocks):
        name = f"block/{number:02}/{block.view}/{block.vocabulary.order}"
        arrays[f"{name}/keys"] = block.vocabulary.keys
        arrays[f"{name}/weights"] = block.weights
        arrays[f"{name}/scale"] = np.array([block.scale])
    return arrays


def blocks_from_arrays(arrays: dict[str, np.ndarray]) -> list[Block]:
    blocks = []
    for name in sorted(key.removesuffix("/keys") for key in arrays if key.startswith("block/") and "/keys" in key):
        view, order = name.split("/")[2:]
        vocabulary = Vocabulary(int(order), arrays[f"{name}/keys"])
        weights = arrays[f"{name}/weights"].astype(np.float32)
        blocks.append(Block(View(view), vocabulary, weights, float(arrays[f"{name}/scale"][0])))
    return blocks


def _ngram_weights(counts: csr_array, lengths: np.ndarray, power: float) -> np.ndarray:
    """A power of the inverse document frequency, lowered for n-grams that come in bursts.

    Topic words cluster in a few texts, while habits spread as chance would spread them. So the weight is
    multiplied by the ratio of texts that have the n-gram to those that would under a Poisson model.
    """
    texts = counts.shape[0]
    spread, uses = _column_totals(counts.data, counts.indices, counts.shape[1])
    typical = np.quantile(lengths, [0.1, 0.3, 0.5, 0.7, 0.9]) + 1.0
    shares = (typical / typical.mean() / texts).astype(np.float32)
    expected = texts * np.mean([-np.expm1(-uses * share) for share in shares], axis=0)
    rarity = (1 + np.log((3 + texts) / (3 + spread))) ** power
    return (rarity * np.minimum(1, spread / expected)).astype(np.float32)


@njit(cache=True, nogil=True)
def _column_totals(counts: np.ndarray, indices: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    totals = np.zeros((width, 2), np.float32)
    for entry in range(len(indices)):
        column = np.uint32(indices[entry])
        totals[column, 0] += 1
        totals[column, 1] += counts[entry]
    return totals[:, 0].copy(), totals[:, 1].copy()


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _weigh(
    values: np.ndarray,
    indices: np.ndarray,
    indptr: np.ndarray,
    lengths: np.ndarray,
    weights: np.ndarray,
    scale: float,
) -> float:
    """Turns counts into rows of length `scale`, in place, and returns the rows' variance.

    N-grams with no column count towards the length as the rarest would. Otherwise a text that is unlike
    every known one would be judged by the little that is familiar in it, and look close.
    """
    unknown_square = (weights.max() / (1 + _SATURATION)) ** 2 if len(weights) else 0.0
    totals = np.zeros(len(weights), np.float32)
    energy = 0.0
    for text in range(len(indptr) - 1):
        row, columns = values[indptr[text] : indptr[text + 1]], indices[indptr[text] : indptr[text + 1]]
        squares = np.float32((lengths[text] - row.sum()) * unknown_square)
        for at in range(len(row)):
            row[at] = row[at] / (row[at] + np.float32(_SATURATION)) * weights[np.uint32(columns[at])]
            squares += row[at] * row[at]
        factor = np.float32(scale / np.sqrt(squares + np.float32(1e-20)))
        for at in range(len(row)):
            row[at] *= factor
            totals[np.uint32(columns[at])] += row[at]
            energy += row[at] * row[at]
    texts = max(len(indptr) - 1, 1)
    return energy / texts - (totals.astype(np.float64) ** 2).sum() / texts**2
