"""Zips and gzip files, unpacked in memory within the limits."""

import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from penmark.errors import PenmarkError
from penmark.intake import limits

GZIP_MAGIC = b"\x1f\x8b"
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
# Names are too short to tell every code page apart: these are macOS, Japanese and Western Windows.
_NAME_ENCODINGS = ("utf-8", "cp932", "cp850")
_JUNK = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r"})
# WhatsApp's and Aozora Bunko's zips hold one text, with the media that it refers to.
_EXPORTED_TEXT = re.compile(r"(?i)_chat\.txt|.*WhatsApp.*\.txt")
_MEDIA = re.compile(r"(?i).*\.(?:jpe?g|png|webp|gif|heic|mp4|mov|3gp|opus|m4a|aac|mp3|vcf|was)")
_ILLUSTRATION = re.compile(r"fig\d+_\d+\.png")


class Allowance:
    """The bytes that one input may still unpack to, shared by all archives nested in it."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, size: int) -> None:
        limits.check_size(self.spent + size, limits.UNPACKED_BYTES, "the unpacked size")
        self.spent += size


def is_junk(name: str) -> bool:
    """Whether a file or folder is one that the system or Office made unasked."""
    return name.startswith((".", "~$")) or name.lower() in _JUNK


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except PenmarkError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise PenmarkError(f"damaged, or not the kind of file that its name says ({error})") from error


def open_zip(data: bytes) -> zipfile.ZipFile:
    # Listing takes far more memory than the entries do on disk, so count them first.
    # Up to half may be folders and macOS's shadow files.
    limits.check_count(data.count(b"PK\x01\x02") // 2)
    with _naming_damage():
        return zipfile.ZipFile(io.BytesIO(data))


def list_members(archive: zipfile.ZipFile) -> list[tuple[tuple[str, ...], zipfile.ZipInfo]]:
    """The files of a zip with the parts of their paths, sorted as a folder's would be."""
    members = []
    for name, entry in zip(_member_names(archive), archive.infolist(), strict=True):
        path = unicodedata.normalize("NFC", name).replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
        if parts and not path.endswith("/") and not any(map(is_junk, parts)):
            members.append((parts, entry))
    chats = {parts[:-1] for parts, _ in members if _EXPORTED_TEXT.fullmatch(parts[-1])}
    texts = (
        (parts, entry)
        for parts, entry in members
        if not (parts[:-1] in chats and _MEDIA.fullmatch(parts[-1])) and not _ILLUSTRATION.fullmatch(parts[-1])
    )
    return sorted(texts, key=lambda member: member[0])


def _member_names(archive: zipfile.ZipFile) -> list[str]:
    import chardet

    entries = archive.infolist()
    # zipfile reads unflagged names as CP437, which gives their bytes back unchanged.
    raw = {
        entry: entry.filename.encode("cp437", "replace")
        for entry in entries
        if not entry.flag_bits & _UTF8_NAMES and not entry.filename.isascii()
    }
    found = chardet.detect(b"\n".join(raw.values()), include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")
    encoding = found["encoding"] or "cp850"
    return [raw[entry].decode(encoding, "replace") if entry in raw else entry.filename for entry in entries]


def read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise PenmarkError("password-protected; unpack the zip with its password first")
    # zipfile cannot bound the memory of the other methods.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PenmarkError("packed with a method other than Deflate; unpack the zip first")
    limits.check_size(entry.file_size, limits.FILE_BYTES, "the file")
    with _naming_damage(), archive.open(entry) as member:
        return member.read(entry.file_size + 1)


def gunzip(data: bytes, allowance: Allowance) -> bytes:
    with _naming_damage(), gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
        unpacked = packed.read(limits.FILE_BYTES + 1)
    allowance.spend(len(unpacked))
    limits.check_size(len(unpacked), limits.FILE_BYTES, "the unpacked file")
    return unpacked


def check_office_size(data: bytes) -> None:
    """DOCX and XLSX files are zips too, which their libraries unpack whole."""
    entries = open_zip(data).infolist()
    limits.check_size(sum(entry.file_size for entry in entries), limits.UNPACKED_BYTES, "the unpacked size")
    markup = sum(entry.file_size for entry in entries if entry.filename.endswith((".xml", ".rels")))
    limits.check_size(markup, limits.OFFICE_XML_BYTES, "the unpacked XML")
