"""Walks files, zips and folders, and gathers what each format's reader gives."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from penmark.errors import PenmarkError
from penmark.intake import archives, limits
from penmark.intake.authors import Folders, folder_authors
from penmark.intake.batch import Batch, Failure
from penmark.intake.document import Document
from penmark.intake.formats.columns import ColumnsError
from penmark.intake.formats.registry import is_archive, reader_for
from penmark.intake.formats.source import Source


def read_bytes(name: str, data: bytes, *, join_lines: bool = True, columns: Mapping[str, str] | None = None) -> Batch:
    """Read an uploaded file or zip. What cannot be read is listed in `failures`, never raised.

    `columns` names the heading of a table's "text", "author", "id" or "date"; "" means that it has none.
    """
    gatherer = _Gatherer(join_lines, columns or {})
    gatherer.add_file(name, lambda: data)
    gatherer.finish_input()
    return gatherer.batch()


def read_paths(
    paths: Iterable[str | os.PathLike[str]], *, join_lines: bool = True, columns: Mapping[str, str] | None = None
) -> Batch:
    """Read files, zips and folders in the order given, and each zip or folder in order of name."""
    gatherer = _Gatherer(join_lines, columns or {})
    for path in map(Path, paths):
        gatherer.add_path(path)
        gatherer.finish_input()
    return gatherer.batch()


def _load(path: Path) -> bytes:
    limits.check_size(path.stat().st_size, limits.FILE_BYTES, "the file")
    with path.open("rb") as file:
        # A pipe has no size until it is read.
        return file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)


def _printable(name: str | Path) -> str:
    """macOS decomposes accents in names, and Linux allows bytes that are no text at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "replace"))


class _Gatherer:
    def __init__(self, join_lines: bool, columns: Mapping[str, str]) -> None:
        self._columns = columns
        self._join_lines = join_lines
        self._documents: list[Document] = []
        self._failures: list[Failure] = []
        # Authors are settled once an input's whole tree is known.
        self._unlabelled: list[tuple[Document, Folders]] = []
        self._locations: set[Folders] = set()

    def batch(self) -> Batch:
        return Batch(tuple(self._documents), tuple(self._failures))

    def finish_input(self) -> None:
        locations = list(self._locations)
        authors = dict(zip(locations, folder_authors(locations), strict=True))
        for document, folders in self._unlabelled:
            self._documents.append(replace(document, author=document.author or authors[folders]))
        self._locations.clear()
        self._unlabelled.clear()

    def add_path(self, path: Path) -> None:
        before = self._count()
        self._add_entry(path, (), frozenset())
        if self._count() == before:
            self._failures.append(Failure(_printable(path), "empty folder"))

    def add_file(self, name: str, load: Callable[[], bytes], folders: Folders = ()) -> None:
        self._add_packed(name, load, folders, archives.Allowance(), 0)

    def _count(self) -> int:
        return len(self._documents) + len(self._unlabelled) + len(self._failures)

    def _add_entry(self, path: Path, folders: Folders, ancestors: frozenset[Path]) -> None:
        name = _printable(path)
        try:
            if not path.is_dir():
                if folders and path.exists() and not path.is_file():
                    raise OSError("not a regular file")
                self.add_file(name, partial(_load, path), folders)
            elif (real := path.resolve()) not in ancestors:
                inside = (*folders, _printable(path.name if folders else real.name))
                for child in sorted(path.iterdir()):
                    if not archives.is_junk(child.name) and self._count() <= limits.DOCUMENTS:
                        self._add_entry(child, inside, ancestors | {real})
        except OSError as error:
            self._failures.append(Failure(name, error.strerror or str(error)))

    def _add_packed(
        self,
        name: str,
        load: Callable[[], bytes],
        folders: Folders,
        allowance: archives.Allowance,
        depth: int,
    ) -> None:
        try:
            limits.check_count(self._count() + 1)
            data = load()
            limits.check_size(len(data), limits.FILE_BYTES, "the file")
            if is_archive(name, data):
                self._unpack(name, data, folders, allowance, depth + 1)
            else:
                self._read(Source(name, data, self._join_lines, self._columns, bool(folders or depth)), folders)
        except PenmarkError as error:
            # An unreadable file still shows the shape of the tree.
            self._locations.add(folders)
            self._failures.append(Failure(name, str(error), error.columns if isinstance(error, ColumnsError) else ()))

    def _unpack(self, name: str, data: bytes, folders: Folders, allowance: archives.Allowance, depth: int) -> None:
        if depth > limits.NESTING:
            raise PenmarkError(f"archives are nested over the limit of {limits.NESTING} deep")
        if data.startswith(archives.GZIP_MAGIC):
            self._add_packed(name, partial(archives.gunzip, data, allowance), folders, allowance, depth)
            return
        archive = archives.open_zip(data)
        members = archives.list_members(archive)
        if not members:
            raise PenmarkError("empty zip")
        limits.check_count(self._count() + len(members))
        allowance.spend(sum(entry.file_size for _, entry in members))
        # A zip among other files stands for a folder of its name; one given directly names nobody.
        if folders or depth > 1:
            folders = (*folders, Path(name).stem)
        for parts, entry in members:
            if self._count() <= limits.DOCUMENTS:
                load = partial(archives.read_member, archive, entry)
                self._add_packed("/".join((name, *parts)), load, folders + parts[:-1], allowance, depth)

    def _read(self, source: Source, folders: Folders) -> None:
        # Nothing is kept until the reader has finished, so a file that breaks off gives no half of itself.
        records: list[Document | Failure] = []
        for record in reader_for(source)(source):
            records.append(record)
            limits.check_count(self._count() + len(records))
        if not records:
            raise PenmarkError("empty: it holds no records")
        self._locations.add(folders)
        for record in records:
            if isinstance(record, Failure):
                self._failures.append(record)
            else:
                self._unlabelled.append((record, folders))
