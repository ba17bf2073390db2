"""Turns placed lines into plain text, with the gaps and indents that mark paragraphs."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from penmark.intake.omissions import Cut, Piece, cut_lines

_PAGE_NUMBER = re.compile(
    r"[-–—\s\[(]*(?:(?:[Pp]age|PAGE|p\.|Seite)\s*)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?:\s*(?:/|of|von)\s*\d{1,4})?\s*(?:ページ|頁)?[-–—\s\])]*"
)
_DIGITS = re.compile(r"\d+")
_GAP = 1.25
_MOST_RUNNING_LINES = 3
_INDENT_POINTS = 6
_DEEPEST_INDENT_POINTS = 40
_FEW_LINES = 5
_RIM_POINTS = 26
_PLAIN_LEADING = 14.0


class PlacedLine(NamedTuple):
    """A line and the start of its baseline, in points from the page's lower left corner."""

    text: str
    x: float
    y: float
    page_height: float


Page = list[PlacedLine]


def lay_out(pages: list[Page], scans: set[int]) -> list[Piece]:
    """`scans` holds the numbers, from 1, of the pages that are pictures."""
    leading = _leading(pages)
    bodies = _without_running_lines(pages, leading)
    columns = [[] if number in scans else _columns(body, leading) for number, body in enumerate(bodies, 1)]
    foot = min((column[-1].y for page in columns for column in page), default=0.0)
    pieces: list[Piece] = []
    margin = float("-inf")
    for number, (page, body) in enumerate(zip(pages, bodies, strict=True), 1):
        if number in scans:
            pieces += ["\n", cut_lines(" ".join([f"[page {number}]", *(line.text for line in page)]), "scanned page")]
            continue
        running = sorted(set(page) - set(body), key=lambda line: (-line.y, line.x))
        pieces += [_cut(line, "running header") for line in running if 2 * line.y > line.page_height]
        for column in columns[number - 1]:
            leftmost = min(line.x for line in column)
            # The few lines of a last page may all be indented, and then do not show the margin.
            if len(column) > _FEW_LINES or not 0 < leftmost - margin <= _DEEPEST_INDENT_POINTS:
                margin = leftmost
            pieces.append(_column_text(column, margin, leading, foot))
        pieces += [_cut(line, "running footer") for line in running if 2 * line.y <= line.page_height]
    return pieces


def _cut(line: PlacedLine, reason: str) -> Cut:
    return cut_lines(line.text, "page number" if _PAGE_NUMBER.fullmatch(line.text) else reason)


def _column_text(column: Page, margin: float, leading: float, foot: float) -> str:
    lines = []
    for line, following in zip(column, [*column[1:], None], strict=True):
        lines.append(("    " if line.x - margin > _INDENT_POINTS else "") + line.text)
        if following and line.y - following.y > _GAP * leading:
            lines.append("")
    # A sentence that ends with room left on the page ends its paragraph too.
    if column[-1].y - foot > 2.5 * leading and column[-1].text.endswith((".", "!", "?", "。", "”", "」")):
        lines.append("")
    return "\n".join(lines) + "\n"


def _leading(pages: list[Page]) -> float:
    """The distance between lines of one paragraph, which the larger gaps must not sway."""
    drops = sorted(drop for page in pages for a, b in pairwise(page) if (drop := a.y - b.y) > 4)
    return drops[len(drops) // 4] if drops else _PLAIN_LEADING


def _columns(page: Page, leading: float) -> list[Page]:
    columns: list[Page] = []
    for line in page:
        if not columns or line.y - columns[-1][-1].y > leading:
            columns.append([])
        columns[-1].append(line)
    return columns


def _without_running_lines(pages: list[Page], leading: float) -> list[Page]:
    edges = [_edge_lines(page, leading) for page in pages]
    repeats = Counter(key for lines in edges for key in {_running_key(line) for line in lines})
    # Left and right pages, and chapters, each have their own running head.
    enough = 2 if len(pages) <= 6 else 3
    bodies = []
    for page, lines in zip(pages, edges, strict=True):
        running = {line for line in lines if repeats[_running_key(line)] >= enough or _is_at_rim(line)}
        by_height = sorted(page, key=lambda line: line.y)
        running.update(line for line in by_height[:1] + by_height[-1:] if _PAGE_NUMBER.fullmatch(line.text))
        bodies.append([line for line in page if line not in running])
    return bodies


def _is_at_rim(line: PlacedLine) -> bool:
    """Browsers print their heads and feet further out than any body, even on a single page."""
    return 0 < min(line.y, line.page_height - line.y) < _RIM_POINTS


def _running_key(line: PlacedLine) -> tuple[str, int]:
    return _DIGITS.sub("#", line.text), round(line.y / 4)


def _edge_lines(page: Page, leading: float) -> list[PlacedLine]:
    """The few lines at the head and the foot that a gap sets apart from the rest."""
    upwards = sorted(page, key=lambda line: line.y)
    edge = []
    for ordered in (upwards, upwards[::-1]):
        outermost = ordered[: _MOST_RUNNING_LINES + 1]
        gaps = (i for i, (a, b) in enumerate(pairwise(outermost), 1) if abs(a.y - b.y) > _GAP * leading)
        edge += outermost[: next(gaps, 1 if len(page) <= _MOST_RUNNING_LINES else 0)]
    return edge
