"""Rows of cells to records, for CSV and XLSX alike."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from penmark.errors import PenmarkError
from penmark.intake.batch import Failure
from penmark.intake.document import LeftOut
from penmark.intake.formats.columns import HEADER_SEARCH_ROWS, Row, find_header
from penmark.intake.formats.records import Record
from penmark.intake.formats.source import Source


def table_records(
    source: Source, name: str, rows: Iterable[Row], *, ragged: bool = False
) -> Iterator[Record | Failure]:
    """Rows are numbered as a spreadsheet shows them. `ragged` allows cells beyond the header."""
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    opening = list(islice(filled, HEADER_SEARCH_ROWS))
    if not opening:
        return
    index, columns = find_header([row for _, row in opening], source.columns, optional=source.among_others)
    header = opening[index][1]
    titles = tuple(LeftOut(0, " ".join(" ".join(row).split()) + "\n", "title row") for _, row in opening[:index])
    for number, row in chain(opening[index + 1 :], filled):
        # Exports pasted one under another repeat their header.
        if row == header:
            continue
        place = f"{name}:{number}"
        cells = {role: row[column] for role, column in columns.items() if column < len(row)}
        try:
            if not ragged and any(map(str.strip, row[len(header) :])):
                raise PenmarkError("more cells than the header; put quotes around text that holds the separator")
            identifier, author, date = (cells.get(role, "").strip() for role in ("id", "author", "date"))
            yield Record(place, source.tidied(cells.get("text", "")), identifier, author, date, titles)
            titles = ()
        except PenmarkError as error:
            yield Failure(place, str(error))
