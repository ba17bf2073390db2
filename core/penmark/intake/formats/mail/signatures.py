"""Which lines of a message were added to it: signatures, disclaimers and notices."""

import re
from itertools import groupby

from penmark.intake.formats.mail import phrases
from penmark.intake.formats.mail.quotes import RULE

SIGNATURE, DISCLAIMER = "signature", "disclaimer"
_MOST_LINES = 16
_LONGEST_LINE = 110
_SHORTEST_DISCLAIMER = 40
_LINK = re.compile(r" ?<(?:https?|mailto):[^<>]*>")
_SENTENCE_END = re.compile(r"(?:[。？！?!]|\b[a-z']{3,}\.|ます|です|ください)$")
_WORD = re.compile(r"[^\W\d_]+")


def mark_additions(lines: list[str], reasons: list[str], sender: str) -> None:
    """Give a reason to the added lines among those that have none. `lines` keep their trailing spaces."""
    stripped = [line.strip() for line in lines]
    for paragraph in _runs([not reason and bool(line) for line, reason in zip(stripped, reasons, strict=True)]):
        _mark_boilerplate(stripped, reasons, paragraph)
    for run in _runs([reason in ("", DISCLAIMER) for reason in reasons]):
        own = [number for number in run if stripped[number] and not reasons[number]]
        for number in own:
            if len(stripped[number]) < 200 and phrases.DEVICE_LINE.fullmatch(_LINK.sub("", stripped[number])):
                reasons[number] = SIGNATURE
        own = [number for number in own if not reasons[number]]
        postscript = next((i for i, number in enumerate(own) if i and phrases.POSTSCRIPT.match(stripped[number])), None)
        start = _signature_start([lines[number] for number in own[:postscript]], sender)
        if start is None and postscript:
            start, postscript = _signature_start([lines[number] for number in own], sender), None
        if start is not None:
            for number in range(own[start], own[:postscript][-1] + 1):
                reasons[number] = reasons[number] or SIGNATURE


def _runs(flags: list[bool]) -> list[list[int]]:
    return [list(run) for flag, run in groupby(range(len(flags)), key=flags.__getitem__) if flag]


def _mark_boilerplate(lines: list[str], reasons: list[str], paragraph: list[int]) -> None:
    text = " ".join(lines[number] for number in paragraph)
    if len(text) >= _SHORTEST_DISCLAIMER and all(part.search(text) for part in phrases.DISCLAIMER_PARTS):
        # With no blank line before it, a disclaimer shares its paragraph with the writer's last lines.
        cues = (number for number in paragraph if any(p.search(lines[number]) for p in phrases.DISCLAIMER_PARTS[:2]))
        start = next(cues, paragraph[0])
    else:
        start = next((number for number in paragraph[:2] if phrases.NOTICE.match(lines[number])), -1)
        if start < 0 or (lines[start].endswith("list") and not RULE.fullmatch(lines[paragraph[0]])):
            return
    if start > paragraph[0] and RULE.fullmatch(lines[start - 1]):
        start -= 1
    reasons[start : paragraph[-1] + 1] = [DISCLAIMER] * (paragraph[-1] + 1 - start)


def _signature_start(raw: list[str], sender: str) -> int | None:
    """Where the signature begins among the non-empty lines that end a stretch of the writer's text."""
    for place, line in enumerate(raw):
        if line in ("-- ", "--\u00a0"):
            return place
    lines = [_LINK.sub("", line).strip() for line in raw[-_MOST_LINES:]]
    skipped = len(raw) - len(lines)
    tail = len(lines)
    while tail and _could_sign(lines[tail - 1]):
        tail -= 1
    for place, line in enumerate(lines):
        rest = lines[place + 1 :]
        fenced = line == "--" or (RULE.fullmatch(line) and any(_identifies(other, sender) for other in rest))
        # Between dashes, a signature may hold a motto or an opening time, but no running text.
        if fenced and (place + 1 >= tail or (sum(not _could_sign(other) for other in rest) == 1 and rest[1:])):
            if place + 1 >= tail or _could_sign(rest[0]):
                return skipped + place
        elif place >= tail and place + skipped and _opens_signature(lines, place, sender):
            return skipped + place
    return skipped + len(lines) - 1 if len(lines) > 1 and RULE.fullmatch(lines[-1]) else None


def _opens_signature(lines: list[str], place: int, sender: str) -> bool:
    line, before = lines[place], lines[place - 1] if place else ""
    if before.endswith((":", "：")) or _is_closing(line):
        return False
    if _is_name(line, sender):
        return True
    if not any(map(phrases.CONTACT.search, lines[place:])) or any(map(_is_closing, lines[place:])):
        return False
    if _is_closing(before):
        return len(lines) - place > 1
    # A Japanese signature puts the company above the name; a Western one may put a title after it.
    company_first = "会社" in line and any(_names(other, sender) for other in lines[place : place + 3])
    return company_first or _names(line[: len(sender) + 6], sender)


def _is_closing(line: str) -> bool:
    return bool(phrases.CLOSING.fullmatch(line.rstrip(",.!、。 ")))


def _could_sign(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    plain_words = sum(word.isascii() and word.islower() and word.isalpha() for word in line.split())
    return plain_words <= 3 and not _SENTENCE_END.search(line)


def _identifies(line: str, sender: str) -> bool:
    return bool(phrases.CONTACT.search(line)) or _names(line, sender)


def _is_name(line: str, sender: str) -> bool:
    """The sender's name or part of it, and nothing else. It would give the answer away."""
    words, own = _WORD.findall(line.casefold()), _WORD.findall(sender.casefold())
    return bool(words) and len(line) <= len(sender) + 6 and (set(words) <= set(own) or "".join(words) == "".join(own))


def _names(line: str, sender: str) -> bool:
    own = _WORD.findall(sender.casefold())
    return bool(own) and all(word in line.casefold() for word in own)
