"""Where the passages that a reader removed stood in the tidied text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from penmark.intake.document import LeftOut
from penmark.intake.tidying import split_lines

# Tidying adds and drops only these, so the other characters can be counted to find a place again.
_LOOSE = re.compile(r"[\s\xad‐-]+")
_FIRM = re.compile(r"[^\s\xad‐-]+")


class Cut(NamedTuple):
    """A passage that is not the writer's. One that ends in a line break stood on lines of its own."""

    text: str
    reason: str


Piece = str | Cut


def kept(pieces: Iterable[Piece]) -> str:
    return "".join(piece for piece in pieces if isinstance(piece, str))


def whole(pieces: Iterable[Piece]) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in pieces)


def cut_lines(text: str, reason: str) -> Cut:
    return Cut(text + "\n", reason)


def cut_matches(text: str, pattern: re.Pattern[str], reason: str) -> Iterator[Piece]:
    start = 0
    for match in pattern.finditer(text):
        yield text[start : match.start()]
        yield Cut(match[0], reason)
        start = match.end()
    yield text[start:]


def locate(pieces: Iterable[Piece], text: str) -> tuple[LeftOut, ...]:
    """The cuts among `pieces`, placed in `text`, which is their kept part once tidied."""
    found = []
    runs = _FIRM.finditer(text)
    wanted = passed = run_end = at = 0
    before = ""
    for reason, group in groupby(filter(None, pieces), key=lambda piece: isinstance(piece, Cut) and piece.reason):
        if not reason:
            before += "\n".join(split_lines(kept(group)))
            continue
        firm = _LOOSE.sub("", before)
        wanted += len(firm)
        while passed < wanted and (run := next(runs, None)):
            passed += len(run[0])
            run_end = run.end()
        start = run_end - max(passed - wanted, 0) if firm else at
        at = _past_loose(text, max(start, at), before[before.rfind(firm[-1]) + 1 :] if firm else before)
        before = ""
        if passage := _presentable(whole(group), at == len(text) > 0):
            found.append(LeftOut(at, passage, str(reason)))
    return tuple(found)


def _past_loose(text: str, at: int, loose: str) -> int:
    """Step over the spaces and hyphens that stood before a cut, as far as tidying kept them."""
    for character in loose:
        here = text[at : at + 1]
        if here == character or (here == " " and character.isspace()):
            at += 1
    return at


def _presentable(passage: str, at_end: bool) -> str:
    lines = split_lines(passage)
    if lines[-1]:
        return "\n".join(lines) if passage.strip() else ""
    block = "\n".join(filter(None, map(str.strip, lines)))
    return block and (f"\n{block}" if at_end else f"{block}\n")


def cut_spans(pieces: Iterable[Piece], spans: Iterable[tuple[int, int, str]]) -> Iterator[Piece]:
    """Cut (start, end, reason) spans, which are in order and count the characters of earlier cuts too."""
    pending = list(spans)[::-1]
    start = 0
    for piece in pieces:
        stop = start + len(piece if isinstance(piece, str) else piece.text)
        if isinstance(piece, Cut):
            yield piece
        else:
            done = 0
            while pending and pending[-1][0] < stop:
                first, last, reason = pending[-1]
                first, until = max(first - start, done), max(last - start, done)
                yield piece[done:first]
                yield Cut(piece[first:until], reason)
                done = until
                if last > stop:
                    break
                pending.pop()
            yield piece[done:]
        start = stop
