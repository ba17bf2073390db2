"""Time and peak memory, and the tables that report them."""

import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

import psutil

from benchmarks.dashboard import PENMARK

_SAMPLING_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    """`megabytes` is the peak of resident memory in the process that did the work, with its children."""

    seconds: float
    megabytes: float


def measure(work: Callable[[], object], processes: Callable[[], Iterable[psutil.Process]]) -> Cost:
    done = Event()

    def peak() -> int:
        most = _resident(processes())
        while not done.wait(_SAMPLING_SECONDS):
            most = max(most, _resident(processes()))
        return max(most, _resident(processes()))

    with ThreadPoolExecutor(1) as pool:
        sampling, start = pool.submit(peak), time.perf_counter()
        try:
            work()
            seconds = time.perf_counter() - start
        finally:
            done.set()
        return Cost(seconds, sampling.result() / 1e6)


def measure_commands(*commands: Sequence[object]) -> Cost:
    """Whole `penmark` processes, one after another."""
    running: list[psutil.Process] = []

    def work() -> None:
        for command in commands:
            line = [*PENMARK, *map(str, command)]
            process = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
            running[:] = [process]
            errors = process.communicate()[1]
            if process.returncode:
                raise RuntimeError(f"{line} failed: {errors}")

    return measure(work, running.copy)


def _resident(processes: Iterable[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    return total


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def beside(value: float, target: float) -> str:
    return f"{target:g}" if value <= target else f"{target:g} **missed**"
