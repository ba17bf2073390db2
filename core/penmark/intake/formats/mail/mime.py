"""EML and mbox. The standard library's older, plain policy reads several times faster than its newer one."""

import codecs
import re
from binascii import a2b_qp
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from penmark.errors import PenmarkError
from penmark.intake.batch import Failure
from penmark.intake.dates import iso_date
from penmark.intake.document import Document
from penmark.intake.formats.mail.body import MARKS_SIGNATURE, from_html, from_plain
from penmark.intake.formats.mail.charsets import decode_declared
from penmark.intake.formats.mail.letter import Letter, to_document
from penmark.intake.formats.mail.quotes import FORWARDED
from penmark.intake.formats.source import Source, parsing
from penmark.intake.limits import check_count
from penmark.intake.omissions import Piece, cut_lines, whole

# Not every program escapes a body's "From ", so a separator must also have a time and a header after it.
SEPARATOR = re.compile(rb"(?m)^From \S* .{0,60}\d:\d\d.{0,40}\n(?=[!-9;-~]{1,80}:)")
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_EMLX_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n")
_PADDED_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")
_ENCRYPTED = "encrypted; decrypt it in the mail program and save it again"


def read_eml(source: Source) -> list[Document]:
    data = _mail_bytes(source)
    if length := _EMLX_LENGTH.match(data):
        data = data[length.end() : length.end() + int(length[1])]
    with parsing("mail"):
        return [to_document(source.name, _letter(data), source.join_lines)]


def read_mbox(source: Source) -> list[Document | Failure]:
    data = _mail_bytes(source)
    bounds = []
    for separator in SEPARATOR.finditer(data):
        bounds.append(separator.span())
        check_count(len(bounds))
    if not bounds or data[: bounds[0][0]].strip():
        bounds.insert(0, (0, 0))
    records: list[Document | Failure] = []
    known_as: dict[str | None, str | None] = {}
    for number, ((_, start), (stop, _)) in enumerate(zip(bounds, [*bounds[1:], (len(data), 0)], strict=True), 1):
        place = f"{source.name}:{number}"
        try:
            with parsing("mail"):
                letter = _letter(_ESCAPED_FROM.sub(rb"\1", data[start:stop]))
                records.append(document := to_document(place, letter, source.join_lines))
            if letter.name and letter.address and "@" not in letter.name:
                known_as.setdefault(letter.address.lower(), document.author)
        except PenmarkError as error:
            records.append(Failure(place, str(error)))
    # Someone who sends with a name from one device and without from another is one author.
    return [
        replace(record, author=known_as[record.author])
        if isinstance(record, Document) and record.author in known_as
        else record
        for record in records
    ]


def sent_on(stamp: str) -> str | None:
    """The day in the sender's own time zone."""
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(stamp).date().isoformat()
    with suppress(PenmarkError):
        return iso_date(stamp[:100])
    return None


def _mail_bytes(source: Source) -> bytes:
    is_utf16 = source.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in source.data[:4]
    data = source.text.encode() if is_utf16 else source.data.removeprefix(codecs.BOM_UTF8)
    return (data.replace(b"\r\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")).lstrip()


def _letter(data: bytes) -> Letter:
    message = message_from_bytes(data)
    headers = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    if not headers.keys() & {"from", "to", "date", "subject", "content-type"}:
        raise PenmarkError("damaged, or not an e-mail: it has no headers")
    sender = " ".join(decode_declared(headers.get("from", "").encode("ascii", "surrogateescape")[:1000], None).split())
    if match := re.fullmatch(r"([^<>\"]*)<([^<>]*)>", sender):
        name, address = match.groups()
    else:
        name, address = parseaddr(sender) if "@" in sender else (sender, "")
    return Letter(_decoded(name), address, sent_on(headers.get("date") or headers.get("sent", "")), _body(message))


def _decoded(header: str) -> str:
    with suppress(HeaderParseError):
        parts = decode_header(header)
        return "".join(part if isinstance(part, str) else decode_declared(part, charset) for part, charset in parts)
    return header


def _body(part: Message) -> list[Piece]:
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
        raise PenmarkError(_ENCRYPTED)
    if kind.startswith("message/"):
        texts = (_text(inner) for inner in part.walk() if inner.get_content_type() == "text/plain")
        return [cut_lines("\n".join(texts) or kind, FORWARDED)]
    if part.is_multipart():
        children = list(_children(part))
        if kind == "multipart/alternative" and children:
            return _body(_best_alternative(children))
        return [piece for child in children for piece in _body(child)]
    if kind.startswith("multipart/"):
        raise PenmarkError("damaged: the parts of the message cannot be found")
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment" or part.get_filename():
        return [cut_lines(_decoded(part.get_filename() or kind), "attachment")]
    if kind == "text/html":
        return from_html(_text(part))
    flowed, delete_space = (str(part.get_param(name, "")).lower() for name in ("format", "delsp"))
    pieces = from_plain(_text(part), flowed=flowed == "flowed", delete_space=delete_space == "yes")
    if whole(pieces).lstrip().startswith("-----BEGIN PGP MESSAGE"):
        raise PenmarkError(_ENCRYPTED)
    return pieces


def _children(part: Message) -> Iterator[Message]:
    return (child for child in part.get_payload() if isinstance(child, Message))


def _best_alternative(children: list[Message]) -> Message:
    """The plain text, unless it is empty or only the HTML shows where the signature is."""
    plain = next((child for child in children if child.get_content_type() == "text/plain"), None)
    for child in children:
        markup = next((_text(inner) for inner in child.walk() if inner.get_content_type() == "text/html"), "")
        if markup and (plain is None or MARKS_SIGNATURE.search(markup) or not _text(plain).strip()):
            return child
    return children[0] if plain is None else plain


def _text(part: Message) -> str:
    # The library takes a padded header for an unknown encoding, and hands back the encoded text.
    encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
    body = copy(part)
    del body["Content-Transfer-Encoding"]
    if encoding != "quoted-printable":
        body["Content-Transfer-Encoding"] = encoding
    payload = body.get_payload(decode=True)
    if encoding == "quoted-printable" and isinstance(payload, bytes):
        # Relays may pad a line after its soft break (RFC 2045, 6.7), and the library then leaves the "=" in the text.
        payload = a2b_qp(_PADDED_BREAK.sub(b"=", payload))
    return decode_declared(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
