"""Standard output: JSON lines for scripts, tables for people."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import Any


def print_json(record: Mapping[str, Any]) -> None:
    print(json.dumps(record, allow_nan=False))


def print_progress(event: Mapping[str, Any]) -> None:
    """A job's event, on standard error."""
    if "fraction" in event:
        print(f"{event['fraction']:4.0%} {event['message']}", file=sys.stderr)


@contextmanager
def ticking(first: float = 2, every: float = 10) -> Iterator[None]:
    """Tells a person at a terminal that slow work goes on. Scripts see nothing."""
    finished, began = Event(), monotonic()

    def tick() -> None:
        pause = first
        while not finished.wait(pause):
            print(f"Still working… {monotonic() - began:.0f} s", file=sys.stderr)
            pause = every

    if sys.stderr.isatty():
        Thread(target=tick, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for title in header:
        table.add_column(title, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


def printable(cell: object) -> str:
    """Evidence may hold escape sequences, which must not reach the terminal."""
    text = "" if cell is None else str(cell)
    return "".join(char if char.isprintable() or char == "\u3000" else " " for char in text)
