"""Starting, watching, cancelling and resuming a task in another process."""

import json
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.jobs.folders import working_folder, write_whole

_ORDER = "job.json"
# So that a browser tab opened later finds the job that is working in a folder.
_running: dict[Path, "Job"] = {}


class State(StrEnum):
    STOPPED = "stopped"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    """`message` is the cause, in a failed job. Each of `series` is a live curve of (x, y) points."""

    state: State = State.STOPPED
    fraction: float = 0.0
    message: str = ""
    series: Mapping[str, tuple[tuple[float, float], ...]] = field(default_factory=dict)
    result: Any = None


class Job:
    """`task` is "module:function". With a `folder` the job can be resumed; without, it leaves nothing on disk."""

    def __init__(self, task: str, arguments: Mapping[str, Any], folder: Path | None = None) -> None:
        self.task = task
        self.arguments = arguments
        self.folder = folder and folder.resolve()
        self.status = Status()
        self.outputs: dict[str, bytes] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._watcher: threading.Thread | None = None
        self._cancelled = False

    @classmethod
    def left_in(cls, folder: Path, task: str) -> "Job | None":
        """The unfinished job of this task in `folder`, running or ready to resume."""
        if (job := _running.get(folder.resolve())) and job.task == task:
            return job
        # The caller names the task: a folder may come from anywhere, and must not choose what code runs.
        with suppress(OSError, ValueError, KeyError, TypeError):
            order = json.loads((folder / _ORDER).read_bytes())
            if order["task"] == task:
                return cls(task, dict(order["arguments"]), folder)
        return None

    @property
    def can_resume(self) -> bool:
        return self.folder is not None and self.status.state in (State.STOPPED, State.FAILED)

    def start(self) -> "Job":
        """Starts the task, or resumes it from the checkpoints in its folder."""
        if self.status.state is State.RUNNING:
            raise PenmarkError("the job is already running")
        order = {"task": self.task, "arguments": self.arguments}
        with ExitStack() as held:
            folder = held.enter_context(working_folder(self.folder))
            line = json.dumps(order | {"folder": str(folder), "private": self.folder is None}).encode() + b"\n"
            if self.folder:
                write_whole(folder / _ORDER, json.dumps(order).encode())
                _running[folder] = self
                held.callback(_running.pop, folder)
            # -P keeps the files of the current folder from being imported.
            command = [sys.executable, "-P", "-m", "penmark.jobs.worker"]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._cancelled = False
            self.status = Status(State.RUNNING, message="Starting")
            self._watcher = threading.Thread(target=self._watch, args=(line, folder, held.pop_all()), daemon=True)
        self._watcher.start()
        return self

    def cancel(self) -> None:
        """Stops the work at once. Checkpoints in the job's own folder stay."""
        if self._process:
            self._cancelled = True
            self._process.kill()
            self.wait()

    def wait(self, seconds: float | None = None) -> Status:
        if self._watcher:
            self._watcher.join(seconds)
        return self.status

    def _watch(self, order: bytes, folder: Path, held: ExitStack) -> None:
        ending: dict[str, Any] = {}
        try:
            with held:
                ending = self._follow(order)
                if "result" in ending:
                    self.outputs = {path.name: path.read_bytes() for path in folder.glob("outputs/*")}
                    (folder / _ORDER).unlink(missing_ok=True)
        except OSError as error:
            ending = {"error": f"{error.filename}: {error.strerror}"}
        # Only now is the folder free, or gone.
        if "result" in ending:
            self.status = replace(self.status, state=State.DONE, fraction=1.0, result=ending["result"])
        elif self._cancelled:
            self.status = replace(self.status, state=State.STOPPED)
        else:
            cause = ending.get("error", "the job's process ended early, perhaps for lack of memory")
            self.status = replace(self.status, state=State.FAILED, message=cause)

    def _follow(self, order: bytes) -> dict[str, Any]:
        """Relays events until the process ends, and returns its result or error, if it sent one."""
        process = self._process
        assert process and process.stdin and process.stdout
        ending: dict[str, Any] = {}
        with suppress(BrokenPipeError), process:
            process.stdin.write(order)
            process.stdin.flush()
            for line in process.stdout:
                event = json.loads(line) if line.endswith(b"\n") else {}  # a cancel may cut the last one short
                if "series" in event:
                    curve = (*self.status.series.get(event["series"], ()), tuple(event["point"]))
                    self.status = replace(self.status, series={**self.status.series, event["series"]: curve})
                elif "fraction" in event:
                    self.status = replace(self.status, fraction=event["fraction"], message=event["message"])
                elif event:
                    ending = event
            process.wait()  # before its input closes, which it takes for the death of this process
        return ending
