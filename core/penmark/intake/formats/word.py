"""DOCX: the body as it reads with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

from penmark.intake.archives import check_office_size, open_zip
from penmark.intake.document import Document
from penmark.intake.formats.claims import claims
from penmark.intake.formats.office import xml_part
from penmark.intake.formats.source import Source, parsing
from penmark.intake.omissions import Cut, Piece, cut_lines, whole

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word stores a text box twice, the second time as a fallback for older versions.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NO_TEXT = frozenset({f"{_W}pPr", f"{_W}rPr", _FALLBACK})
_CUT = {f"{_W}del": "deleted tracked text", f"{_W}moveFrom": "moved tracked text", f"{_W}rt": "ruby"}
_CHARACTERS = {
    f"{_W}tab": "\t",
    f"{_W}br": "\n",
    f"{_W}cr": "\n",
    f"{_W}noBreakHyphen": "-",
}
_NOTES = ("comment", "footnote", "endnote")


def read_docx(source: Source) -> list[Document]:
    import docx

    with parsing("DOCX"):
        check_office_size(source.data)
        archive = open_zip(source.data)
        notes = {
            (f"{_W}{kind}Reference", note.get(f"{_W}id")): Cut(f" {_flat(note)} ", kind)
            for kind in _NOTES
            for note in xml_part(archive, f"word/{kind}s.xml")
        }
        head, foot = (
            [
                cut_lines(_flat(xml_part(archive, name)), f"running {kind}")
                for name in archive.namelist()
                if re.fullmatch(rf"word/{kind}\d*\.xml", name)
            ]
            for kind in ("header", "footer")
        )
        # python-docx's own paragraphs leave out tracked insertions and repeat merged cells.
        body = list(_pieces(docx.Document(io.BytesIO(source.data)).element.body, [], notes))
        metadata = xml_part(archive, "docProps/core.xml")
    claimed = claims(metadata.findtext("{*}creator"), metadata.findtext("{*}created"))
    return [source.document([*head, *body, *foot], **claimed)]


_Notes = dict[tuple[str, str], Cut]


def _flat(element: Any) -> str:
    return " ".join(whole(_pieces(element, [], {})).split())


def _pieces(parent: Any, text_boxes: list[Any], notes: _Notes) -> Iterator[Piece]:
    for element in parent:
        tag = element.tag
        if tag in (f"{_W}t", f"{_W}delText"):
            yield element.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag == f"{_W}txbxContent":
            text_boxes.append(element)
        elif tag == f"{_W}p":
            yield from _paragraph(element, notes)
        elif note := notes.get((tag, element.get(f"{_W}id"))):
            yield note
        elif reason := _CUT.get(tag) or (_is_hidden_run(element) and "hidden text"):
            yield Cut(whole(_pieces(element, [], {})), reason)
        elif tag not in _NO_TEXT:
            yield from _pieces(element, text_boxes, notes)


def _paragraph(paragraph: Any, notes: _Notes) -> Iterator[Piece]:
    # A text box is anchored anywhere in a sentence, so it waits until the paragraph has ended.
    text_boxes: list[Any] = []
    yield from _pieces(paragraph, text_boxes, notes)
    is_deleted = not text_boxes and paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None
    yield Cut("\n", _CUT[f"{_W}del"]) if is_deleted else "\n"
    for box in text_boxes:
        yield from _pieces(box, [], notes)


def _is_hidden_run(element: Any) -> bool:
    vanish = element.find(f"{_W}rPr/{_W}vanish")
    return vanish is not None and vanish.get(f"{_W}val") not in ("0", "false", "off")
