"""What a task is given: a folder, checkpoints, and a way to say how far it is."""

import hashlib
import io
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np

from penmark.jobs.folders import write_whole

Item = TypeVar("Item")
Arrays = Mapping[str, np.ndarray]
Event = dict[str, Any]
_ONE_AT_A_TIME = threading.Lock()


def batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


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
    on_cluster: bool = False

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
        stored = self._stored(key)
        return self._store(key, compute()) if stored is None else stored

    def map(
        self,
        key: str | Callable[[Item], str],
        compute: Callable[[Item], Arrays],
        items: Sequence[Item],
        message: str,
        workers: int = -1,
    ) -> list[Arrays]:
        """`compute` of each item, such as a fold, with a checkpoint and a report for each.

        `key` names the whole work, or each item. With `workers=1`, no process computes two items at once. On a
        cluster, `compute` and the items are pickled, and only this process touches the folder.
        """
        from joblib import Parallel, delayed, parallel_config

        keys = [key(item) if callable(key) else f"{key}-{number}" for number, item in enumerate(items)]
        done = {number: stored for number, own in enumerate(keys) if (stored := self._stored(own)) is not None}
        self.report(len(done) / max(len(items), 1), message)
        # Threads end with the job, where local worker processes would outlive a cancel.
        with parallel_config("dask" if self.on_cluster else "threading"):
            parallel = Parallel(workers, return_as="generator_unordered", batch_size=1)
        left = (number for number in range(len(items)) if number not in done)
        alone = workers == 1 and self.on_cluster
        for number, arrays in parallel(delayed(_step)(compute, number, items[number], alone) for number in left):
            done[number] = self._store(keys[number], arrays)
            self.report(len(done) / len(items), f"{message}: {len(done):,} of {len(items):,}")
        return [done[number] for number in range(len(items))]

    def _stored(self, key: str) -> Arrays | None:
        try:
            with self._path(key).open("rb") as file, np.load(file) as stored:
                return dict(stored)
        except (FileNotFoundError, BadZipFile, EOFError, ValueError):  # not reached yet, or damaged by a power cut
            return None

    def _store(self, key: str, arrays: Mapping[str, Any]) -> Arrays:
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **arrays)
        write_whole(self._path(key), packed.getvalue())
        return dict(arrays)

    def _path(self, key: str) -> Path:
        return self.folder / "checkpoints" / f"{key}.npz"

    def _overall(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * min(max(fraction, 0.0), 1.0)


def _step(compute: Callable[[Item], Arrays], number: int, item: Item, alone: bool) -> tuple[int, Arrays]:
    from joblib import parallel_config

    # On a cluster, scikit-learn would otherwise send every tree of a forest back to the scheduler.
    with _ONE_AT_A_TIME if alone else nullcontext(), parallel_config("sequential", n_jobs=1):
        return number, compute(item)
