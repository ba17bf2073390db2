"""Records with `id`, `author`, `date` and `text`, for the time-gap study. A file that cannot be read has `unread`."""

import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import Batch, read_bytes, read_paths
from penmark.intake.corpus import Record, held_out_authors, read_corpus
from penmark.verification.dated_pairs import dated_documents

# No underscore: Aozora's file names start with a serial number and one.
_YEAR_IN_NAME = re.compile(r"(1[5-9]\d\d|20\d\d)[-. 　年]")


def from_corpus(folder: Path, name: str, options: Mapping[str, Any]) -> list[Record]:
    """Only authors whom nothing shipped has seen. Those with `singled_out` get test sets of their own."""
    if name == "novels":
        records = read_corpus(folder, name)
        unseen = held_out_authors(records)
        return _of_corpus([record for record in records if record["author"] in unseen], name)
    named = [record for record in read_corpus(folder, "aozora-named") if record["in_paper"]]
    others = _of_corpus(read_corpus(folder, "aozora-dev"), name)
    return others + [record | {"singled_out": True} for record in _of_corpus(named, name)]


def from_path(path: Path) -> list[Record]:
    return _records(read_paths([path]))


def from_upload(name: str, data: bytes) -> list[Record]:
    return _records(read_bytes(name, data))


def _of_corpus(records: list[Record], name: str) -> list[Record]:
    by_id = {record["id"]: record for record in records}
    return [
        {
            "id": one.id,
            "author": by_id[one.id].get("author_name", one.author),
            "author_id": one.author,
            "date": one.date,
            "text": one.text,
            "orthography": by_id[one.id].get("orthography"),
            "corpus": name,
        }
        for one in dated_documents(records)
    ]


def _records(batch: Batch) -> list[Record]:
    """Aozora's zips hold illustrations too, so a file that cannot be read is reported and does not stop the study."""
    if batch.failures and not batch.documents:
        raise PenmarkError(str(batch.failures[0]))
    records: list[Record] = [{"id": failure.name, "unread": True} for failure in batch.failures]
    for one in batch.documents:
        named = _YEAR_IN_NAME.match(PureWindowsPath(one.id).name)
        records.append({"id": one.id, "author": one.author, "date": one.date or (named and named[1]), "text": one.text})
    return records
