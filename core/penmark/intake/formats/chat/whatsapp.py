"""WhatsApp's text export, from Android ("stamp - Name: text") and iOS ("[stamp] Name: text")."""

import re
from collections.abc import Iterator

from penmark.intake.document import Document
from penmark.intake.formats.chat.days import DAY_FIRST, MONTH_FIRST, Numbers, settle_days
from penmark.intake.formats.chat.pooling import Message, chat_lines, pool
from penmark.intake.formats.chat.whatsapp_notices import message_pieces
from penmark.intake.formats.source import Source

_HALF_DAY = r"(?:[AaPp]\.?\s?[Mm]\.?|午[前後]|[上下]午|오[전후]|(?:vor|nach)m\.|d[ae] \w{4,9}|\w{4,10}(?:ns|ds|gs|ts))"
_DATE = r"(?P<a>\d{1,4})[./-] ?(?P<b>\d\d?)[./-] ?(?P<c>\d{1,4})\.?"
_TIME = rf"(?:{_HALF_DAY}\s?)?\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?(?:\s?{_HALF_DAY})?"
_BETWEEN = r",?\s(?:(?:à|às|um|kl\.?)\s)?"
_ANDROID = re.compile(rf"[\u200e\u200f]?{_DATE}{_BETWEEN}{_TIME}\s[-–]\s")
_IOS = re.compile(rf"[\u200e\u200f]?\[{_DATE}{_BETWEEN}{_TIME}\]\s")
_SENDER = re.compile(r"([^\n]{1,80}?)\u00a0?:(?:[ \u00a0]|$|(?=\n))")
# A notice can hold a colon too, inside a group's new name or description.
_IN_NOTICE = re.compile(
    r"""(?i)\b(?:changed|created|added|removed|pinned|geändert|erstellt|cambió"""
    r"|creó|a (?:changé|modifié|créé|remplacé)|mudou|alterou|criou|hat (?:den|die|das))\b|変更しました|作成しました"
)
_QUOTE = re.compile('["“”„«»「」]')
_SPANISH = re.compile(r"cifrados de extremo|Multimedia omitido|omitid[oa]\b")


def is_whatsapp(opening: str) -> bool:
    lines = [line for line in chat_lines(opening) if line.strip()]
    stamps = [stamp for line in lines if (stamp := _ANDROID.match(line) or _IOS.match(line))]
    # A diary or a log may stamp its lines alike, but names no senders.
    sent = sum(bool(_SENDER.match(stamp.string, stamp.end())) for stamp in stamps)
    return bool(sent) and stamps[0].string in lines[:3] and (len(stamps) > 1 or len(lines) == 1)


def read_whatsapp(source: Source) -> Iterator[Document]:
    lines = chat_lines(source.text)
    style = next(pattern for line in lines for pattern in (_ANDROID, _IOS) if pattern.match(line))
    opening: list[str] = []
    entries: list[tuple[str, Numbers, list[str]]] = []
    for line in lines:
        if stamp := style.match(line):
            entries.append((stamp[0], (int(stamp["a"]), int(stamp["b"]), int(stamp["c"])), [line[stamp.end() :]]))
        else:
            (entries[-1][2] if entries else opening).append(line)
    days = settle_days([numbers for _, numbers, _ in entries], _usual_order(entries[0][0], source.text))
    messages = (_message(stamp, days[numbers], "\n".join(text), style is _IOS) for stamp, numbers, text in entries)
    return pool(source, [Message("", None, ["\n".join(opening)]), *messages])


def _message(stamp: str, day: str | None, text: str, is_ios: bool) -> Message:
    sender = _SENDER.match(text)
    if not sender or (not is_ios and (_IN_NOTICE.search(sender[1]) or len(_QUOTE.findall(sender[1])) % 2)):
        return Message("", day, [text])
    has_attachment = is_ios and stamp.startswith("\u200e")
    return Message(sender[1], day, list(message_pieces(text[sender.end() :], has_attachment=has_attachment)))


def _usual_order(stamp: str, text: str) -> Numbers | None:
    """American phones write 3/4/24, 7:02 PM, and never pad the date or write the year in full."""
    day = re.search(_DATE, stamp)
    looks_american = day and "/" in day[0] and len(day["c"]) == 2 and "0" not in (day["a"][0], day["b"][0])
    if re.search("[AP]M", stamp):
        return MONTH_FIRST if looks_american else None
    return DAY_FIRST if not looks_american or re.search(r"[ap]\.?\s?m", stamp) or _SPANISH.search(text) else None
