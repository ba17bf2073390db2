"""LINE's text export: from a phone, with tabs, and from the desktop program, with spaces."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from penmark.intake.document import Document
from penmark.intake.formats.chat.days import DAY_FIRST, MONTH_FIRST, Numbers, as_day, settle_days
from penmark.intake.formats.chat.pooling import ATTACHMENT, DELETED, SYSTEM, Message, chat_lines, pool
from penmark.intake.formats.source import Source
from penmark.intake.omissions import Cut, Piece

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_DAY = re.compile(
    r"(?:(?P<weekday>[^\W\d]{2,9})\.?, )?(?P<era>R)?(?P<a>\d{1,4})[./](?P<b>\d\d?)[./](?P<c>\d{1,4})"
    r"(?(weekday)(?: BE)?|(?: ?[(（][^\W\d]{1,9}\.?[)）]| \w{3,6}day| \w曜日| 星期\w| \w요일| วัน\S+))\s*"
)
_TIME = re.compile(r"(?:午[前後]|[上下]午)?\d\d?:\d\d(?:\s?[AaPp][Mm])?(?P<gap>[\t ])")
_TITLE = re.compile(r"\[LINE\] ?\S.*\n|Chat history (?:with|in) .*\nSaved on")
_LABELS = (
    "スタンプ|写真|画像|動画|ファイル|ボイスメッセージ|連絡先|アルバム|ノート|位置情報|プレゼント|LINEギフト|投票|イベント"
    "|Stickers?|Photos?|Videos?|File|Voice messages?|Audio|Contacts?|Albums?|Notes?|Location|Gift|Poll"
    "|貼圖|照片|影片|檔案"
)
_MEDIA = re.compile(rf"(?s)\[(?:{_LABELS})\].*")
_DESKTOP_MEDIA = re.compile(r"スタンプ|画像|動画|ボイスメッセージ|Stickers|Photos|Videos|Audio|Voice message")
_CALL = re.compile(r"☎.*(?:通話|着信|応答|[Cc]all|[Aa]nswer).*|(?:通話時間|Call time) [\d:]+|不在着信|Missed call\.?")
_UNSENT = re.compile(r".{0,60}(?:メッセージの送信を取り消しました|unsent a message|Message unsent)[.。]?")
_EVENT = re.compile(
    r".{1,80}(?:が(?:グループ|トーク)[にを](?:参加|退会|退出)しました|をグループに(?:招待|追加)しました"
    r"| (?:joined|left) the (?:group|chat)| (?:invited|added) .{1,80} to the group)[.。]?"
)
_REIWA = 2018
_MOST_NAME_WORDS = 4


@dataclass
class _Entry:
    day: Numbers
    lines: list[str]


def is_line(opening: str) -> bool:
    lines = [line for line in chat_lines(opening) if line.strip()]
    dated = [place for place, line in enumerate(lines[:4]) if _DAY.fullmatch(line)]
    if not dated or not (first := _TIME.match("".join(lines[dated[0] + 1 : dated[0] + 2]))):
        return False
    if _TITLE.match("\n".join(lines[:3])) or first.string.count("\t") > 1:
        return True
    # A diary has days and times too, but no few names that open line after line.
    openers = [line[time.end() :].partition(" ") for line in lines if (time := _TIME.match(line))]
    repeated = len({name for name, _, _ in openers}) < len(openers) <= 2 * sum(bool(rest) for _, _, rest in openers)
    return dated[0] == 0 and "." in lines[0] and repeated


def read_line(source: Source) -> Iterator[Document]:
    title: list[str] = []
    entries: list[_Entry] = []
    headings: list[re.Match[str]] = []
    gap, quoted = "", False
    lines = chat_lines(source.text)
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        time = _TIME.match(line) if headings else None
        if time and time["gap"] == (gap or time["gap"]) and not (quoted and line.count("\t") < 2):
            gap = time["gap"]
            entries.append(_Entry(_numbers(headings[-1]), [line[time.end() :]]))
            text = line.split("\t", 2)[-1]
            quoted = gap == "\t" and text.startswith('"') and text.count('"') % 2 == 1
        elif (heading := _DAY.fullmatch(line)) and (not following.strip() or _TIME.match(following)):
            headings.append(heading)
        else:
            (entries[-1].lines if entries else title).append(line)
            quoted = quoted and not line.endswith('"')
    days = settle_days([_numbers(heading) for heading in headings], _order_by_weekday(headings))
    texts = ["\n".join(entry.lines).rstrip() for entry in entries]
    parts = [_at_tab(text) for text in texts] if gap == "\t" else _at_names(texts)
    messages = (
        Message(sender, days[entry.day], [_piece(text, gap == " ") if sender else text])
        for entry, (sender, text) in zip(entries, parts, strict=True)
    )
    return pool(source, [Message("", None, ["\n".join(title)]), *messages])


def _numbers(heading: re.Match[str]) -> Numbers:
    return int(heading["a"]) + _REIWA * bool(heading["era"]), int(heading["b"]), int(heading["c"])


def _order_by_weekday(headings: list[re.Match[str]]) -> Numbers | None:
    def fits(heading: re.Match[str], order: Numbers) -> bool:
        day = as_day(_numbers(heading), order)
        return day is not None and (heading["weekday"] or "").startswith(_WEEKDAYS[day.weekday()])

    fitting = [order for order in (DAY_FIRST, MONTH_FIRST) if all(fits(heading, order) for heading in headings)]
    return fitting[0] if len(fitting) == 1 else None


def _at_tab(entry: str) -> tuple[str, str]:
    if "\t" not in entry.partition("\n")[0]:
        return "", entry
    sender, _, text = entry.partition("\t")
    if "\n" in text and text.startswith('"') and text.endswith('"'):
        text = text[1:-1].replace('""', '"')
    return sender, text


def _at_names(entries: list[str]) -> list[tuple[str, str]]:
    """Only a space ends the name, so it is the words with which all of a sender's lines begin."""
    by_first_word = defaultdict(list)
    for entry in entries:
        if not _is_notice(entry):
            words = entry.partition("\n")[0].split(" ", _MOST_NAME_WORDS)
            by_first_word[words[0]].append(words)
    names = {name for lines in by_first_word.values() for name in _names(lines, 1)}
    parts = []
    for entry in entries:
        words = entry.partition("\n")[0].split(" ", _MOST_NAME_WORDS)
        openings = (" ".join(words[:length]) for length in range(len(words) - 1, 0, -1))
        name = "" if _is_notice(entry) else next((opening for opening in openings if opening in names), "")
        parts.append((name, entry[len(name) :].lstrip()))
    return parts


def _names(lines: list[list[str]], length: int) -> Iterator[str]:
    by_next_word = defaultdict(list)
    for words in lines:
        by_next_word[words[length] if len(words) > length + 1 else ""].append(words)
    # Two people may share a first name, but then each has a surname on every line.
    if all(len(word) > 1 - (not word.isascii()) and not word.islower() for word in by_next_word) and all(
        len({tuple(words) for words in group}) > 1 for group in by_next_word.values()
    ):
        for group in by_next_word.values():
            yield from _names(group, length + 1)
    else:
        yield " ".join(lines[0][:length])


def _is_notice(entry: str) -> bool:
    return bool(_UNSENT.fullmatch(entry) or _EVENT.fullmatch(entry))


def _piece(text: str, is_desktop: bool) -> Piece:
    if _MEDIA.fullmatch(text) or (is_desktop and _DESKTOP_MEDIA.fullmatch(text)):
        return Cut(text, ATTACHMENT)
    if _UNSENT.fullmatch(text):
        return Cut(text, DELETED)
    return Cut(text, SYSTEM) if len(text) < 100 and _CALL.fullmatch(text) else text
