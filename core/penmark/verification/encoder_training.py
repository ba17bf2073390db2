"""Training a style encoder on the authors of several genres."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from penmark.features.contrastive import Schedule, learn_projection
from penmark.features.encoder import StyleEncoder
from penmark.features.space import Recipe, learn_blocks, vectorize
from penmark.features.streams import Streams, View
from penmark.intake import Document
from penmark.language.masks import commonest_words
from penmark.language.tokens import tokenize
from penmark.verification.genres import GENRES, Authors

_AUTHORS_PER_BATCH = 260
_SAMPLE_TEXTS = 9000
_COHORT_TEXTS = 4000


@dataclass(frozen=True)
class Design:
    recipes: tuple[Recipe, ...]
    unmasked_words: int
    crop_characters: tuple[int, int]
    schedule: Schedule


DESIGNS = {
    "en": Design(
        (
            Recipe(View.CHARACTERS, 2, 0.7, 3000),
            Recipe(View.CHARACTERS, 3, 1, 9000),
            Recipe(View.CHARACTERS, 4, 1, 12000),
            Recipe(View.WORDS, 1, 1.5, 10000),
            Recipe(View.WORDS, 2, 1, 9000),
            Recipe(View.FRAMES, 2, 1, 7000),
            Recipe(View.FRAMES, 3, 1, 7000),
            Recipe(View.SHAPES, 4, 1, 5000),
            Recipe(View.ENDINGS, 2, 0.5, 4000),
        ),
        unmasked_words=300,
        crop_characters=(250, 3500),
        schedule=Schedule(steps=900),
    ),
    "ja": Design(
        (
            Recipe(View.CHARACTERS, 1, 1, 4000),
            Recipe(View.CHARACTERS, 2, 1, 20000),
            Recipe(View.CHARACTERS, 3, 1, 15000),
            Recipe(View.FRAMES, 2, 0.5, 4000),
            Recipe(View.FRAMES, 3, 1, 10000),
            Recipe(View.FRAMES, 4, 1, 10000),
            Recipe(View.SHAPES, 3, 0.3, 500),
        ),
        unmasked_words=0,
        crop_characters=(80, 1200),
        schedule=Schedule(steps=500, temperature=0.14),
    ),
}


def build_encoder(language: str, genres: Mapping[str, Authors]) -> StyleEncoder:
    teaching = {name: own for name, authors in genres.items() if (own := GENRES[name].split(authors)[0])}
    others = {name: authors for name, authors in genres.items() if name not in teaching}
    return train_encoder(teaching, others, DESIGNS[language])


def train_encoder(genres: Mapping[str, Authors], others: Mapping[str, Authors], design: Design) -> StyleEncoder:
    """Learns style from `genres`. The `others` only teach it to tell genres apart."""
    chance = random.Random(0)

    def crop(document: Document) -> str:
        shortest, longest = design.crop_characters
        length = int(shortest * (longest / shortest) ** chance.random())
        start = chance.randint(0, max(len(document.text) - length, 0))
        return document.text[start : start + length]

    def sample(pools: Mapping[str, Authors], total: int, power: float) -> list[tuple[str, str]]:
        sizes = _shares([len(authors) for authors in pools.values()], total, power)
        return [
            (name, crop(chance.choice(chance.choice(authors))))
            for (name, authors), size in zip(pools.items(), sizes, strict=True)
            for _ in range(size)
        ]

    tokens = tokenize([text for _, text in sample(genres, _SAMPLE_TEXTS, 0.4)])
    kept_words = commonest_words(tokens, design.unmasked_words)
    blocks, vectors = learn_blocks(Streams(tokens, kept_words), design.recipes)
    mean = np.concatenate([block.mean(axis=0) for block in vectors]).astype(np.float32)

    def encode(texts: list[str]) -> list[csr_array]:
        return vectorize(blocks, Streams(tokenize(texts), kept_words))

    def batches() -> Iterator[tuple[list[csr_array], np.ndarray]]:
        pools = list(genres.values())
        sizes = _shares([sum(min(len(own), 30) for own in pool) for pool in pools], _AUTHORS_PER_BATCH, 0.65)
        while True:
            drawn = [
                own
                for pool, size in zip(pools, sizes, strict=True)
                for own in chance.sample(pool, min(size, len(pool)))
            ]
            texts = [crop(document) for own in drawn for document in chance.sample(own if own[1:] else own * 2, 2)]
            yield encode(texts), np.arange(len(texts)) // 2

    style = learn_projection(batches(), mean, design.schedule, seed=0)
    names, texts = zip(*sample({**genres, **others}, _SAMPLE_TEXTS, 0.2), strict=True)
    kinds, genre, intercepts = _genre_classifier(hstack(encode(list(texts)), format="csr"), names)
    offset = np.concatenate([-mean @ style, intercepts], dtype=np.float32)
    home = max(genres, key=lambda name: sum(map(len, genres[name])))
    usual = encode([text for _, text in sample({home: genres[home]}, _COHORT_TEXTS, 1)])
    typical = np.concatenate([block.mean(axis=0) for block in usual]).astype(np.float32)
    projection = np.hstack([style, genre], dtype=np.float32)
    encoder = StyleEncoder(kept_words, blocks, projection, offset, kinds, np.empty(0), typical)
    return replace(encoder, cohort=encoder.embed([text for _, text in sample(genres, _COHORT_TEXTS, 0.5)]))


def _shares(sizes: list[int], total: int, power: float) -> list[int]:
    weights = np.array(sizes) ** power
    return np.rint(total * weights / weights.sum()).astype(int).tolist()


def _genre_classifier(vectors: csr_array, names: tuple[str, ...]) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    from sklearn.linear_model import LogisticRegression

    kinds = tuple(sorted(set(names)))
    if len(kinds) == 1:
        return kinds, np.zeros((vectors.shape[1], 1)), np.zeros(1)
    fitted = LogisticRegression(C=10, tol=1e-3, max_iter=200).fit(vectors, names)
    if len(kinds) == 2:  # scikit-learn keeps one row for two classes
        return kinds, np.pad(fitted.coef_.T, ((0, 0), (1, 0))), np.pad(fitted.intercept_, (1, 0))
    return kinds, fitted.coef_.T, fitted.intercept_
