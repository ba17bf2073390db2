"""PDF: the text layer, line by line with its place on the page."""

import ctypes
import re
import threading
from contextlib import closing
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.batch import Failure
from penmark.intake.document import Document
from penmark.intake.formats.claims import claims
from penmark.intake.formats.pdf_layout import PlacedLine, lay_out
from penmark.intake.formats.source import LOCKED, Source, parsing
from penmark.intake.omissions import kept

# PDFium is not thread-safe, and the dashboard runs each browser tab in a thread.
_PDFIUM_LOCK = threading.Lock()
# PDFium puts one of these in place of a hyphen and the line end after it.
_HYPHEN_MARKS = "\x02\ufffe"
_SCANNED = "no text layer (scanned image)"
# A scan may carry a page number or an exhibit stamp as text.
_STAMP_CHARACTERS = 80
_SCAN_SHARE = 0.3
_MOST_PAGES_NAMED = 20


def read_pdf(source: Source) -> list[Document | Failure]:
    with _PDFIUM_LOCK, parsing("PDF"), closing(_open(source.data)) as pdf:
        if len(pdf) > limits.PDF_PAGES:
            raise PenmarkError(f"over the limit of {limits.PDF_PAGES:,} pages; split it")
        pages, scans, characters = [], [], 0
        for number, page in enumerate(pdf, 1):
            with closing(page), closing(page.get_textpage()) as text_page:
                characters += text_page.count_chars()
                limits.check_length(characters)
                pages.append(_placed_lines(text_page, page.get_bbox()[3]))
                if text_page.count_chars() < _STAMP_CHARACTERS and _is_mostly_picture(page):
                    scans.append(number)
        claimed = claims(pdf.get_metadata_value("Author"), pdf.get_metadata_value("CreationDate"))
    pieces = lay_out(pages, set(scans))
    if not kept(pieces).strip():
        raise PenmarkError(f"{_SCANNED}; run text recognition (OCR) on it first")
    records: list[Document | Failure] = [source.document(pieces, **claimed)]
    if scans:
        listed = ", ".join(map(str, scans[:_MOST_PAGES_NAMED])) + (", …" if len(scans) > _MOST_PAGES_NAMED else "")
        cause = f"{_SCANNED} on {len(scans)} of {len(pages)} pages ({listed}); the other pages were read"
        records.append(Failure(source.name, f"{cause}. Run text recognition (OCR) to read them all"))
    return records


def _is_mostly_picture(page: Any) -> bool:
    from pypdfium2 import raw

    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > _SCAN_SHARE * page.get_width() * page.get_height())


def _open(data: bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise PenmarkError(LOCKED) from error
        raise


def _placed_lines(text_page: Any, page_height: float) -> list[PlacedLine]:
    from pypdfium2 import raw

    # Read one by one, since the indices of PDFium's whole-page text drift from those of its boxes.
    characters = "".join(chr(raw.FPDFText_GetUnicode(text_page.raw, i)) for i in range(text_page.count_chars()))
    for mark in _HYPHEN_MARKS:
        characters = characters.replace(mark, "\x02")
    lines, start = [], 0
    x, y = ctypes.c_double(), ctypes.c_double()
    for piece in re.split(r"(?<=[\n\x02])", characters):
        if text := piece.strip():
            raw.FPDFText_GetCharOrigin(text_page.raw, start + len(piece) - len(piece.lstrip()), x, y)
            text = text.replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            lines.append(PlacedLine(text, x.value, y.value, page_height))
        start += len(piece)
    return lines
