"""Messages to one document for each sender."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from penmark.errors import PenmarkError
from penmark.intake.authors import clean_name
from penmark.intake.document import Document
from penmark.intake.formats.source import Source
from penmark.intake.limits import check_count, check_length
from penmark.intake.omissions import Cut, Piece, cut_lines, kept, locate, whole
from penmark.intake.tidying import tidy

SYSTEM, ATTACHMENT, DELETED = "system line", "attachment", "deleted message"
_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")


class Message(NamedTuple):
    """`sender` is empty for a line that the app wrote."""

    sender: str
    date: str | None
    pieces: list[Piece]


def chat_lines(text: str) -> list[str]:
    """Lines with their direction marks, by which an iPhone tells its own words from the writer's."""
    return re.split(r"\r*\n|\r", text.rstrip("\x1a"))


def pool(source: Source, messages: Iterable[Message]) -> Iterator[Document]:
    """Lines that belong to nobody with words of their own are shown with the previous writer's."""
    held = list(messages)
    names = {sender: clean_name(sender.strip("~\u200e\u202a\u202f\u00a0 ")) for sender in {m.sender for m in held}}
    check_count(len(names))
    writers = dict.fromkeys(names[m.sender] for m in held if names[m.sender] and kept(m.pieces).strip())
    if not writers:
        raise PenmarkError("empty: the chat holds no written messages")
    pooled: dict[str | None, list[Piece]] = {writer: [] for writer in writers}
    dates: dict[str | None, str | None] = {}
    current = next(iter(writers))
    for message in held:
        if (name := names[message.sender]) in pooled:
            current = name
            dates[name] = dates.get(name) or message.date
            pooled[name] += _on_one_line(message.pieces)
        else:
            pooled[current].append(cut_lines(f"{name}: " * bool(name) + whole(message.pieces), SYSTEM))
    for name, pieces in pooled.items():
        check_length(len(words := kept(pieces)))
        text = tidy(words, join_lines=False)
        yield Document(f"{source.name}:{name}", text, name, dates[name], locate(pieces, text), "chat")


def _on_one_line(pieces: list[Piece]) -> list[Piece]:
    if not kept(pieces).strip():
        return [cut_lines(*piece) for piece in pieces if isinstance(piece, Cut)]
    flat: list[Piece] = [
        _LINE_BREAK.sub(" ", piece) if isinstance(piece, str) else Cut(_LINE_BREAK.sub(" ", piece.text), piece.reason)
        for piece in pieces
    ]
    return [*flat, "\n"]
