"""Files on their way into a case."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from penmark.errors import PenmarkError
from penmark.intake import Batch, Failure, archives, limits, read_bytes
from penmark.intake.authors import folder_authors
from penmark.intake.reading import _load, _printable


@dataclass(frozen=True)
class Handed:
    """A file's bytes and what was read from them. `folder_author` labels the documents that name nobody."""

    name: str
    data: bytes
    batch: Batch
    columns: Mapping[str, str] = field(default_factory=dict)
    folder_author: str | None = None


def handed(name: str, data: bytes, columns: Mapping[str, str] | None = None, author: str | None = None) -> Handed:
    return Handed(name, data, read_bytes(name, data, columns=columns), columns or {}, author)


def handed_at(path: Path, columns: Mapping[str, str] | None = None) -> Iterator[Handed | Failure]:
    """A file, or each file in a folder, so that each has a hash that can be checked against the original."""
    if not path.is_dir():
        found, names = [path], [Path(path.name)]
    else:
        inside = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
        wanted = [file for file in inside if not any(map(archives.is_junk, file.parts))]
        limits.check_count(len(wanted))
        found, names = [path / file for file in wanted], [path.resolve().name / file for file in wanted]
    if not found:
        yield Failure(_printable(path), "empty folder")
    authors = folder_authors([tuple(map(_printable, name.parts[:-1])) for name in names])
    for file, name, author in zip(found, names, authors, strict=True):
        try:
            yield handed(_printable(name.as_posix()), _load(file), columns, author)
        except (OSError, PenmarkError) as error:
            yield Failure(_printable(file), getattr(error, "strerror", None) or str(error))
