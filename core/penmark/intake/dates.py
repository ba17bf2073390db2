"""Dates as people write them, to ISO 8601."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from penmark.errors import PenmarkError

_YEAR_FIRST = re.compile(r"(\d{4})(?:\s*[-/.年]\s*(\d\d?)(?:\s*[-/.月]\s*(\d\d?))?)?(?:[年月日]|$|[T\s(,])")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:$|T)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?:$|[\s,])")
# A date cell that has lost its format shows its days since this one; these run from 1982 to 2064.
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPREADSHEET_DAYS = re.compile(r"([345]\d{4})(?:\.\d+)?")
_MONTH_NAME = re.compile(r"[A-Za-z]{3}")
_FIX = "write dates as YYYY-MM-DD"


def day_comes_first(values: Iterable[str]) -> bool | None:
    """What a column's dates such as 25/01/2024 show about the rest; None if nothing, or both."""
    orders = set()
    for value in values:
        if match := _YEAR_LAST.match(value):
            if int(match[1]) > 12 or match[2] == ".":
                orders.add(True)
            if int(match[3]) > 12:
                orders.add(False)
    return orders.pop() if len(orders) == 1 else None


def iso_date(value: str, day_first: bool | None = None) -> str:
    """The day, or only the month or year where no more is given. Never guesses."""
    text = unicodedata.normalize("NFKC", value).strip()
    try:
        parts = _year_month_day(text, day_first)
        year, month, day = (*parts, 1, 1)[:3]
        return "-".join(date(year, month, day).isoformat().split("-")[: len(parts)])
    except PenmarkError:
        raise
    except (ValueError, OverflowError) as error:
        raise PenmarkError(f"{value[:40]!r} is not a date with a four-digit year; {_FIX}") from error


def _year_month_day(text: str, day_first: bool | None) -> tuple[int, ...]:
    if match := _YEAR_LAST.match(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if day_first is None and first != second and max(first, second) <= 12:
            raise PenmarkError(f"the date {text!r} could be day first or month first; {_FIX}")
        return (year, second, first) if first > 12 or (day_first and second <= 12) else (year, first, second)
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        return (_SPREADSHEET_EPOCH + timedelta(int(match[1]))).timetuple()[:3]
    numeric = _COMPACT.match(text) or _YEAR_FIRST.match(text)
    if numeric and (numeric[2] or not _MONTH_NAME.search(text)):
        return tuple(int(part) for part in numeric.groups() if part)
    if not _MONTH_NAME.search(text):
        raise ValueError(text)
    return _with_month_name(text)


def _with_month_name(text: str) -> tuple[int, ...]:
    from dateutil.parser import parse

    # dateutil fills in what is missing; two different defaults show what that was.
    one, other = (parse(text, default=datetime(n, n, n), ignoretz=True) for n in (1, 3))
    if one.month != other.month or str(one.year) not in text or one.year != other.year:
        raise ValueError(text)
    return (one.year, one.month, one.day) if one.day == other.day else (one.year, one.month)
