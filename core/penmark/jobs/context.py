"""What a task is given: a folder, checkpoints, and a way to say how far it is."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from joblib import Parallel, delayed

from penmark.jobs.folders import write_whole

Item = TypeVar("Item")
Arrays = Mapping[str, np.ndarray]
Event = dict[str, Any]


def checkpoint_key(name: str, *inputs: object) -> str:
    """A name for work that depends on `inputs` (JSON or arrays), so that other inputs never reuse it."""
    listing = json.dumps([version("penmark"), *inputs], sort_keys=True, default=np.ndarray.tolist)
    return f"{name}-{hashlib.sha256(listing.encode()).hexdigest()[:20]}"


@dataclass(frozen=True)
class Context:
    """Files that a task writes under `folder / "outputs"` come back in `Job.outputs`."""

    folder: Path
    send: Callable[[Event], None] = lambda event: None
    start: float = 0.0
    end: float = 1.0

    def report(self, fraction: float, message: str) -> None:
        self.send({"fraction": self._overall(fraction), "message": message})

    def record(self, series: str, x: float, y: float) -> None:
        """Adds a point to a live curve, such as a loss by epoch."""
        self.send({"series": series, "point": [float(x), float(y)]})

    def part(self, start: float, end: float) -> "Context":
        """A context for one stage, whose progress from 0 to 1 fills the given stretch of this one's."""
        return replace(self, start=self._overall(start), end=self._overall(end))

    def checkpoint(self, key: str, compute: Callable[[], Arrays]) -> Arrays:
        """What `compute` gives, from the folder if an earlier run got that far."""
        path = self.folder / "checkpoints" / f"{key}.npz"
        try:
            with path.open("rb") as file, np.load(file) as stored:
                return dict(stored)
        except (FileNotFoundError, BadZipFile, EOFError, ValueError):  # not reached yet, or damaged by a power cut
            pass
        arrays: dict[str, Any] = dict(compute())
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **arrays)
        write_whole(path, packed.getvalue())
        return arrays

    def map(
        self, key: str, compute: Callable[[Item], Arrays], items: Sequence[Item], message: str, workers: int = -1
    ) -> list[Arrays]:
        """`compute` of each item, such as a fold, with a checkpoint and a report for each."""

        def step(number: int) -> Arrays:
            return self.checkpoint(f"{key}-{number}", lambda: compute(items[number]))

        self.report(0, message)
        results = []
        # Threads end with the job. Worker processes would outlive a cancel, and be sent their work as pickles.
        parallel = Parallel(workers, backend="threading", return_as="generator")
        for result in parallel(map(delayed(step), range(len(items)))):
            results.append(result)
            self.report(len(results) / len(items), f"{message}: {len(results):,} of {len(items):,}")
        return results

    def _overall(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * min(max(fraction, 0.0), 1.0)
