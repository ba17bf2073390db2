"""Finds a table's header row, and which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain

from penmark.errors import PenmarkError

Row = Sequence[str]
HEADER_SEARCH_ROWS = 30

# For each role, tiers of names: a column from an earlier tier wins over any from a later one.
_NAMES = {
    "text": (
        "text",
        "本文 テキスト 文章 body content contents message comment comments post review essay fulltext "
        "messagetext bodytext texts texte texto 内容 コメント 感想 回答 メッセージ 自由記述",
    ),
    "author": (
        "author",
        "著者 著者名 作者 筆者 執筆者 投稿者 送信者 回答者 差出人 writer authorname authors sender from "
        "speaker autor auteur",
        "氏名 名前 お名前 name fullname user username authorid candidate",
    ),
    "id": ("id", "documentid docid textid messageid 文書id"),
    "date": (
        "date",
        "日付 日時 年月日 投稿日 作成日 投稿日時 datetime timestamp created createdat sent datum",
    ),
}
ROLES = tuple(_NAMES)
_ROLES = {
    name: (role, tier) for role, tiers in _NAMES.items() for tier, names in enumerate(tiers) for name in names.split()
}
_FIX = 'name one column "text" and, for known texts, one "author"'


class ColumnsError(PenmarkError):
    """The table can be read once its columns are named."""

    def __init__(self, cause: str, header: Row = ()) -> None:
        super().__init__(cause)
        self.columns = tuple(dict.fromkeys(_filled(header)))


class NoTextColumnError(ColumnsError):
    """The rows are not a table of texts, as with a workbook's sheet of notes."""


def header_strength(row: Row, chosen: Mapping[str, str]) -> tuple[int, int]:
    """How many of the chosen headings the row holds, and how many roles it names."""
    held = sum(_place(row, heading) is not None for heading in chosen.values() if heading)
    return held, len({_ROLES[key][0] for key in map(_key, row) if key in _ROLES})


def find_header(rows: Sequence[Row], chosen: Mapping[str, str], *, optional: bool) -> tuple[int, dict[str, int]]:
    """The header's index among a table's first rows, and the column of each role that it names.

    `chosen` gives a role's heading, or "" for no column. If `optional`, a table that lacks one ignores them.
    """
    if unknown := set(chosen) - set(ROLES):
        raise PenmarkError(f"a column can be the {', '.join(ROLES)}, but not the {min(unknown)}")
    index = max(range(len(rows)), key=lambda i: (header_strength(rows[i], chosen), len(_filled(rows[i]))))
    header = rows[index]
    places = {role: _place(header, heading) for role, heading in chosen.items() if heading}
    if missing := [chosen[role] for role, place in places.items() if place is None]:
        if optional:
            return find_header(rows, {}, optional=False)
        raise ColumnsError(f"no column {_listed(missing)} among {_listed(header)}", header)
    columns = {role: place for role, place in places.items() if place is not None}
    for role in (role for role in ROLES if role not in chosen):
        rivals = _rivals(["" if column in places.values() else cell for column, cell in enumerate(header)], role)
        if len(rivals) == 1:
            columns[role] = rivals[0]
        elif rivals:
            found = _listed([header[column] for column in rivals])
            raise ColumnsError(f'the columns {found} could each be the {role}; name just one of them "{role}"', header)
    if "text" not in columns:
        raise NoTextColumnError(f"no text column among {_listed(header)}; {_FIX}", header)
    return index, columns


def obvious_heading(header: Row, role: str) -> str:
    """The one heading that names the role, or ""."""
    rivals = _rivals(header, role)
    return header[rivals[0]] if len(rivals) == 1 else ""


def _rivals(header: Row, role: str) -> list[int]:
    named = [(_ROLES[key], column) for column, key in enumerate(map(_key, header)) if key in _ROLES]
    tiers = [(tier, column) for (its_role, tier), column in named if its_role == role]
    best = min(tiers, default=(0, 0))[0]
    return [column for tier, column in tiers if tier == best]


def _place(header: Row, heading: str) -> int | None:
    exact = (column for column, cell in enumerate(header) if cell.strip() == heading.strip())
    alike = (column for column, cell in enumerate(header) if _key(cell) and _key(cell) == _key(heading))
    return next(chain(exact, alike), None)


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell[:60]).casefold())


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _listed(row: Row) -> str:
    return ", ".join(repr(cell[:30]) for cell in _filled(row)[:20])
