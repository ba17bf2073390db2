"""The folder of one user's cases, and the way that cases come into it and leave."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from penmark.cases.case import Case, case_name
from penmark.cases.checking import check_hashes
from penmark.cases.store import new_database, transaction
from penmark.errors import PenmarkError
from penmark.version import __version__

FOLDER_VARIABLE = "PENMARK_CASES"
SUFFIX = ".penmark"


@dataclass(frozen=True)
class Listing:
    """A case that cannot be read has the reason as its name, and is listed so that it can be deleted."""

    id: str
    name: str
    changed: str = ""
    entries: int = 0


class Shelf:
    """The folder is made when the first case is, so analyses without a case leave nothing behind."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(
            os.environ.get(FOLDER_VARIABLE) or user_data_path("penmark", appauthor=False) / "cases"
        )

    def listings(self) -> list[Listing]:
        """The most recently changed first."""
        found = map(_listing, sorted(self.folder.glob(f"*{SUFFIX}")))
        return sorted(found, key=lambda listing: listing.changed, reverse=True)

    def ids(self) -> set[str]:
        return {path.stem for path in self.folder.glob(f"*{SUFFIX}")}

    def open(self, id_or_name: str) -> Case:
        found = [id_or_name] if id_or_name in self.ids() else [x.id for x in self.listings() if x.name == id_or_name]
        if not found:
            raise PenmarkError(f"There is no case {id_or_name!r}. `penmark case list` shows them all.")
        if len(found) > 1:
            raise PenmarkError(f"Several cases are called {id_or_name!r}. Give one of their ids: {', '.join(found)}.")
        return Case(self.folder / f"{found[0]}{SUFFIX}")

    def create(self, name: str) -> Case:
        data = new_database({"name": case_name(name), "penmark": __version__})
        path = self._new_path()
        with _replacing(path) as (file, _):
            file.write(data)
        return Case(path)

    def take_in(self, source: BinaryIO, name: str) -> Case:
        """Imports an exported case as a new one, if its hashes hold. Its log, and so its last hash, is unchanged."""
        path = self._new_path()
        with _replacing(path) as (file, partial):
            shutil.copyfileobj(source, file)
            file.flush()
            with transaction(partial, name=name) as store:
                if faults := check_hashes(store):
                    raise PenmarkError(f"{name}: not imported. {faults[0]}")
            Case(partial).state()
        return Case(path)

    def delete(self, case: Case) -> None:
        """All that is derived from a case is inside its file, but for what a crash left of a write or an import."""
        for path in (case.path, case.path.with_name(f"{case.path.name}-journal"), *self.folder.glob("*.partial")):
            path.unlink(missing_ok=True)

    def _new_path(self) -> Path:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise PenmarkError(f"{self.folder}: {error.strerror}") from error
        return self.folder / f"{secrets.token_hex(4)}{SUFFIX}"


def exported(case: Case) -> bytes:
    """The whole case as one file, consistent even while another tab writes."""
    with case.transaction() as store:
        return store.connection.serialize()


def write_private(path: Path, data: bytes) -> None:
    with _replacing(path) as (file, _):
        file.write(data)


@contextmanager
def _replacing(path: Path) -> Iterator[tuple[BinaryIO, Path]]:
    """A file that only its owner can read, and that takes its name once it is whole and on the disk."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file, partial
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise PenmarkError(f"{path}: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)


def _listing(path: Path) -> Listing:
    try:
        with transaction(path, name=path.name) as store:
            (*_, named) = store.entries(kind="create") + store.entries(kind="rename")
            (last,) = store.entries(after=store.head()[0] - 1)
            return Listing(path.stem, named.body["name"], last.time, last.number)
    except (ValueError, KeyError) as error:
        return Listing(path.stem, f"(unreadable) {error}")
