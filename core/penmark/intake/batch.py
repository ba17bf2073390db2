"""What came of reading some files."""

from dataclasses import dataclass

from penmark.intake.document import Document


@dataclass(frozen=True)
class Failure:
    """A file, or one record of a file, that could not be read.

    `columns` holds a table's headings where naming its columns would let it be read.
    """

    name: str
    cause: str
    columns: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(f"{self.name}: {self.cause}".splitlines())


@dataclass(frozen=True)
class Batch:
    """The documents that loaded and the inputs that did not, each in input order."""

    documents: tuple[Document, ...] = ()
    failures: tuple[Failure, ...] = ()
