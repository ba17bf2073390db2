"""The style encoder: a text's n-grams, projected so that one author's texts point the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array
from scipy.special import softmax

from penmark.features.products import times_dense
from penmark.features.space import Block, blocks_from_arrays, blocks_to_arrays, vectorize
from penmark.features.streams import Streams
from penmark.language.tokens import tokenize
from penmark.resources import MODELS

ENCODED_LANGUAGES = ("en", "ja")


@dataclass(frozen=True)
class StyleEncoder:
    """`projection` has a row for each n-gram of each block; its last columns give the `genres`' logits.

    `cohort` holds unit embeddings of texts by many authors, against which a likeness can be judged.
    `typical` is the mean n-gram vector of the genre with most texts.
    """

    kept_words: np.ndarray
    blocks: Sequence[Block]
    projection: np.ndarray
    offset: np.ndarray
    genres: tuple[str, ...]
    cohort: np.ndarray
    typical: np.ndarray

    @property
    def dimensions(self) -> int:
        return self.projection.shape[1] - len(self.genres)

    @cached_property
    def block_projections(self) -> list[np.ndarray]:
        return self.by_block(self.projection)

    def by_block(self, rows: np.ndarray) -> list[np.ndarray]:
        return np.split(rows, np.cumsum([len(block.vocabulary) for block in self.blocks])[:-1])

    def streams(self, texts: Sequence[str]) -> Streams:
        return Streams(tokenize(texts), self.kept_words)

    def project(self, vectors: Sequence[csr_array]) -> tuple[np.ndarray, np.ndarray]:
        """The embeddings before they are scaled to length 1, and the chance of each genre."""
        outputs = np.tile(self.offset, (vectors[0].shape[0], 1))
        for block, projection in zip(vectors, self.block_projections, strict=True):
            times_dense(block, projection, outputs)
        return outputs[:, : self.dimensions], softmax(outputs[:, self.dimensions :].astype(float), axis=1)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return unit_rows(self.project(vectorize(self.blocks, self.streams(texts)))[0])

    def save(self, path: Path) -> None:
        style, genre = np.hsplit(self.projection, [self.dimensions])
        arrays = {
            "kept_words": self.kept_words,
            **quantised("style", style),
            **quantised("cohort", self.cohort),
            "genre": genre.astype(np.float16),
            "typical": self.typical.astype(np.float16),
            "offset": self.offset,
            "genres": np.frombuffer(" ".join(self.genres).encode(), np.uint8),
            **blocks_to_arrays(self.blocks),
        }
        save_file({name: np.ascontiguousarray(array) for name, array in arrays.items()}, path)

    @classmethod
    def load(cls, path: Path) -> "StyleEncoder":
        arrays = load_file(path)
        return cls(
            arrays["kept_words"],
            blocks_from_arrays(arrays),
            np.hstack([dequantised("style", arrays), arrays["genre"]], dtype=np.float32),
            arrays["offset"],
            tuple(arrays["genres"].tobytes().decode().split()),
            dequantised("cohort", arrays),
            arrays["typical"].astype(np.float32),
        )


def encoder_path(language: str, folder: Path = MODELS) -> Path:
    return folder / f"encoder-{language}.safetensors"


@cache
def load_encoder(language: str, folder: Path = MODELS) -> StyleEncoder:
    return StyleEncoder.load(encoder_path(language, folder))


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def quantised(name: str, rows: np.ndarray) -> dict[str, np.ndarray]:
    steps = (np.abs(rows).max(axis=1, keepdims=True) / 127 + 1e-12).astype(np.float32)
    return {name: np.rint(rows / steps).astype(np.int8), f"{name}/steps": steps}


def dequantised(name: str, arrays: dict[str, np.ndarray]) -> np.ndarray:
    return arrays[name] * arrays[f"{name}/steps"]
