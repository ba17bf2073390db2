"""A file of pairs to verify: JSON Lines, gzipped or not, with `a` (a text or a list), `b` and optionally `id`."""

import json
from collections.abc import Iterator
from pathlib import Path

from penmark.errors import PenmarkError
from penmark.intake import archives, limits
from penmark.intake.batch import Failure
from penmark.intake.decoding import decode_text
from penmark.intake.document import Document
from penmark.intake.formats.jsonl import string_field

KnownAndQuestioned = tuple[list[Document], Document]


def read_pairs(path: Path) -> Iterator[KnownAndQuestioned | Failure]:
    """The questioned document carries the pair's id. Dates may stand under `a_date` and `b_date`."""
    try:
        limits.check_size(path.stat().st_size, limits.FILE_BYTES, "the file")
        data = path.read_bytes()
        text = decode_text(archives.gunzip(data, archives.Allowance()) if path.suffix == ".gz" else data)
        if not text.strip():
            raise PenmarkError("the file is empty")
    except PenmarkError as error:
        yield Failure(str(path), str(error))
        return
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield _pair(line, str(number))
        except PenmarkError as error:
            yield Failure(f"{path}:{number}", str(error))


def _pair(line: str, default_id: str) -> KnownAndQuestioned:
    try:
        fields = json.loads(line)
        known = fields["a"] if isinstance(fields["a"], list) else [fields["a"]]
        texts = [*known, fields["b"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise PenmarkError('needs a JSON object with the keys "a" and "b"') from error
    if not all(isinstance(text, str) for text in texts):
        raise PenmarkError('"a" must be a text or a list of texts, and "b" a text')
    limits.check_length(max(map(len, texts)))
    name, known_date, date = (string_field(fields, key) for key in ("id", "a_date", "b_date"))
    documents = [
        Document(f"a{at}", string_field({"a": text}, "a"), date=known_date or None) for at, text in enumerate(known, 1)
    ]
    return documents, Document(name or default_id, string_field(fields, "b"), date=date or None)
