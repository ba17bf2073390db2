"""How much Penmark reads before it refuses."""

from penmark.errors import PenmarkError

MEGABYTE = 1_000_000
FILE_BYTES = 256 * MEGABYTE
UNPACKED_BYTES = 512 * MEGABYTE
# Parsed XML takes about ten times its own size in memory.
OFFICE_XML_BYTES = 128 * MEGABYTE
NESTING = 4
DOCUMENT_CHARACTERS = 10_000_000
DOCUMENTS = 200_000
PDF_PAGES = 5_000
# A full Excel sheet; empty rows count.
TABLE_ROWS = 1_048_576


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise PenmarkError(f"{what} is over the limit of {limit / MEGABYTE:g} MB; split it")


def check_length(characters: int) -> None:
    if characters > DOCUMENT_CHARACTERS:
        raise PenmarkError(f"the text is over the limit of {DOCUMENT_CHARACTERS:,} characters; split it")


def check_count(documents: int) -> None:
    if documents > DOCUMENTS:
        raise PenmarkError(f"over the limit of {DOCUMENTS:,} documents at a time")
