"""A message's body, in plain text or HTML, to the sender's own words."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from penmark.intake.formats.html_text import html_pieces, names
from penmark.intake.formats.mail import phrases
from penmark.intake.formats.mail.quotes import FORWARDED, QUOTED, mark_quotes
from penmark.intake.formats.mail.signatures import SIGNATURE, mark_additions
from penmark.intake.limits import check_length
from penmark.intake.omissions import Cut, Piece, cut_matches, cut_spans
from penmark.intake.tidying import split_lines

_SIGNATURES = ("gmail_signature", "moz-signature", "applemailsignature", "ms-outlook-mobile-signature")
_MARKS = {
    **dict.fromkeys((*_SIGNATURES, "protonmail_signature_block"), SIGNATURE),
    **dict.fromkeys(("yahoo_quoted", "protonmail_quote", "zmail_extra"), QUOTED),
    "moz-forward-container": FORWARDED,
}
MARKS_SIGNATURE = re.compile("|".join((*_SIGNATURES, 'id="signature"', "yahoo_quoted")), re.IGNORECASE)
_NOT_LINE_END = re.compile(r"[^\n]")


def marked_by_client(attributes: Mapping[str, str]) -> str:
    if attributes.get("type") == "cite":
        return QUOTED
    return next((_MARKS[name] for name in names(attributes) if name in _MARKS), "")


def from_html(markup: str) -> list[Piece]:
    return html_pieces(markup, _marked_in_mail)[0]


def from_plain(text: str, *, flowed: bool = False, delete_space: bool = False) -> list[Piece]:
    check_length(len(text))
    lines = split_lines(text)
    return ["\n".join(_unflowed(lines, delete_space) if flowed else lines) + "\n"]


def own_words(pieces: list[Piece], sender: str) -> Iterator[Piece]:
    # What the HTML marks as not the sender's stands in as quoted lines of the same length.
    text = "".join(piece if isinstance(piece, str) else _stand_in(piece) for piece in pieces)
    run_in = next(_run_in_attributions(text), None)
    lines = text[: run_in.start() if run_in else None].split("\n")
    reasons = mark_quotes([line.strip() for line in lines])
    mark_additions(lines, reasons, sender)
    spans = list(_spans(lines, reasons, run_in.start() if run_in else len(text)))
    if run_in:
        spans.append((run_in.start(), len(text), QUOTED))
    ends_line = False
    for piece in filter(None, cut_spans(pieces, spans)):
        if isinstance(piece, str):
            yield from cut_matches(piece, phrases.INSERTED, "added by the mail program")
        else:
            # Two answers on either side of a quotation are never one wrapped sentence.
            yield from ("\n", piece) if ends_line and piece.reason == QUOTED else (piece,)
        ends_line = isinstance(piece, str) and piece.endswith("\n")


def _marked_in_mail(tag: str, attributes: Mapping[str, str], around: list[str]) -> str:
    # Gmail indents the writer's own text with a blockquote that has no border.
    if tag == "blockquote" and not re.search(r"margin: ?0(?:px)? 0(?:px)? 0(?:px)? 40px", attributes.get("style", "")):
        return QUOTED
    return SIGNATURE if attributes.get("id", "").lower() == "signature" else marked_by_client(attributes)


def _stand_in(cut: Cut) -> str:
    return _NOT_LINE_END.sub(">" if cut.reason in (QUOTED, FORWARDED, SIGNATURE) else " ", cut.text)


def _run_in_attributions(text: str) -> Iterator[re.Match[str]]:
    for match in phrases.RUN_IN_ATTRIBUTION.finditer(text):
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip()
        after = text[match.end() : match.end() + 200]
        shares_line = before or after.partition("\n")[0].strip()
        if shares_line and not before.startswith((">", "-")) and not after.lstrip().startswith(">"):
            yield match


def _spans(lines: list[str], reasons: list[str], length: int) -> Iterator[tuple[int, int, str]]:
    start = 0
    for reason, run in groupby(zip(lines, reasons, strict=True), key=lambda pair: pair[1]):
        stop = min(start + sum(len(line) + 1 for line, _ in run), length)
        if reason:
            yield start, stop, reason
        start = stop


def _unflowed(lines: list[str], delete_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next line of the same quote depth."""
    parts: list[str] = []
    depth = 0
    for line in lines:
        text = line.lstrip(">")
        its_depth, text = len(line) - len(text), text.removeprefix(" ")
        if parts and (its_depth != depth or text == "-- "):
            yield ">" * depth + "".join(parts)
            parts = []
        depth, flows = its_depth, text.endswith(" ") and text != "-- "
        if depth and not parts:
            parts.append(" ")
        parts.append(text[:-1] if flows and delete_space else text)
        if not flows:
            yield ">" * depth + "".join(parts)
            parts = []
    if parts:
        yield ">" * depth + "".join(parts)
