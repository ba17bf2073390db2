"""Research corpora for training and benchmarks: gzipped JSON Lines, with every key kept."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError

Record = dict[str, Any]


def read_corpus(folder: Path, name: str) -> list[Record]:
    path = folder / f"{name}.jsonl.gz"
    try:
        with gzip.open(path) as lines:
            return [json.loads(line) for line in lines if line.strip()]
    except OSError as error:
        raise PenmarkError(f"{path}: {error.strerror or error}") from error


def group_by(records: Iterable[Record], key: str) -> dict[Any, list[Record]]:
    """Records by their value of `key`, in sorted order of the values."""
    groups = defaultdict(list)
    for record in records:
        groups[record[key]].append(record)
    return dict(sorted(groups.items()))


def held_out_authors(records: Iterable[Record]) -> set[str]:
    """Every third author of `ccat50`, `imdb62` and `novels` is kept for tests: nothing shipped learns from them."""
    return set(sorted({record["author"] for record in records})[::3])
