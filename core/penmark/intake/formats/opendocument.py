"""ODT: the body as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake.archives import check_office_size, open_zip
from penmark.intake.document import Document
from penmark.intake.formats.claims import claims
from penmark.intake.formats.office import xml_part
from penmark.intake.formats.source import LOCKED, Source, parsing
from penmark.intake.omissions import Cut, Piece, cut_lines, whole

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NO_TEXT = frozenset(
    {"tracked-changes", "change-info", "creator", "creator-initials", "date", "note-citation", "number"}
    | {"binary-data", "title", "desc", "table-of-content-source", "forms"}
)
_CUT = {
    "annotation": "comment",
    "note": "footnote",
    "ruby-text": "ruby",
    "hidden-text": "hidden text",
    "table-of-content": "table of contents",
}
_XML_SPACE = re.compile(r"[ \t\r\n]+")


def read_odt(source: Source) -> list[Document]:
    with parsing("ODT"):
        check_office_size(source.data)
        archive = open_zip(source.data)
        if xml_part(archive, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise PenmarkError(LOCKED)
        content, styles, metadata = (xml_part(archive, f"{part}.xml") for part in ("content", "styles", "meta"))
        body = content.find("{*}body/{*}text")
        if body is None:
            raise PenmarkError("not an OpenDocument text; save a spreadsheet as XLSX or CSV")
        walker = _Walker(content, styles)
        head, foot = (
            [
                cut_lines(whole(walker.inside(part, [])), f"running {kind}")
                for part in styles.iterfind(f".//{_STYLE}master-page/*")
                if part.tag.startswith(_STYLE + kind)
            ]
            for kind in ("header", "footer")
        )
        pieces = [*head, *walker.inside(body, []), *foot]
    author = metadata.findtext(".//{*}initial-creator") or metadata.findtext(".//{*}creator")
    stamp = metadata.findtext(".//{*}creation-date") or metadata.findtext(".//{*}date")
    return [source.document(pieces, **claims(author, stamp))]


class _Walker:
    def __init__(self, content: Any, styles: Any) -> None:
        self._hidden = {
            properties.getparent().get(f"{_STYLE}name")
            for part in (content, styles)
            for properties in part.iter(f"{_STYLE}text-properties")
            if properties.get(f"{_TEXT}display") == "none"
        } - {None}
        # Deleted text is stored apart from the body, which holds only a mark in its place.
        self._deletions = {
            region.get(f"{_TEXT}id") or region.get("{http://www.w3.org/XML/1998/namespace}id"): deletion
            for region in content.iter(f"{_TEXT}changed-region")
            for deletion in region.iterfind(f"{_TEXT}deletion")
        }

    def inside(self, parent: Any, frames: list[Any], in_paragraph: bool = False) -> Iterator[Piece]:
        if in_paragraph:
            yield _XML_SPACE.sub(" ", parent.text or "")
        for element in parent:
            if isinstance(element.tag, str):
                yield from self._element(element, frames, in_paragraph)
            if in_paragraph:
                yield _XML_SPACE.sub(" ", element.tail or "")

    def _element(self, element: Any, frames: list[Any], in_paragraph: bool) -> Iterator[Piece]:
        name = element.tag.rpartition("}")[2]
        is_paragraph = name in ("p", "h")
        if name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "change":
            deletion = self._deletions.pop(element.get(f"{_TEXT}change-id"), [])
            yield Cut(whole(self.inside(deletion, [])).strip("\n"), "deleted tracked text")
        elif reason := _CUT.get(name) or (element.get(f"{_TEXT}style-name") in self._hidden and "hidden text"):
            text = whole(self.inside(element, [], in_paragraph or is_paragraph))
            yield Cut(text.replace("\n", " "), reason) if in_paragraph else cut_lines(text, reason)
        elif name == "text-box" and in_paragraph:
            frames.append(element)
        elif is_paragraph:
            anchored: list[Any] = []
            yield from self.inside(element, anchored, True)
            yield "\n"
            for frame in anchored:
                yield from self.inside(frame, [])
        elif name not in _NO_TEXT or (element.tag.startswith(_TEXT) and name in ("date", "title")):
            yield from self.inside(element, frames, in_paragraph)
