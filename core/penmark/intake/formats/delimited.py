"""CSV and TSV."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import islice

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.batch import Failure
from penmark.intake.document import Document
from penmark.intake.formats.columns import HEADER_SEARCH_ROWS, header_strength
from penmark.intake.formats.records import to_documents
from penmark.intake.formats.source import Source
from penmark.intake.formats.table import table_records

_SEPARATORS = ",\t;|"
_OPENING_CHARACTERS = 20_000


def read_delimited(source: Source) -> Iterator[Document | Failure]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    return to_documents(table_records(source, source.name, _rows(source.text, source.columns)))


def _separator(text: str, chosen: Mapping[str, str]) -> str:
    """The one that gives the best header. csv.Sniffer is misled by the commas of prose."""

    def fit(separator: str) -> tuple[tuple[int, int], int]:
        rows = csv.reader(io.StringIO(text[:_OPENING_CHARACTERS], newline=""), delimiter=separator)
        opening = list(islice(filter(any, rows), HEADER_SEARCH_ROWS)) or [[]]
        return max(header_strength(row, chosen) for row in opening), len(opening[0])

    return max(_SEPARATORS, key=fit)


def _rows(text: str, chosen: Mapping[str, str]) -> list[list[str]]:
    separator = _separator(text, chosen)
    try:
        return _parse(text, separator, quoted=True)
    except PenmarkError:
        # Many programs write TSV with no quoting, and then a quote belongs to the text.
        if separator != "\t":
            raise
        return _parse(text, separator, quoted=False)


def _parse(text: str, separator: str, *, quoted: bool) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text.rstrip("\x1a"), newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row)
            if len(rows) > limits.TABLE_ROWS:
                raise PenmarkError(f"over the limit of {limits.TABLE_ROWS:,} rows")
    except csv.Error as error:
        raise PenmarkError(
            f'row {len(rows) + 1} has an unmatched quote; put the cell in quotes and write each " in it as ""'
        ) from error
    return rows
