"""One form for the same words, however they were laid out."""

import re
import unicodedata

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.document import Document
from penmark.intake.joining import join_wrapped
from penmark.intake.wrapping import find_wraps

# "\r\r\n" is what a CRLF file becomes when Windows converts it a second time.
_LINE_END = re.compile(r"\r\r?\n|[\r\v\x85\u2028]")
# Joiners and variation selectors stay: emoji and several scripts are spelt with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]"
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")


def tidy(text: str, *, join_lines: bool = True) -> str:
    """Return `text` with one paragraph a line, single spaces and no invisible characters.

    Spelling, case, punctuation, width and emoji stay as written.
    With `join_lines=False`, every non-empty line stays a line.
    """
    lines = split_lines(text)
    return assemble(lines, find_wraps(lines) if join_lines else [False] * len(lines))


def as_document(text: str | Document, name: str, author: str | None = None, *, join_lines: bool = True) -> Document:
    """A document as it is, or a string read as if it were a text file called `name`."""
    if isinstance(text, Document):
        return text
    if not isinstance(text, str):
        raise PenmarkError(f"{name}: expected a text or a Document, not {type(text).__name__}.")
    limits.check_length(len(text))
    return Document(name, tidy(text, join_lines=join_lines), author)


def split_lines(text: str) -> list[str]:
    """Lines with their indents and soft hyphens, which still say how to join them."""
    # A page break may fall inside a sentence, so it is no more than a line end.
    text = _LINE_END.sub("\n", text).replace("\n\f", "\n").replace("\f\n", "\n").replace("\f", "\n")
    text = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text).replace("\u2029", "\n\n"))
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text).split("\n")


def assemble(lines: list[str], wraps: list[bool]) -> str:
    """The tidy text, where `wraps[i]` says that line i runs on into the next non-empty line."""
    paragraphs: list[list[str]] = []
    runs_on = False
    for line, wrapped in zip(lines, wraps, strict=True):
        if words := line.split():
            if not runs_on:
                paragraphs.append([])
            paragraphs[-1].append(" ".join(words))
            runs_on = wrapped
    joined = join_wrapped(paragraphs)
    visible = (" ".join(text.replace("\xad", "").split()) if "\xad" in text else text for text in joined)
    return unicodedata.normalize("NFC", "\n".join(filter(None, visible)))
