"""PDF: the text layer, line by line with its place on the page."""

import ctypes
import re
import threading
from contextlib import closing
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.document import Document
from penmark.intake.formats.pdf_layout import PlacedLine, lay_out
from penmark.intake.formats.source import Source, parsing

# PDFium is not thread-safe, and the dashboard runs each browser tab in a thread.
_PDFIUM_LOCK = threading.Lock()
# PDFium puts one of these in place of a hyphen and the line end after it.
_HYPHEN_MARKS = "\x02\ufffe"


def read_pdf(source: Source) -> list[Document]:
    with _PDFIUM_LOCK, parsing("PDF"), closing(_open(source.data)) as pdf:
        if len(pdf) > limits.PDF_PAGES:
            raise PenmarkError(f"over the limit of {limits.PDF_PAGES:,} pages; split it")
        pages, characters = [], 0
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as text_page:
                characters += text_page.count_chars()
                limits.check_length(characters)
                pages.append(_placed_lines(text_page, page.get_bbox()[3]))
    text = lay_out(pages)
    if not text.strip():
        raise PenmarkError("no text layer (scanned image); run text recognition (OCR) on it first")
    return [Document(source.name, source.tidied(text))]


def _open(data: bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise PenmarkError("password-protected; save a copy without the password") from error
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
