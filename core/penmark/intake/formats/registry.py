"""Chooses a file's reader: by its first bytes, which cannot be renamed, and then by its extension."""

import re
from dataclasses import dataclass

from penmark.errors import PenmarkError
from penmark.intake.archives import GZIP_MAGIC, open_zip
from penmark.intake.formats.delimited import read_delimited
from penmark.intake.formats.excel import read_xlsx
from penmark.intake.formats.jsonl import read_jsonl
from penmark.intake.formats.markdown import read_markdown
from penmark.intake.formats.pdf import read_pdf
from penmark.intake.formats.plain import read_plain
from penmark.intake.formats.source import Reader, Source, suffix_of
from penmark.intake.formats.word import read_docx


@dataclass(frozen=True)
class Format:
    """A kind of file. One without a reader is known only so that it is refused by name."""

    name: str
    reader: Reader | None
    suffixes: tuple[str, ...] = ()
    magic: bytes = b""
    zip_member: str = ""
    opening: str = ""
    """A pattern for the start of a text file, tried where the extension says no more than "text"."""


_CHAT_STAMP = r"\u200e?\[?\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?[:.]\d\d[^\n\]]{0,10}(?:\]| -) "

FORMATS = (
    Format("PDF", read_pdf, (".pdf",), magic=b"%PDF-"),
    Format("DOCX", read_docx, (".docx",), zip_member="word/document.xml"),
    Format("XLSX", read_xlsx, (".xlsx",), zip_member="xl/workbook.xml"),
    Format("Markdown", read_markdown, (".md", ".markdown")),
    Format("CSV or TSV", read_delimited, (".csv", ".tsv", ".tab")),
    Format("JSON Lines", read_jsonl, (".jsonl", ".ndjson"), opening=r'\s*\{(?="|\s+")[^\n]*"text"\s*:'),
    Format("JSON or XML", None, (".json", ".xml")),
    Format("old Office or Outlook", None, (".doc", ".xls", ".msg"), magic=b"\xd0\xcf\x11\xe0"),
    Format("OpenDocument", None, (".odt", ".ods", ".odp"), zip_member="content.xml"),
    Format("EPUB, Pages or PowerPoint", None, (".epub", ".pages", ".pptx")),
    Format("RTF", None, (".rtf",), magic=b"{\\rtf"),
    Format("HTML", None, (".html", ".htm", ".xhtml"), opening=r"(?i)\s*<(?:!doctype html|html|\?xml)"),
    Format(
        "e-mail",
        None,
        (".eml", ".emlx", ".mbox"),
        opening=r"(?i)(?:From .+\n)?(?:[\w-]+:.*\n|[ \t].*\n)*(?:Message-ID|MIME-Version|Received):",
    ),
    Format("WhatsApp chat", None, opening=rf"{_CHAT_STAMP}(?s:.*?)\n{_CHAT_STAMP}"),
    Format("LINE chat", None, opening=r"\[LINE\] "),
    Format("Aozora Bunko", None, opening=r"(?s).*(?:【テキスト中に現れる記号について】|［＃)"),
    Format("Project Gutenberg", None, opening=r"(?s).*\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG"),
)
_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_OPENING_CHARACTERS = 4_000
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
        raise PenmarkError("password-protected; save a copy without the password")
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
    opening = source.text[:_OPENING_CHARACTERS]
    return next((known for known in FORMATS if known.opening and re.match(known.opening, opening)), None)
