"""Threads for compiled loops, which release the interpreter lock."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 8)


def thread_map(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    # numba's own thread pool aborts when two browser tabs enter it at once.
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(function, items))
