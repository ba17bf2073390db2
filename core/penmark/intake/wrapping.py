"""Which line ends were made by wrapping, and which by the writer.

A line was wrapped when the next word would not have fitted on it. The width is learned from the
lines that stop in mid-sentence; where those share no width, the text was not wrapped.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from penmark.intake.joining import UNSPACED

_SENTENCE_END = re.compile(r"""(?:[.!?:…。．！？][\s"'”’»)\]）*_]*|[」』\U0001f300-\U0001faff])$""")
_LIST_MARK = re.compile(r"(?:[-*+•◦▪‣]|\(?\d{1,2}[.)])\s|[・●■①-⑳]")
_OPENING_QUOTES = "\"“‘'«「『"
_CLOSING_QUOTES = "\"”’'»」』"
_NARROWEST = 16
# Japanese line-breaking rules move up to three characters, of two columns each, to the next line.
_UNSPACED_STEP = 6
# In a proportional font, full lines differ this much in their number of characters.
_NEARLY_FULL = 0.8
_OVERLONG = 1.3


class _Line(NamedTuple):
    number: int
    text: str
    indent: int
    end: int
    first_word: int
    ends_sentence: bool


class _Width(NamedTuple):
    columns: int
    exact: bool


_Block = list[_Line]


def find_wraps(lines: list[str]) -> list[bool]:
    """For each line, whether it runs on into the next non-empty one."""
    blocks = _undo_double_spacing(_blocks(lines))
    overall = _wrap_width(blocks)
    marks_paragraphs = len(blocks) > 1 or any(len({line.indent for line in block}) > 1 for block in blocks)
    wraps = [False] * len(lines)
    for block in blocks:
        if len(block) > 1 and (width := _block_width(block, overall, len(blocks))):
            margin = min(line.indent for line in block)
            opening = block[0]
            for line, following in pairwise(block):
                if not _starts_paragraph(following, line, opening, margin) and _is_full(
                    line, following, width, marks_paragraphs
                ):
                    wraps[line.number] = True
                else:
                    opening = following
    return wraps


def stops_mid_sentence(line: str, following: str) -> bool:
    return not _SENTENCE_END.search(line.rstrip()[-8:]) and not following.lstrip()[:1].isupper()


def _blocks(lines: list[str]) -> list[_Block]:
    """Runs of lines with no blank line between them."""
    blocks: list[_Block] = [[]]
    for number, line in enumerate(lines):
        if text := line.strip():
            blocks[-1].append(_measure(number, line.rstrip(), text))
        elif blocks[-1]:
            blocks.append([])
    return blocks if blocks[-1] else blocks[:-1]


def _measure(number: int, line: str, text: str) -> _Line:
    lead = line[: len(line) - len(text)]
    indent = len(lead.expandtabs()) + lead.count("\u3000")
    end = indent + len(text)
    first_word = len(text.partition(" ")[0]) + 1
    if not text.isascii() and UNSPACED.search(text):
        end += len(text) - len(UNSPACED.sub("", text))
        if unspaced := UNSPACED.search(text, 0, first_word):
            first_word = unspaced.start() + _UNSPACED_STEP
    return _Line(number, text, indent, end, first_word, bool(_SENTENCE_END.search(text[-8:])))


def _undo_double_spacing(blocks: list[_Block]) -> list[_Block]:
    """Typescripts have a blank line after every line, and more between paragraphs."""
    if len(blocks) < 5 or any(len(block) > 1 for block in blocks):
        return blocks
    merged = [list(blocks[0])]
    for (line,), (following,) in pairwise(blocks):
        if following.number - line.number > 2:
            merged.append([])
        merged[-1].append(following)
    width = _wrap_width(merged)
    unfinished = sum(not line.ends_sentence for (line,) in blocks)
    return merged if width and width.exact and 2 * unfinished > len(blocks) else blocks


def _block_width(block: _Block, overall: _Width | None, block_count: int) -> _Width | None:
    # Text pasted together from several sources has a width for each.
    if (overall and overall.exact) or block_count == 1 or not block[-1].ends_sentence:
        return overall
    own = _wrap_width([block])
    return own if own and not (overall and own.columns > _NEARLY_FULL * overall.columns) else overall


def _wrap_width(blocks: list[_Block]) -> _Width | None:
    unfinished = [
        (line, following)
        for block in blocks
        for line, following in pairwise(block)
        if not line.ends_sentence and not _LIST_MARK.match(following.text)
    ]
    # Before a capital, an unfinished line may as well be a heading, a salutation or verse.
    sure = [(line, following) for line, following in unfinished if not following.text[0].isupper()]
    spans = [(line.end, line.end + following.first_word) for line, following in sure or unfinished]
    columns, agreeing = _most_covered([span for span in spans if span[1] > _NARROWEST])
    if not agreeing:
        return None
    lines = [line for block in blocks for line in block]
    overlong = sum(line.end for line in lines if line.end > _OVERLONG * columns and line.ends_sentence)
    if overlong > sum(end for end, _ in spans):
        return None
    width = _Width(columns, exact=agreeing >= 0.9 * len(spans))
    if not sure:
        return width if width.exact and (agreeing >= 3 or columns >= 50) else None
    full = sum(reach > _NEARLY_FULL * columns for _, reach in spans)
    if any(line.ends_sentence for line in lines):
        return width if full >= 0.6 * len(spans) else None
    return width if width.exact else None


def _most_covered(spans: list[tuple[int, int]]) -> tuple[int, int]:
    """The column inside the most half-open spans, and how many hold it."""
    steps = Counter(start for start, _ in spans)
    steps.subtract(Counter(stop for _, stop in spans))
    best, covering = (0, 0), 0
    for column in sorted(steps):
        covering += steps[column]
        if covering and covering >= best[1]:
            best = (column, covering)
    return best


def _starts_paragraph(line: _Line, previous: _Line, opening: _Line, margin: int) -> bool:
    in_list = _LIST_MARK.match(opening.text)
    if (in_list or previous.ends_sentence) and _LIST_MARK.match(line.text):
        return True
    if in_list:
        return line.indent <= opening.indent < previous.indent
    if line.indent == margin or line.text[0].islower():
        return False
    # Lines indented alike under a flush first line are a hanging indent.
    return line.indent != previous.indent or previous is opening


def _is_full(line: _Line, following: _Line, width: _Width, marks_paragraphs: bool) -> bool:
    reach = (line.end + following.first_word) / width.columns
    if not line.ends_sentence and line.text[-1] not in ",、" and following.text[0].islower():
        return reach > 0.5
    if line.end > _OVERLONG * width.columns and " " in line.text and line.ends_sentence:
        return False
    if marks_paragraphs:
        return reach > (_NEARLY_FULL if not width.exact or line.ends_sentence else 0.9)
    if line.ends_sentence and line.text[-1] in _CLOSING_QUOTES and following.text[0] in _OPENING_QUOTES:
        return False
    if width.exact:
        return reach > 1
    return reach > (0.92 if line.ends_sentence else _NEARLY_FULL)
