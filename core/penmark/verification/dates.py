"""The time between two texts."""

import datetime

from penmark.errors import PenmarkError

_MIDDLES = {4: "-07-01", 7: "-15"}


def decimal_year(date: str) -> float:
    """An ISO year, month or day as a number. A year or month stands for its middle."""
    date = str(date).strip()
    try:
        day = datetime.date.fromisoformat(date[:10] + _MIDDLES.get(len(date), ""))
    except ValueError as error:
        raise PenmarkError(f"Cannot read the date {date!r}. Write it as 2024, 2024-03 or 2024-03-09.") from error
    return day.year + (day.timetuple().tm_yday - 1) / 365.25


def years_between(first: str | None, second: str | None) -> float | None:
    return abs(decimal_year(first) - decimal_year(second)) if first and second else None
