"""A chat's dates, whose order of day and month depends on the phone."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

Numbers = tuple[int, int, int]
YEAR_FIRST, DAY_FIRST, MONTH_FIRST = (0, 1, 2), (2, 1, 0), (2, 0, 1)
_BUDDHIST_ERA = 543


def as_day(numbers: Numbers, order: Numbers) -> date | None:
    year, month, day = (numbers[place] for place in order)
    try:
        return date(year + 2000 if year < 100 else year - _BUDDHIST_ERA * (year > 2500), month, day)
    except ValueError:
        return None


def settle_days(stamps: Sequence[Numbers], usual: Numbers | None) -> dict[Numbers, str | None]:
    """Each stamp's ISO date, in the order that gives real days which run forwards.

    Where both orders do, `usual` decides; without it, only what the two agree on is given.
    """
    distinct = list(dict.fromkeys(stamps))
    orders = [YEAR_FIRST] if distinct and distinct[0][0] > 99 else [DAY_FIRST, MONTH_FIRST]
    readings = {order: [as_day(stamp, order) for stamp in distinct] for order in orders}
    faults = {
        order: (days.count(None), sum(a > b for a, b in pairwise(filter(None, days))))
        for order, days in readings.items()
    }
    best = [order for order in orders if faults[order] == min(faults.values())]
    chosen = [readings[order] for order in ([usual] if usual and usual in best else best)]
    return {stamp: _agreed(days[0], days[-1]) for stamp, *days in zip(distinct, *chosen, strict=True)}


def _agreed(one: date | None, other: date | None) -> str | None:
    if one is None or other is None:
        return None
    return one.isoformat() if one == other else f"{one.year:04}"
