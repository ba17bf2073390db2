"""Markdown: the prose, without markup, code blocks, pictures or front matter."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from penmark.intake.document import Document
from penmark.intake.formats.source import Source, require_text
from penmark.intake.limits import check_length
from penmark.intake.omissions import Cut, Piece, cut_lines, kept, locate
from penmark.intake.tidying import assemble, split_lines
from penmark.intake.wrapping import find_wraps, stops_mid_sentence

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_HIDDEN_HTML = re.compile(r"\s*<(?:!--|script|style)", re.IGNORECASE)
_LINE_BREAK_TAG = re.compile(r"<br\b|</(?:p|div|li|td|h\d)>", re.IGNORECASE)


def read_markdown(source: Source) -> list[Document]:
    check_length(len(source.text))
    markup = "\n".join(split_lines(source.text))
    pieces: list[Piece] = []
    if front_matter := _FRONT_MATTER.match(markup):
        pieces.append(cut_lines(front_matter[0], "front matter"))
        markup = markup[front_matter.end() :]
    # Wrapping was done with the markup in place, so that is where it is measured.
    wrapped = find_wraps(markup.split("\n"))
    lines: list[str] = []
    wraps: list[bool] = []
    for block in _passages(markup):
        if isinstance(block, Cut):
            pieces.append(block)
            continue
        first_line, inline = block
        parts, soft = _prose_lines(inline)
        passage = [kept(line) for line in parts]
        for offset, line in enumerate(passage):
            runs_on = soft[offset] and (
                wrapped[min(first_line + offset, len(wrapped) - 1)] or _runs_on(line, passage[offset + 1])
            )
            lines.append(" ".join(split_lines(line)))
            wraps.append(source.join_lines and runs_on)
            pieces += [*parts[offset], "\n"]
    text = require_text(assemble(lines, wraps))
    return [Document(source.name, text, left_out=locate(pieces, text))]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An indented paragraph is far more often prose than code.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


def _passages(markup: str) -> Iterator[Cut | tuple[int, list["Token"]]]:
    for block in _parser().parse(markup):
        if block.type == "fence":
            yield cut_lines(block.content, "code")
        elif block.type == "html_block" and _HIDDEN_HTML.match(block.content):
            yield cut_lines(block.content, "hidden text")
        elif block.type == "html_block":
            (block,) = _parser().parseInline(block.content)
        if block.children:
            yield (block.map[0] if block.map else 0), block.children


def _prose_lines(inline: list["Token"]) -> tuple[list[list[Piece]], list[bool]]:
    """A passage's lines, and for each whether it ends in a break that Markdown would close up."""
    lines: list[list[Piece]] = [[]]
    soft = []
    for token in inline:
        if token.type in ("text", "code_inline"):
            lines[-1].append(token.content)
        elif token.type == "image":
            lines[-1].append(Cut(token.content, "picture"))
        elif token.type.endswith("break") or (token.type == "html_inline" and _LINE_BREAK_TAG.match(token.content)):
            soft.append(token.type == "softbreak")
            lines.append([])
    return lines, [*soft, False]


def _runs_on(line: str, following: str) -> bool:
    is_salutation = line.endswith(",") and len(line.split()) <= 3
    return following[:1].islower() and stops_mid_sentence(line, following) and not is_salutation
