"""What a file's metadata says of its author and date."""

import re
from contextlib import suppress
from datetime import date

from penmark.intake.authors import clean_name

_DAY = re.compile(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")


def claims(author: str | None, stamp: str | None) -> dict[str, str | None]:
    """A Document's two claims, from a name and an ISO or PDF time stamp."""
    day = None
    if match := _DAY.match((stamp or "").strip()):
        with suppress(ValueError):
            day = date(*map(int, match.groups())).isoformat()
    return {"claimed_author": clean_name(author or ""), "claimed_date": day}
