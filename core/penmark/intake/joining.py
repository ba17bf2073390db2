"""What stands between two halves of a wrapped line: a space, or nothing."""

import re
from itertools import pairwise

from penmark.intake.hyphens import LINE_END_HYPHEN, resolve_hyphens

# Thai, kana, Han and their punctuation. Korean is left out, as it puts spaces between words.
UNSPACED = re.compile(r"[\u0e00-\u0e7f\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
_ENDS_IN_TIGHT_DASH = re.compile(r"[^\s-](?:-+|[—–‐])$")
_STARTS_WITH_TIGHT_DASH = re.compile(r"(?:--+|—)\w")


def join_wrapped(paragraphs: list[list[str]]) -> list[str]:
    """Each paragraph's lines, which are stripped and not empty, as one string."""
    joined = []
    for lines in paragraphs:
        pieces = [_with_seam(line, following) for line, following in pairwise(lines)]
        joined.append("".join(pieces) + lines[-1])
    return resolve_hyphens(joined)


def _with_seam(line: str, following: str) -> str:
    last, first = line[-1], following[0]
    if last in "-‐" and line[-2:-1].isalpha() and first.isalpha() and not UNSPACED.match(first):
        return line + LINE_END_HYPHEN
    if last == "\xad" or (last in "-‐—–" and _ENDS_IN_TIGHT_DASH.search(line[-8:])):
        return line
    if first in "-—" and last.isalpha() and _STARTS_WITH_TIGHT_DASH.match(following):
        return line
    return line if _is_unspaced(line, following) else line + " "


def _is_unspaced(line: str, following: str) -> bool:
    last, first = line[-1], following[0]
    if last.isascii() and first.isascii():
        return False
    if UNSPACED.match(last) and UNSPACED.match(first):
        return True
    # At a Latin word or a symbol, the text around it shows whether words are spaced.
    around = line[-20:] + following[:20]
    return len(UNSPACED.findall(around)) > 3 * around.count(" ")
