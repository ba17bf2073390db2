"""Pretrained GloVe vectors, in Stanford's text format: a word and its numbers on each line."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from penmark.attribution.dfse.lexicon import FIRST_WORD
from penmark.attribution.dfse.vectors import GLOVE_DIMENSIONS
from penmark.errors import PenmarkError
from penmark.hub import fetch


def locate_glove(source: str) -> Path:
    """`source` is a file, or `hf:OWNER/NAME/FILE` on huggingface.co."""
    if source.startswith("hf:"):
        parts = source.removeprefix("hf:").split("/", 2)
        if len(parts) < 3:
            raise PenmarkError(f"{source}: name the file too, as in hf:stanfordnlp/glove/glove.6B.zip")
        return fetch("/".join(parts[:2]), parts[2], "Check the name and the connection, or give a file.")
    if not Path(source).is_file():
        raise PenmarkError(f"{source}: no such file of GloVe vectors")
    return Path(source)


def load_glove(path: Path, spellings: Sequence[str]) -> np.ndarray:
    """Shape (lexicon, 100), with zeros for the words that the file lacks."""
    rows = {word.lower().encode("utf-8", "replace"): row for row, word in enumerate(spellings, FIRST_WORD)}
    vectors = np.zeros((FIRST_WORD + len(spellings), GLOVE_DIMENSIONS), np.float32)
    try:
        for line in _lines(path):
            word, _, numbers = line.partition(b" ")
            # word2vec's format begins with a line of two counts.
            if word in rows and len(values := numbers.split()) > 1:
                vectors[rows[word]] = np.array(values, np.float32)
    except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise PenmarkError(f"{path}: not GloVe vectors of {GLOVE_DIMENSIONS} dimensions in text form") from error
    if not vectors.any() or not np.isfinite(vectors).all():
        raise PenmarkError(f"{path}: it has no usable GloVe vectors for the words of the known texts")
    return vectors


def _lines(path: Path) -> Iterator[bytes]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            name = max(archive.namelist(), key=lambda member: f"{GLOVE_DIMENSIONS}d" in member)
            with archive.open(name) as member:
                yield from member
    else:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            yield from file
