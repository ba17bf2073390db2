"""DOCX: the body as it reads with every tracked change accepted."""

import io
from collections.abc import Iterator
from typing import Any

from penmark.intake.archives import check_office_size
from penmark.intake.document import Document
from penmark.intake.formats.source import Source, parsing

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word stores a text box twice, the second time as a fallback for older versions.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = frozenset({f"{_W}del", f"{_W}moveFrom", f"{_W}rt", f"{_W}pPr", f"{_W}rPr", _FALLBACK})
_CHARACTERS = {
    f"{_W}tab": "\t",
    f"{_W}br": "\n",
    f"{_W}cr": "\n",
    f"{_W}noBreakHyphen": "-",
}


def read_docx(source: Source) -> list[Document]:
    import docx

    with parsing("DOCX"):
        check_office_size(source.data)
        # python-docx's own paragraphs leave out tracked insertions and repeat merged cells.
        text = "".join(_text_of(docx.Document(io.BytesIO(source.data)).element.body, []))
    return [Document(source.name, source.tidied(text))]


def _text_of(parent: Any, text_boxes: list[Any]) -> Iterator[str]:
    for element in parent:
        tag = element.tag
        if tag == f"{_W}t":
            yield element.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag == f"{_W}txbxContent":
            text_boxes.append(element)
        elif tag == f"{_W}p":
            yield from _paragraph(element)
        elif tag not in _LEFT_OUT and not _is_hidden_run(element):
            yield from _text_of(element, text_boxes)


def _paragraph(paragraph: Any) -> Iterator[str]:
    # A text box is anchored anywhere in a sentence, so it waits until the paragraph has ended.
    text_boxes: list[Any] = []
    yield from _text_of(paragraph, text_boxes)
    if text_boxes or paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is None:
        yield "\n"
    for box in text_boxes:
        yield from _text_of(box, [])


def _is_hidden_run(element: Any) -> bool:
    vanish = element.find(f"{_W}rPr/{_W}vanish")
    return vanish is not None and vanish.get(f"{_W}val") not in ("0", "false", "off")
