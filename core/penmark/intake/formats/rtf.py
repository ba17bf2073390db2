"""RTF. Stripping libraries keep deleted and hidden text, and cannot say what they dropped."""

import codecs
import re
from dataclasses import dataclass, replace
from itertools import groupby

from penmark.errors import PenmarkError
from penmark.intake.document import Document
from penmark.intake.formats.claims import claims
from penmark.intake.formats.source import Source
from penmark.intake.limits import check_length
from penmark.intake.omissions import Cut, Piece

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.DOTALL,
)
_CHARACTERS = {
    **dict.fromkeys(("par", "line", "sect", "page", "cell", "nestcell", "row", "\n", "\r"), "\n"),
    **dict.fromkeys(("emspace", "enspace", "qmspace", "~"), " "),
    **{"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "_": "-", "zwj": "\u200d", "zwnj": "\u200c"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
_NOWHERE, _FIELD, _AUTHOR = "nowhere", "field", "author"
_DESTINATIONS = {
    **dict.fromkeys(("header", "headerl", "headerr", "headerf"), "running header"),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), "running footer"),
    **dict.fromkeys(("fonttbl", "colortbl", "stylesheet", "info", "pict", "objdata", "listtext", "pntext"), _NOWHERE),
    **dict.fromkeys(("nonshppict", "shprslt", "revtbl", "xe", "tc", "sp", "NeXTGraphic"), _NOWHERE),
    **{"footnote": "footnote", "annotation": "comment", "fldinst": _FIELD, "shpinst": ""},
}
_SWITCHES = {"deleted": "deleted tracked text", "v": "hidden text"}
_CODE_PAGES = {
    **{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 0: 1252},
}
_DATE_PARTS = ("yr", "mo", "dy")
# Word writes ruby as an equation field, with the reading raised over its base.
_RUBY = re.compile(r"\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)")
_DEEPEST = 1_000


@dataclass
class _Group:
    destination: str = ""
    switched_off: frozenset[str] = frozenset()
    font: int | None = None
    fallback_length: int = 1
    is_creation_time: bool = False


def read_rtf(source: Source) -> list[Document]:
    pieces, claimed = parse_rtf(source.data)
    return [source.document(pieces, **claimed)]


def parse_rtf(data: bytes) -> tuple[list[Piece], dict[str, str | None]]:
    """The passages and the metadata's claims."""
    if not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf"):
        raise PenmarkError("damaged, or not an RTF file")
    parser = _Parser()
    parser.feed(data[data.index(b"{") :])
    pieces: list[Piece] = []
    author = ""
    for destination, runs in groupby(parser.runs, key=lambda run: run[0]):
        text = "".join(text for _, text in runs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if not destination:
            pieces.append(text)
        elif destination == _AUTHOR:
            author = text
        elif destination != _FIELD:
            pieces.append(Cut(text + "\n" * destination.startswith("running"), destination))
        else:
            for reading, base in _RUBY.findall(text):
                pieces += [base, Cut(reading, "ruby")]
    return pieces, claims(author, "{:04}-{:02}-{:02}".format(*(parser.created.get(part, 0) for part in _DATE_PARTS)))


def code_page(number: int) -> str:
    """Python's name for a Windows code page; Western if it has none."""
    name = {10000: "mac-roman", 20127: "cp1252", 28591: "cp1252", 51932: "euc-jp"}.get(number, f"cp{number}")
    try:
        return codecs.lookup("iso2022-jp" if 50220 <= number <= 50222 else name).name
    except LookupError:
        return "cp1252"


class _Parser:
    def __init__(self) -> None:
        self.runs: list[tuple[str, str]] = []
        self.created: dict[str, int] = {}
        self._group = _Group()
        self._outer: list[_Group] = []
        self._encodings: dict[int | None, str] = {}
        self._encoding = "cp1252"
        self._default_font: int | None = None
        # Both bytes of a Japanese character must be in hand before either is decoded.
        self._bytes = bytearray()
        self._to_skip = 0
        self._is_optional = False
        self._length = 0

    def feed(self, data: bytes) -> None:
        position = 0
        while token := _TOKEN.match(data, position):
            position = token.end()
            if token["text"]:
                self._add_bytes(token["text"].translate(None, b"\r\n\0"))
            elif token["hex"]:
                self._add_bytes(bytes([int(token["hex"], 16)]))
            elif token["symbol"] in (b"\\", b"{", b"}"):
                self._add_bytes(token["symbol"])
            elif token["word"] == b"bin":
                position += max(int(token["number"] or 0), 0)
            else:
                self._flush()
                if token["brace"] == b"{":
                    self._open()
                elif token["brace"]:
                    self._group, self._to_skip = self._outer.pop(), 0
                    if not self._outer:
                        return
                else:
                    number = int(token["number"]) if token["number"] else None
                    self._control((token["word"] or token["symbol"]).decode("latin-1"), number)
        raise PenmarkError("damaged: the RTF breaks off before its end")

    def _open(self) -> None:
        if len(self._outer) > _DEEPEST:
            raise PenmarkError(f"groups are nested over the limit of {_DEEPEST:,} deep")
        self._outer.append(self._group)
        self._group, self._to_skip = replace(self._group), 0

    def _control(self, word: str, number: int | None) -> None:
        group, optional, self._is_optional = self._group, self._is_optional, word == "*"
        if word == "author":
            group.destination = _AUTHOR
        elif word in _DESTINATIONS or optional:
            destination = _DESTINATIONS.get(word, _NOWHERE)
            if group.destination != _NOWHERE and destination:
                group.destination = destination
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _SWITCHES:
            reason = {_SWITCHES[word]}
            group.switched_off = group.switched_off - reason if number == 0 else group.switched_off | reason
        elif word == "plain":
            group.switched_off, group.font = frozenset(), None
        elif word == "creatim":
            group.is_creation_time = True
        elif word == "mac":
            self._encoding = "mac-roman"
        elif number is not None:
            self._set(word, number)

    def _set(self, word: str, number: int) -> None:
        group = self._group
        if word == "u":
            self._add(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        elif word == "uc":
            group.fallback_length = max(number, 0)
        elif word == "f":
            group.font = number
        elif word == "deff":
            self._default_font = number
        elif word == "fcharset" and number in _CODE_PAGES:
            self._encodings[group.font] = code_page(_CODE_PAGES[number])
        elif word == "ansicpg":
            self._encoding = code_page(number)
        elif word in _DATE_PARTS and group.is_creation_time:
            self.created[word] = number

    def _add_bytes(self, data: bytes) -> None:
        skipped = min(self._to_skip, len(data))
        self._to_skip -= skipped
        if self._group.destination != _NOWHERE:
            self._bytes += data[skipped:]

    def _flush(self) -> None:
        if self._bytes:
            font = self._default_font if self._group.font is None else self._group.font
            self._add(self._bytes.decode(self._encodings.get(font, self._encoding), "replace"))
            self._bytes.clear()

    def _add(self, text: str) -> None:
        if self._group.destination != _NOWHERE:
            self._length += len(text)
            check_length(self._length)
            self.runs.append((self._group.destination or min(self._group.switched_off, default=""), text))
