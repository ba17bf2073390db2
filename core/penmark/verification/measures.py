"""How alike two texts are, by every measure that the default method weighs. Each is symmetric."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from penmark.features.encoder import StyleEncoder, unit_rows
from penmark.features.products import row_dots
from penmark.features.space import vectorize
from penmark.features.streams import View
from penmark.features.topics import TopicVectors
from penmark.parallel import thread_map
from penmark.verification.comparer import Pair
from penmark.verification.genres import GENRES, HOME_GENRES

Measures = dict[str, np.ndarray]

COHORT_NEIGHBOURS = 100
# The cosine of topic vectors past which two texts begin to share a subject.
NEAR_SUBJECT = 0.4
_LOCALITY = 15
_PAIRS_PER_BATCH = 200
POOLS = {
    View.CHARACTERS: "letters",
    View.WORDS: "vocabulary",
    View.FRAMES: "grammar",
    View.ENDINGS: "grammar",
    View.SHAPES: "punctuation",
}


def measure(encoder: StyleEncoder, topics: TopicVectors | None, pairs: Sequence[Pair]) -> Measures:
    """One value a pair for each measure.

    `style` is the encoder's cosine, and `style local` the same as seen from the nearest cohort texts. Each pool of
    n-grams has a plain cosine, with the `rare` part of it that the encoder has no weights for. `subject` is the
    cosine of topic vectors. An `own` measure compares each text's two halves: it shows how alike one author looks
    in this genre and at this length, with no reference needed. `words`, `genres`, `strength` (the embedding's log
    length) and `typicality` (to the encoder's main genre, by block) have a value for each side.
    """
    starts = range(0, len(pairs), _PAIRS_PER_BATCH)
    return concatenate([_measure(encoder, topics, pairs[at : at + _PAIRS_PER_BATCH]) for at in starts])


def from_nearest_cohort(encoder: StyleEncoder, sides: np.ndarray) -> np.ndarray:
    """Unit embeddings of shape (pairs, 2, dimensions), less the mean of the cohort texts that lie near both."""
    nearness = softmax(_LOCALITY * unit_rows(sides.sum(axis=1)) @ encoder.cohort.T, axis=1)
    return sides - (nearness @ encoder.cohort)[:, None]


def pair_length(words: np.ndarray) -> np.ndarray:
    """One length for each row of two sides' word counts: their harmonic mean, since the shorter limits the evidence."""
    return 2 / (1 / words).sum(axis=1)


def concatenate(parts: Sequence[Measures]) -> Measures:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def select(measures: Measures, rows: np.ndarray) -> Measures:
    return {name: values[rows] for name, values in measures.items()}


def _measure(encoder: StyleEncoder, topics: TopicVectors | None, pairs: Sequence[Pair]) -> Measures:
    texts = [pair.known_text for pair in pairs] + [pair.questioned for pair in pairs]
    count = len(texts)
    halves = [text[: len(text) // 2] for text in texts] + [text[len(text) // 2 :] for text in texts]
    streams = encoder.streams(texts + halves)
    left = np.r_[np.arange(count // 2), count + np.arange(count)]
    right = np.r_[np.arange(count // 2, count), 2 * count + np.arange(count)]

    def sides(values: np.ndarray) -> np.ndarray:
        return np.stack(np.split(values[:count], 2), axis=1)

    def both(values: np.ndarray) -> np.ndarray:
        return sides(values).mean(axis=1)

    vectors = vectorize(encoder.blocks, streams)
    embeddings, genres = encoder.project(vectors)
    usual = np.column_stack(
        [block @ mean for block, mean in zip(vectors, encoder.by_block(encoder.typical), strict=True)]
    )
    units = unit_rows(embeddings).astype(float)
    cosines = (units[left] * units[right]).sum(axis=1)
    nearest = np.partition(units[:count] @ encoder.cohort.T, -COHORT_NEIGHBOURS)[:, -COHORT_NEIGHBOURS:]
    words = sides(np.maximum(streams.tokens.word_counts, 1))
    measures = {
        "words": words,
        "genres": sides(genres),
        **other_genres(encoder.genres, sides(genres)),
        "strength": sides(np.log(np.linalg.norm(embeddings, axis=1) + 1e-6)),
        "typicality": sides(np.log(usual + 1e-6)),
        "style": cosines[: count // 2],
        "style own": both(cosines[count // 2 :]),
        "style cohort": both(nearest.mean(axis=1)),
        "style local": unit_rows(from_nearest_cohort(encoder, sides(units))).prod(axis=1).sum(axis=1),
    }
    if topics:
        subjects = topics.embed(streams.tokens).astype(float)
        cosines = (subjects[left] * subjects[right]).sum(axis=1)
        measures |= {"subject": cosines[: count // 2], "subject own": both(cosines[count // 2 :])}

    def plain(at: int) -> np.ndarray:
        _, columns, opened = encoder.blocks[at].opened(streams)
        return row_dots(opened, left, right, columns < 0)

    dots = thread_map(plain, range(len(encoder.blocks)))
    for pool, members in pool_members(encoder).items():
        whole, rare = np.mean([dots[at] for at in members], axis=0)
        measures[pool] = whole[: count // 2]
        measures[f"{pool} rare"] = rare[: count // 2]
        measures[f"{pool} own"] = both(whole[count // 2 :])
    return measures


def other_genres(names: Sequence[str], chances: np.ndarray) -> Measures:
    """How surely both texts are of one calibrated genre besides the home one, or of kinds never validated."""
    others = np.array([name in GENRES and name not in HOME_GENRES.values() for name in names])
    calibrated = np.array([name in GENRES and bool(GENRES[name].calibration_step) for name in names])
    return {
        "familiar": chances.prod(axis=1) @ (others & calibrated),
        "untested": chances.mean(axis=1) @ (others & ~calibrated),
    }


def pool_members(encoder: StyleEncoder) -> dict[str, list[int]]:
    members: dict[str, list[int]] = {}
    for at, block in enumerate(encoder.blocks):
        members.setdefault(POOLS[block.view], []).append(at)
    return members
