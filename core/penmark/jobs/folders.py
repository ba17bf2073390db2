"""Where jobs work. A lock, which the system lifts when its holder dies, marks a folder as in use."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from penmark.errors import PenmarkError

_PREFIX = "penmark-job-"
_CLAIMED = "claimed"


@contextmanager
def working_folder(folder: Path | None) -> Iterator[Path]:
    """Holds `folder` for one job; or, given none, a private temporary folder that is wiped afterwards."""
    wipe_abandoned()
    if folder is not None:
        with _holding(folder):
            yield folder
        return
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as name, _holding(Path(name)):
        Path(name, _CLAIMED).touch()
        yield Path(name)


def wipe_abandoned() -> None:
    """Wipes the private folders that a crash left behind, and none that a running Penmark holds."""
    # Until it is claimed, a folder is empty and its owner may be about to lock it.
    for claim in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_CLAIMED}"):
        if not claim.parent.is_symlink():
            with suppress(OSError):  # held, or another user's
                with _lock(claim.parent):
                    pass
                shutil.rmtree(claim.parent, ignore_errors=True)


def write_whole(path: Path, data: bytes) -> None:
    """A job may be stopped at any moment, and must leave no half of a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
    partial.replace(path)


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "job.lock", blocking=False, thread_local=False)


@contextmanager
def _holding(folder: Path) -> Iterator[None]:
    lock = _lock(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise PenmarkError(f"{folder}: another job is working in this folder") from error
    except (OSError, ValueError) as error:
        raise PenmarkError(f"{folder}: cannot work in this folder ({getattr(error, 'strerror', error)})") from error
    try:
        yield
    finally:
        lock.release()
