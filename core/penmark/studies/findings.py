"""What a study returns. Charts are plain data, so a new study needs no code in `plots` or `ui`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Chart = dict[str, Any]


@dataclass(frozen=True)
class Findings:
    """`statements` are sentences for an analyst, the chief one first; `figures` hold the same numbers for scripts."""

    sample: dict[str, int]
    statements: list[str]
    figures: dict[str, Any]
    charts: list[Chart]


def section(name: str, charts: Iterable[Chart], choice: str = "") -> list[Chart]:
    """The page shows one section at a time, and of its charts with a `choice`, such as a verifier, one's."""
    return [chart | {"section": name} | ({"choice": choice} if choice else {}) for chart in charts]


def numbers(values: ArrayLike, decimals: int = 6) -> Any:
    """For JSON, which has no NaN."""
    rounded = np.round(np.asarray(values, float), decimals)
    return np.where(np.isfinite(rounded), rounded, np.array(None)).tolist()


def bars(
    title: str,
    axis: str,
    names: Sequence[str],
    series: Mapping[str, ArrayLike],
    margins: Mapping[str, ArrayLike] | None = None,
    marked: Sequence[str] = (),
    note: str = "",
) -> Chart:
    """A bar of each series for each name. `margins` are half-widths of intervals; `marked` names get a star."""
    return {
        "kind": "bars",
        "title": title,
        "axis": axis,
        "names": list(names),
        "series": {name: numbers(values) for name, values in series.items()},
        "margins": {name: numbers(values) for name, values in (margins or {}).items()},
        "marked": list(marked),
        "note": note,
    }


def rank_scatter(
    title: str, axes: tuple[str, str], names: Sequence[str], ranks: ArrayLike, marked: Sequence[str], note: str = ""
) -> Chart:
    """`ranks` is (names, 2), with 1 the best. The `marked` points are labelled."""
    points = {"names": list(names), "ranks": numbers(ranks), "marked": list(marked)}
    return {"kind": "ranks", "title": title, "axes": list(axes), "note": note} | points


def correlations(title: str, names: Sequence[str], values: ArrayLike, note: str = "") -> Chart:
    return {"kind": "correlations", "title": title, "names": list(names), "values": numbers(values, 2), "note": note}


def confusion(title: str, classes: Sequence[str], counts: ArrayLike) -> Chart:
    """Rows are the truth."""
    return {"kind": "confusion", "title": title, "classes": list(classes), "counts": np.asarray(counts).tolist()}


def curves(title: str, axes: tuple[str, str], series: Mapping[str, ArrayLike]) -> Chart:
    """Each series is a list of (x, y) points."""
    points = {name: numbers(values) for name, values in series.items()}
    return {"kind": "curves", "title": title, "axes": list(axes), "series": points}


def shares(title: str, axis: str, names: Sequence[str], series: Mapping[str, ArrayLike], note: str = "") -> Chart:
    """Bars from 0 to 1. Each series is (names, 3): the value and the ends of its interval, which may be NaN."""
    values = {name: numbers(rows, 4) for name, rows in series.items()}
    return {"kind": "shares", "title": title, "axis": axis, "names": list(names), "series": values, "note": note}


def trends(title: str, axes: tuple[str, str], groups: Mapping[str, ArrayLike], note: str = "") -> Chart:
    """Each group's points are (x, number of pairs, accuracy, the ends of its interval, confidence)."""
    points = {name: numbers(rows, 4) for name, rows in groups.items()}
    return {"kind": "trends", "title": title, "axes": list(axes), "groups": points, "note": note}


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> Chart:
    return {"kind": "table", "title": title, "header": list(header), "rows": list(map(list, rows)), "note": note}
