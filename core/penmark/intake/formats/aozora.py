"""Aozora Bunko: the work, without ruby, the typist's notes and the colophon."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from penmark.intake.authors import clean_name
from penmark.intake.document import Document
from penmark.intake.formats.html_text import names
from penmark.intake.formats.source import Source
from penmark.intake.limits import check_length
from penmark.intake.omissions import Cut, Piece, cut_lines, whole
from penmark.intake.tidying import split_lines

_TITLE, _COLOPHON, _NOTE = "title and author", "colophon", "typist's note"
_XHTML_CLASSES = {
    "metadata": _TITLE,
    **dict.fromkeys(("bibliographical_information", "notation_notes", "after_text", "card"), _COLOPHON),
    **dict.fromkeys(("notes", "kaeriten", "okurigana"), _NOTE),
}
_HEAD = re.compile(r"\s*((?:(?!-{10}).{1,100}\n){1,6}?)(?:[ \t　]*\n|(?=-{10}))")
_LEGEND = re.compile(r"\s*-{10,}\s*\n(?s:.{0,4000}?)\n-{10,}.*\n")
_FOOT = re.compile(r"(?m)^(?:(?:翻訳の)?底本[・：:]|［＃本文終わり］)")
_NOTATION = re.compile(
    r"(?P<gaiji>※)?(?P<note>［＃(?:[^［］\n]|［[^［］\n]{0,200}］){0,600}］)"
    r"|(?P<ruby>《[^《》\n]{0,100}》)|｜(?=[^｜《\n]{1,200}《)|〔(?P<accented>[ -~]{1,500})〕"
)
_JIS_POSITION = re.compile(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+(2?[0-9A-CF][0-9A-F]{3})\b")
_ACCENTS = dict(zip("`'^~:&,_", "\u0300\u0301\u0302\u0303\u0308\u030a\u0327\u0304", strict=True))
_ACCENTED = re.compile(r"(?i)[aeiou][`'^:_]|[ano]~|a&|c,|y[':]")
_LETTERS = {"ae&": "æ", "AE&": "Æ", "oe&": "œ", "OE&": "Œ", "s&": "ß", "o/": "ø", "O/": "Ø"}
_FIRST_PRINTING = re.compile(r"(?m)^初出[：:].*(?:\n[ \t　]+\S.*)*")
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?=[(年])|(明治|大正|昭和|平成)(\d\d?|元)年")
_YEAR_BEFORE_ERA = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988}
_ROLE = re.compile(r"(?:訳|譯|編|校訂|校注)$")


def is_aozora(text: str) -> bool:
    if "【テキスト中に現れる記号について】" in text or re.search(r"［＃[^］\n]{1,200}］", text):
        return True
    return bool(_FOOT.search(text)) and any(mark in text for mark in ("青空文庫", "入力：", "《"))


def read_aozora(source: Source) -> list[Document]:
    check_length(len(source.text))
    text = "\n".join(split_lines(source.text))
    head = _HEAD.match(text)
    # An excerpt has no title lines, and its first paragraph must not be taken for them.
    titles = head[1] if head and "。" not in head[1] and "［＃" not in head[1].replace("※［＃", "") else ""
    after_titles = head.end() if head and titles else 0
    first = legend.end() if (legend := _LEGEND.match(text, after_titles)) else after_titles
    last = foot.start() if (foot := _FOOT.search(text, first)) else len(text)
    pieces = [
        cut_lines(titles, _TITLE),
        cut_lines(text[after_titles:first], _NOTE),
        *_without_notation(text[first:last]),
        cut_lines(text[last:], _COLOPHON),
    ]
    return [_document(source, pieces)]


def marked_in_xhtml(tag: str, attributes: Mapping[str, str], around: list[str]) -> str:
    found = names(attributes)
    if tag in ("h1", "h2") and {"title", "subtitle", "author", "translator"}.intersection(found):
        return _TITLE
    return next((_XHTML_CLASSES[name] for name in found if name in _XHTML_CLASSES), "")


def from_xhtml(source: Source, pieces: list[Piece], meta: Mapping[str, str]) -> Document:
    parts: list[Piece] = []
    for piece in pieces:
        parts += _without_notation(piece) if isinstance(piece, str) and "《" not in piece else [piece]
    document = _document(source, parts)
    if document.author or document.claimed_author:
        return document
    return replace(document, author=clean_name(meta.get("dc.creator", "")))


def _document(source: Source, pieces: list[Piece]) -> Document:
    titles, colophon = (
        whole(piece for piece in pieces if isinstance(piece, Cut) and piece.reason == reason)
        for reason in (_TITLE, _COLOPHON)
    )
    lines = [line.strip() for line in titles.split("\n") if line.strip()][1:]
    writers = [line for line in lines if not _ROLE.search(line)]
    author = "".join(part for part in _without_notation("".join(writers[-1:])) if isinstance(part, str))
    # A translation is not in its author's words.
    role = "claimed_author" if any(line.endswith(("訳", "譯")) for line in lines) else "author"
    fields = {role: clean_name(author), "date": _first_published(colophon)}
    return replace(source, join_lines=False).document(pieces, **fields)


def _first_published(colophon: str) -> str | None:
    """From 初出 only: 底本 is the edition that was typed, often printed after the writer's death."""
    entry = _FIRST_PRINTING.search(colophon)
    if not entry or not (year := _YEAR.search(unicodedata.normalize("NFKC", entry[0]))):
        return None
    return year[1] or str(_YEAR_BEFORE_ERA[year[2]] + int(year[3].replace("元", "1")))


def _without_notation(text: str) -> Iterator[Piece]:
    text = text.replace("／″＼", "〴〵").replace("／＼", "〳〵")
    start = 0
    for match in _NOTATION.finditer(text):
        yield text[start : match.start()]
        start = match.end()
        if match["ruby"]:
            yield Cut(match[0], "ruby")
        elif match["accented"]:
            yield _with_accents(match["accented"]) or match[0]
        elif match["gaiji"] and (character := _described_character(match["note"])):
            yield character
        elif match["note"]:
            yield match["gaiji"] or ""
            yield Cut(match["note"], _NOTE)
    yield text[start:]


def _described_character(note: str) -> str:
    """A character that Shift_JIS lacks, from its place in Unicode or JIS X 0213."""
    if match := _CODE_POINT.search(note):
        return chr(int(match[1], 16))
    if match := _JIS_POSITION.search(note):
        with suppress(ValueError):
            plane = b"\x8f" if match[1] == "2" else b""
            return (plane + bytes([0xA0 + int(match[2]), 0xA0 + int(match[3])])).decode("euc_jis_2004")
    return ""


def _with_accents(spelt: str) -> str:
    """〔cafe'〕 stands for café. Empty if the brackets hold no accent, and so are the writer's."""
    text = spelt
    for notation, letter in _LETTERS.items():
        text = text.replace(notation, letter)
    text = _ACCENTED.sub(lambda match: match[0][0] + _ACCENTS[match[0][1]], text)
    return unicodedata.normalize("NFC", text) if text != spelt else ""
