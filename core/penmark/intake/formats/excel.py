"""XLSX: every visible sheet that has a text column."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.archives import check_office_size
from penmark.intake.batch import Failure
from penmark.intake.document import Document
from penmark.intake.formats.columns import NoTextColumnError
from penmark.intake.formats.records import Record, to_documents
from penmark.intake.formats.source import Source, parsing
from penmark.intake.formats.table import table_records


def read_xlsx(source: Source) -> list[Document | Failure]:
    import openpyxl

    # openpyxl warns of styles and extensions that have no bearing on the cells.
    with parsing("XLSX"), warnings.catch_warnings(action="ignore"):
        check_office_size(source.data)
        with closing(openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)) as book:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return list(to_documents(_records(source, sheets)))


def _records(source: Source, sheets: list[Any]) -> Iterator[Record | Failure]:
    without_text: list[PenmarkError] = []
    found = False
    for sheet in sheets:
        name = f"{source.name}/{sheet.title}" if len(sheets) > 1 else source.name
        try:
            for record in table_records(source, name, _rows(sheet), ragged=True):
                found = True
                yield record
        except NoTextColumnError as error:
            without_text.append(error)
    if without_text and not found:
        raise without_text[0]


def _rows(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    # Some programs state a sheet's size wrongly, which would cut it short.
    sheet.reset_dimensions()
    for row in islice(sheet.iter_rows(values_only=True), limits.TABLE_ROWS):
        yield ["" if value is None else unescape(str(value)) for value in row]
