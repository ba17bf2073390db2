"""Documents from the records of a table or a JSON Lines file."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from penmark.errors import PenmarkError
from penmark.intake.authors import clean_name
from penmark.intake.batch import Failure
from penmark.intake.dates import day_comes_first, iso_date
from penmark.intake.document import Document, LeftOut
from penmark.intake.limits import check_count


class Record(NamedTuple):
    """`place` names the file and the row or line; the other fields are empty where not given."""

    place: str
    text: str
    id: str
    author: str
    date: str
    left_out: tuple[LeftOut, ...] = ()


def to_documents(records: Iterable[Record | Failure]) -> Iterator[Document | Failure]:
    """A date that cannot be read costs no document: it is left empty, and reported once a file."""
    held = []
    for record in records:
        held.append(record)
        check_count(len(held))
    day_first = day_comes_first(record.date for record in held if isinstance(record, Record))
    reported = False
    for record in held:
        if isinstance(record, Failure):
            yield record
            continue
        try:
            date = iso_date(record.date, day_first) if record.date else None
        except PenmarkError as error:
            date = None
            if not reported:
                yield Failure(record.place, f"{error} (texts with such dates were read without them)")
            reported = True
        yield Document(record.id or record.place, record.text, clean_name(record.author), date, record.left_out)
