"""Which lines of a message are somebody else's: quotations, replies' history and forwards."""

import re

from penmark.intake.formats.mail import phrases

QUOTED, FORWARDED = "quoted reply", "forwarded message"
RULE = re.compile(r"[-_=*~#+.・━─―＝＊☆★◆◇■□▼▲○●〜～/ 　┏┓┗┛]{4,}")
_QUOTE_MARK = re.compile(r"[>＞](?![_.:﹏]?[<＜])")
_ANY_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,20}\*?[:：]\s*\S")
_LONGEST_LEAD_IN = 300


def mark_quotes(lines: list[str]) -> list[str]:
    """For each stripped line, why it is left out, or ""."""
    reasons = [QUOTED if _QUOTE_MARK.match(line) else "" for line in lines]
    filled = [number for number, line in enumerate(lines) if line]
    for place, number in enumerate(filled):
        if reasons[number] or len(lines[number]) > _LONGEST_LEAD_IN:
            continue
        ahead = filled[place : place + 7]
        length, reason = _lead_in([lines[i] for i in ahead], [bool(reasons[i]) for i in ahead], ahead)
        if not length:
            continue
        if place and RULE.fullmatch(lines[filled[place - 1]]) and phrases.FROM_FIELD.match(lines[number]):
            number = filled[place - 1]
        # Where the quotation is marked line by line, the writer may go on after it.
        is_marked = length < len(ahead) and reasons[ahead[length]]
        stop = ahead[length] if is_marked else len(lines)
        reasons[number:stop] = [reason] * (stop - number)
    return reasons


def _lead_in(lines: list[str], quoted: list[bool], numbers: list[int]) -> tuple[int, str]:
    """How many of these lines introduce another message (0 if none do), and what that message is."""
    first = lines[0]
    title = first.strip("-_=*–—:： \u00a0")
    if title != first and phrases.FORWARD.fullmatch(title):
        return 1, FORWARDED
    if (title != first and phrases.ORIGINAL.fullmatch(title)) or _is_header_block(lines):
        return 1, QUOTED
    if first.startswith("--") and title and first.endswith("--") and len(lines) > 1 and _is_header_block(lines[1:]):
        return 1, QUOTED
    opens = phrases.ATTRIBUTION_OPENING.match(title)
    for length in range(1, min(3 if opens else 1, len(lines)) + 1):
        if numbers[length - 1] - numbers[0] >= length or (quoted[length - 1] and len(lines[length - 1]) > 9):
            break
        if length > 1 and phrases.ATTRIBUTION_OPENING.match(lines[length - 1]):
            break
        text = " ".join(lines[:length])
        if _is_attribution(text, bool(opens), length < len(lines) and quoted[length]):
            return length, QUOTED
    return 0, ""


def _is_attribution(text: str, opens_as_one: bool, before_quote: bool) -> bool:
    if text.startswith("--") and text.endswith("wrote ---", 0, len(text.rstrip("-")) + 3):
        return True
    if not text.endswith((":", "：")):
        return False
    wrote, address, dated = (
        bool(pattern.search(text)) for pattern in (phrases.WROTE, phrases.ADDRESS, phrases.TIME_OR_DATE)
    )
    timed = opens_as_one and bool(re.search(r"\d:\d\d", text))
    if before_quote:
        return (wrote and (dated or len(text.split()) <= 5)) or address or timed
    # "In 1850 Dickens wrote:" is prose, and cutting all that follows it takes more evidence.
    return (wrote and (timed or (address and dated))) or (timed and address)


def _is_header_block(lines: list[str]) -> bool:
    if phrases.FROM_FIELD.match(lines[0]):
        fields = sum(bool(phrases.OTHER_FIELD.match(line)) for line in lines[1:6])
        # An itinerary has From, To and Date too, but neither a subject nor addresses.
        return fields >= 3 or (fields >= 2 and any(phrases.ADDRESS.search(line) or _is_sent(line) for line in lines))
    return bool(
        len(lines) > 3
        and all(_ANY_FIELD.match(line) for line in lines[:4])
        and any(phrases.FROM_FIELD.match(line) for line in lines[1:4])
        and phrases.OTHER_FIELD.match(lines[0])
        and any(map(phrases.ADDRESS.search, lines[:4]))
    ) or bool(
        len(lines) > 3
        and re.search(r"<\S+@\S+>$", lines[0])
        and all(_ANY_FIELD.match(line) for line in lines[:4])
        and any(re.search(r"\d:\d\d", line) for line in lines[1:4])
    )


def _is_sent(line: str) -> bool:
    return line.lstrip("*").startswith(("Sent", "Subject", "Gesendet", "Envoyé", "Enviad", "送信日時", "件名"))
