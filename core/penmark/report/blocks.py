"""The parts that a report is made of. They are JSON, since a case stores them and the typesetter reads them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

Block = dict[str, Any]
# XML forbids control characters, and direction overrides would turn round the words that follow a name.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Report:
    title: str
    footer: str
    blocks: Sequence[Block]


def showable(text: object) -> str:
    return _UNSHOWABLE.sub("\ufffd", str(text))


def heading(words: str, level: int = 1) -> Block:
    return {"kind": "heading", "text": showable(words), "level": level}


def text(words: str, look: str = "plain") -> Block:
    """`look` is "plain", "answer", "note", "small" or "hash"."""
    return {"kind": "text", "text": showable(words), "look": look}


def table(columns: Mapping[str, float], rows: Iterable[Sequence[object]], hashes: int = -1) -> Block:
    """`columns` maps headings to relative widths. The column numbered `hashes` holds hashes."""
    return {
        "kind": "table",
        "header": list(columns),
        "widths": list(columns.values()),
        "rows": [["" if cell is None else showable(cell) for cell in row] for row in rows],
        "hashes": hashes,
    }


def figure(chart: go.Figure, caption: str) -> Block:
    description = json.loads(chart.to_json())
    description["layout"].pop("template", None)
    return {"kind": "figure", "plotly": description, "text": showable(caption)}


def long_table(columns: Mapping[str, float], rows: Sequence[Sequence[object]], most: int, rest: str) -> list[Block]:
    """The first rows, and where to find the `rest`."""
    more = [text(f"{len(rows) - most:,} more are not printed. {rest}", "small")] if len(rows) > most else []
    return [table(columns, rows[:most]), *more]
