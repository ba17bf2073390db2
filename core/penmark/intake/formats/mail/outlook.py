"""Outlook MSG: a compound file with a stream for each property, as [MS-OXMSG] lays out."""

import io
import struct
from datetime import date, timedelta
from email import message_from_string
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.document import Document
from penmark.intake.formats.mail.body import MARKS_SIGNATURE, from_html, from_plain
from penmark.intake.formats.mail.charsets import decode_declared
from penmark.intake.formats.mail.letter import Letter, to_document
from penmark.intake.formats.mail.mime import read_eml, sent_on
from penmark.intake.formats.rtf import code_page, parse_rtf
from penmark.intake.formats.source import Source, parsing
from penmark.intake.omissions import Piece, cut_lines

COMPOUND_MAGIC = b"\xd0\xcf\x11\xe0"
_PROPERTIES = "__properties_version1.0"
_BODY, _RTF, _HTML, _HEADERS, _CLASS = 0x1000, 0x1009, 0x1013, 0x007D, 0x001A
_SENDER_NAME, _SENT_FOR_NAME, _SENDER_SMTP, _SENDER_ADDRESS = 0x0C1A, 0x0042, 0x5D01, 0x0C1F
_SUBMITTED, _DELIVERED, _MESSAGE_CODE_PAGE, _INTERNET_CODE_PAGE = 0x0039, 0x0E06, 0x3FFD, 0x3FDE
_ATTACHMENT_NAME = 0x3707
_TICKS_A_DAY = 864 * 10**9
_HEADER_BYTES = 32
# Unpacking runs in Python, and a body without pictures is far smaller.
_COMPRESSED_RTF_BYTES = 4 * limits.MEGABYTE


def read_msg(source: Source) -> list[Document]:
    import olefile

    # Other mail programs give their plain messages this extension too.
    if not source.data.startswith(COMPOUND_MAGIC):
        return read_eml(source)
    with parsing("MSG"), olefile.OleFileIO(io.BytesIO(source.data)) as file:
        if not any(path[0].startswith("__substg1.0_") for path in file.listdir()):
            raise PenmarkError("old Office files are not supported; save it as DOCX or XLSX")
        return [to_document(source.name, _Message(file, len(source.data)).letter(), source.join_lines)]


class _Message:
    def __init__(self, file: Any, size: int) -> None:
        self._file, self._size = file, size
        table = self._stream(_PROPERTIES)[_HEADER_BYTES:]
        entries = struct.iter_unpack("<HHIQ", table[: len(table) // 16 * 16])
        self._numbers = {identifier: value for _, identifier, _, value in entries}

    def letter(self) -> Letter:
        if self._string(_CLASS).upper() == "IPM.NOTE.SMIME":
            raise PenmarkError("encrypted; decrypt it in Outlook and save it again")
        folders = sorted({path[0] for path in self._file.listdir() if path[0].startswith("__attach")})
        attached = [cut_lines(self._string(_ATTACHMENT_NAME, f"{folder}/"), "attachment") for folder in folders]
        name = self._string(_SENDER_NAME) or self._string(_SENT_FOR_NAME)
        address = self._string(_SENDER_SMTP) or self._string(_SENDER_ADDRESS)
        return Letter(name, address, self._date(), [*self._body(), *attached])

    def _date(self) -> str | None:
        # The headers give the sender's own day; the properties only the day in UTC.
        if day := sent_on(str(message_from_string(self._string(_HEADERS)).get("Date", ""))):
            return day
        ticks = self._numbers.get(_SUBMITTED) or self._numbers.get(_DELIVERED)
        return (date(1601, 1, 1) + timedelta(ticks // _TICKS_A_DAY)).isoformat() if ticks else None

    def _body(self) -> list[Piece]:
        from compressed_rtf import decompress

        plain = self._string(_BODY)
        markup = self._string(_HTML) or self._decoded(self._stream(f"__substg1.0_{_HTML:04X}0102"), _INTERNET_CODE_PAGE)
        if markup and (MARKS_SIGNATURE.search(markup) or not plain.strip()):
            return from_html(markup)
        if not plain.strip() and (packed := self._stream(f"__substg1.0_{_RTF:04X}0102")):
            limits.check_size(len(packed), _COMPRESSED_RTF_BYTES, "the RTF body")
            return [*parse_rtf(decompress(packed))[0], "\n"]
        return from_plain(plain)

    def _string(self, identifier: int, folder: str = "") -> str:
        stem = f"{folder}__substg1.0_{identifier:04X}"
        wide = self._stream(f"{stem}001F").decode("utf-16-le", "replace")
        return (wide or self._decoded(self._stream(f"{stem}001E"), _MESSAGE_CODE_PAGE)).rstrip("\0")

    def _decoded(self, data: bytes, code_page_property: int) -> str:
        number = self._numbers.get(code_page_property, 0) & 0xFFFFFFFF
        return decode_declared(data.rstrip(b"\0"), code_page(number) if number else None)

    def _stream(self, name: str) -> bytes:
        if not self._file.exists(name):
            return b""
        if max(self._file.get_size(name), self._file.root.size) > self._size:
            raise PenmarkError("damaged: a part claims to be larger than the file")
        return bytes(self._file.openstream(name).read())
