"""Project Gutenberg: the book, without the project's header, credits and licence."""

import re

from penmark.intake.authors import clean_name
from penmark.intake.document import Document
from penmark.intake.formats.source import Source
from penmark.intake.limits import check_length
from penmark.intake.omissions import Piece, cut_spans, whole
from penmark.intake.tidying import split_lines

START = re.compile(
    r"(?im)^[ \t]*(?:\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG(?:[^*]{0,300}\*{3})?|\*END\* ?THE SMALL PRINT).*\n?"
)
_END = re.compile(r"(?im)^[ \t*]{0,8}END OF (?:THE |THIS )?PROJECT GUTENBERG")
_PARAGRAPH = r".*(?:\n[ \t]*\S.*){0,20}\n?"
_CREDITS = re.compile(
    r"(?i)(?:\s*(?:(?:This )?e-?(?:text|book|file) (?:was )?(?:prepared|produced|transcribed)|Produced by|Scanned "
    rf"|Transcribed (?:by|from)|Credits:|Note: Project Gutenberg){_PARAGRAPH}){{1,5}}"
)
_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,2000}\](?:[ \t]*\n)?"
_NOTE = re.compile(
    rf"(?im)(?P<picture>\[Illustration{_BRACKETED})|(?P<page>\[(?:Pg|Page) ?[\divxlc]+\])"
    rf"|\[Transcriber['’]?s? Note{_BRACKETED}|^[ \t]*Transcriber['’]?s?['’]? Notes?\b(?::?[ \t]*\n\n)?{_PARAGRAPH}"
)
_REASONS = {"picture": "picture", "page": "page number", None: "transcriber's note"}
_ITALICS = re.compile(r"(?<!\w)_([^_\s](?:[^_]{0,500}[^_\s])?)_(?!\w)")


def read_gutenberg(source: Source) -> list[Document]:
    check_length(len(source.text))
    return [from_pieces(source, [_ITALICS.sub(r"\1", "\n".join(split_lines(source.text)) + "\n")])]


def from_pieces(source: Source, pieces: list[Piece]) -> Document:
    text = whole(pieces)
    first = start.end() if (start := START.search(text)) else 0
    last = end.start() if (end := _END.search(text, first)) else len(text)
    book = credits.end() if (credits := _CREDITS.match(text, first, last)) else first
    spans = [
        (0, first, "Project Gutenberg header"),
        (first, book, "transcriber's note"),
        *((*note.span(), _REASONS[note.lastgroup]) for note in _NOTE.finditer(text, book, last)),
        (last, len(text), "Project Gutenberg licence"),
    ]
    fields = dict(re.findall(r"(?m)^[ \t]*(Author|Translator)s?: *(.*)", text[:first]))
    # A translation is not in its author's words. The release date is the transcription's, so it is no date.
    role = "claimed_author" if "Translator" in fields else "author"
    return source.document(cut_spans(pieces, spans), **{role: clean_name(fields.get("Author", ""))})
