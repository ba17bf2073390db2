"""Finds a table's header row, and which column holds what."""

import re
import unicodedata
from collections.abc import Sequence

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
_ROLES = {
    name: (role, tier) for role, tiers in _NAMES.items() for tier, names in enumerate(tiers) for name in names.split()
}
_FIX = 'name one column "text" and, for known texts, one "author"'


class NoTextColumnError(PenmarkError):
    """The rows are not a table of texts, as with a workbook's sheet of notes."""


def header_strength(row: Row) -> int:
    """How many roles the row names."""
    return len({_ROLES[key][0] for key in map(_key, row) if key in _ROLES})


def find_header(rows: Sequence[Row]) -> tuple[int, dict[str, int]]:
    """The header's index among a table's first rows, and the column of each role that it names."""
    index = max(range(len(rows)), key=lambda i: (header_strength(rows[i]), len(_filled(rows[i]))))
    header = rows[index]
    named = [(_ROLES[key], column) for column, key in enumerate(map(_key, header)) if key in _ROLES]
    columns = {}
    for role in _NAMES:
        tiers = [(tier, column) for (its_role, tier), column in named if its_role == role]
        rivals = [column for tier, column in tiers if tier == min(tiers)[0]]
        if len(rivals) == 1:
            columns[role] = rivals[0]
        elif rivals:
            found = _listed([header[column] for column in rivals])
            raise PenmarkError(f'the columns {found} could each be the {role}; name just one of them "{role}"')
    if "text" not in columns:
        raise NoTextColumnError(f"no text column among {_listed(header)}; {_FIX}")
    return index, columns


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell[:60]).casefold())


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _listed(row: Row) -> str:
    return ", ".join(repr(cell[:30]) for cell in _filled(row)[:20])
