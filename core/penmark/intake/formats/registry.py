"""Chooses a file's reader: by its first bytes, which cannot be renamed, and then by its extension."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from penmark.errors import PenmarkError
from penmark.intake.archives import GZIP_MAGIC, open_zip
from penmark.intake.formats.aozora import is_aozora, read_aozora
from penmark.intake.formats.chat.line import is_line, read_line
from penmark.intake.formats.chat.whatsapp import is_whatsapp, read_whatsapp
from penmark.intake.formats.delimited import read_delimited
from penmark.intake.formats.excel import read_xlsx
from penmark.intake.formats.gutenberg import START, read_gutenberg
from penmark.intake.formats.jsonl import read_jsonl
from penmark.intake.formats.mail.mime import SEPARATOR, read_eml, read_mbox
from penmark.intake.formats.mail.outlook import COMPOUND_MAGIC, read_msg
from penmark.intake.formats.markdown import read_markdown
from penmark.intake.formats.opendocument import read_odt
from penmark.intake.formats.pdf import read_pdf
from penmark.intake.formats.plain import read_plain
from penmark.intake.formats.rtf import read_rtf
from penmark.intake.formats.source import LOCKED, Reader, Source, suffix_of
from penmark.intake.formats.webpage import read_html
from penmark.intake.formats.word import read_docx


@dataclass(frozen=True)
class Format:
    """A kind of file. One without a reader is known only so that it is refused by name."""

    name: str
    reader: Reader | None
    suffixes: tuple[str, ...] = ()
    magic: bytes = b""
    zip_member: str = ""
    opening: Callable[[str], object] | None = None
    """A test of the start of a text file, tried where the extension says no more than "text"."""


def _starts(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).match


FORMATS = (
    Format("PDF", read_pdf, (".pdf",), magic=b"%PDF-"),
    Format("DOCX", read_docx, (".docx",), zip_member="word/document.xml"),
    Format("XLSX", read_xlsx, (".xlsx",), zip_member="xl/workbook.xml"),
    Format("ODT", read_odt, (".odt",), zip_member="content.xml"),
    Format("RTF", read_rtf, (".rtf",), magic=b"{\\rtf"),
    Format("Markdown", read_markdown, (".md", ".markdown")),
    Format("CSV or TSV", read_delimited, (".csv", ".tsv", ".tab")),
    Format("JSON Lines", read_jsonl, (".jsonl", ".ndjson"), opening=_starts(r'\s*\{(?="|\s+")[^\n]*"text"\s*:')),
    Format(
        "HTML",
        read_html,
        (".html", ".htm", ".xhtml"),
        opening=_starts(r"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)?<(?:!doctype html|html)"),
    ),
    Format("MSG", read_msg, (".msg",), magic=COMPOUND_MAGIC),
    Format("mbox", read_mbox, (".mbox", ".mbx"), opening=lambda text: SEPARATOR.match(text.lstrip().encode())),
    Format(
        "EML",
        read_eml,
        (".eml", ".emlx"),
        opening=_starts(
            r"(?i)(?:[\w-]+:.*\n|[ \t].*\n)*(?:Message-ID|MIME-Version|Received):"
            r"|From:(?:.*@.*\n|.*\nSent:.*\n)(?:[\w-]+:.*\n)*Subject:"
        ),
    ),
    Format("WhatsApp", read_whatsapp, opening=is_whatsapp),
    Format("LINE", read_line, opening=is_line),
    Format("Aozora Bunko", read_aozora, opening=is_aozora),
    Format("Project Gutenberg", read_gutenberg, opening=START.search),
    Format("JSON or XML", None, (".json", ".xml"), opening=_starts(r"\s*<\?xml")),
    Format("old Office", None, (".doc", ".xls")),
    Format("EPUB, Pages, slide or ODS", None, (".epub", ".pages", ".pptx", ".odp", ".ods")),
    Format("Outlook PST or OST", None, (".pst", ".ost"), magic=b"!BDN"),
)
_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
# Project Gutenberg's older headers are this long.
_OPENING_CHARACTERS = 20_000
# Office wraps a document that has a password in its old container, under this stream name.
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")


def is_archive(name: str, data: bytes) -> bool:
    """Whether the file holds other files, as against a document that happens to be a zip."""
    if data.startswith(GZIP_MAGIC):
        return True
    if not data.startswith(_ZIP_MAGIC):
        return bool(data) and name.lower().endswith(".zip")
    named = _by_suffix(name)
    return not (_by_content(data) or (named and (named.zip_member or not named.reader)))


def reader_for(source: Source) -> Reader:
    if not source.data:
        raise PenmarkError("empty file")
    if source.data.startswith(b"\xd0\xcf") and _ENCRYPTED_OFFICE in source.data:
        raise PenmarkError(LOCKED)
    # A mailbox often has no extension, and mixes encodings that cannot be decoded as one.
    if SEPARATOR.match(source.data) and suffix_of(source.name) != ".eml":
        return read_mbox
    found = _by_content(source.data) or _by_suffix(source.name) or _by_opening(source)
    if found is None:
        return read_plain
    if found.reader is None:
        readable = ", ".join(known.name for known in FORMATS if known.reader)
        raise PenmarkError(f"{found.name} files are not supported; give the writer's own words as TXT, {readable}")
    return found.reader


def _by_content(data: bytes) -> Format | None:
    if data.startswith(_ZIP_MAGIC):
        members = set(open_zip(data).namelist())
        return next((known for known in FORMATS if known.zip_member and known.zip_member in members), None)
    return next((known for known in FORMATS if known.magic and data.startswith(known.magic)), None)


def _by_suffix(name: str) -> Format | None:
    suffix = suffix_of(name)
    return next((known for known in FORMATS if suffix in known.suffixes), None)


def _by_opening(source: Source) -> Format | None:
    text = source.text
    # Aozora Bunko's only sure mark, the colophon, stands at the end.
    ends = (
        text if len(text) < 2 * _OPENING_CHARACTERS else f"{text[:_OPENING_CHARACTERS]}\n{text[-_OPENING_CHARACTERS:]}"
    )
    opening = re.sub(r"\r+\n?", "\n", ends)
    return next((known for known in FORMATS if known.opening and known.opening(opening)), None)
