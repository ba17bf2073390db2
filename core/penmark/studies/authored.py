"""Records with `id`, `author` and `text`, for the attribution studies."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import Batch, read_bytes, read_paths
from penmark.intake.corpus import Record, group_by, read_corpus

_CORPORA = {
    "ccat10": ("ccat50", "c10", True),
    "ccat50": ("ccat50", None, None),
    "imdb62": ("imdb62", None, None),
    "fanfic": ("fanfic-closed", "problem", "problem00001"),
}


def from_corpus(folder: Path, name: str, options: Mapping[str, Any]) -> list[Record]:
    """Training and test texts pooled, an author at a time. Each names its corpus, for the paper's figures."""
    file, key, wanted = _CORPORA[name]
    records = [record for record in read_corpus(folder, file) if key is None or record[key] == wanted]
    return [record | {"corpus": name} for own in group_by(records, "author").values() for record in own]


def from_path(path: Path) -> list[Record]:
    return _records(read_paths([path]))


def from_upload(name: str, data: bytes) -> list[Record]:
    return _records(read_bytes(name, data))


def _records(batch: Batch) -> list[Record]:
    if batch.failures:
        raise PenmarkError(str(batch.failures[0]))
    return [{"id": one.id, "author": one.author, "text": one.text} for one in batch.documents]
