"""JSON Lines: one document a line, its text taken as given."""

import json
import re
from collections.abc import Iterator

from penmark.errors import PenmarkError
from penmark.intake.batch import Failure
from penmark.intake.document import Document
from penmark.intake.formats.records import Record, to_documents
from penmark.intake.formats.source import Source
from penmark.intake.limits import check_length

# Not splitlines(): JSON allows U+2028 and its like inside a string.
_LINE = re.compile(r"[^\n]*\n?")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")
_MOST_BAD_OPENING_LINES = 20


def read_jsonl(source: Source) -> Iterator[Document | Failure]:
    return to_documents(_records(source))


def _records(source: Source) -> Iterator[Record | Failure]:
    good = bad = 0
    for number, line in enumerate(_LINE.finditer(source.text), 1):
        if not line[0].strip():
            continue
        place = f"{source.name}:{number}"
        try:
            yield _record(place, line[0])
            good += 1
        except PenmarkError as error:
            bad += 1
            # A file of another kind deserves one message, not one for each of its lines.
            if not good and bad > _MOST_BAD_OPENING_LINES:
                raise PenmarkError(f"not JSON Lines of documents (line {number}: {error})") from error
            yield Failure(place, str(error))


def _record(place: str, line: str) -> Record:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise PenmarkError(f"not valid JSON ({getattr(error, 'msg', error)}); put one object on each line") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise PenmarkError('needs an object with a string under "text"')
    check_length(len(fields["text"]))
    text, identifier, author, date = (string_field(fields, key) for key in ("text", "id", "author", "date"))
    # `penmark read --json` shows a file's metadata, which must not come back as a label.
    if isinstance(unconfirmed := fields.get("unconfirmed"), list):
        author, date = ("" if key in unconfirmed else value for key, value in (("author", author), ("date", date)))
    return Record(place, text, identifier, author, date.strip())


def string_field(fields: dict[str, object], key: str) -> str:
    value = fields.get(key)
    # pandas writes a missing value as NaN, which alone differs from itself.
    if value is None or value != value:
        return ""
    if isinstance(value, list | dict):
        raise PenmarkError(f'"{key}" must be a string or a number')
    # An emoji cut in half by a length limit is valid JSON, but cannot be printed or stored.
    text = str(value)
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)
