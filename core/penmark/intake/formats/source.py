"""What every reader takes and gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake.batch import Failure
from penmark.intake.decoding import decode_text
from penmark.intake.document import Document
from penmark.intake.limits import check_length
from penmark.intake.omissions import Piece, kept, locate
from penmark.intake.tidying import tidy

LOCKED = "password-protected; save a copy without the password"


def suffix_of(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class Source:
    """One unpacked file."""

    name: str
    data: bytes
    join_lines: bool
    columns: Mapping[str, str] = field(default_factory=dict)
    among_others: bool = False
    """Whether it lies in a zip or folder, where `columns` may be meant for another table."""

    @cached_property
    def text(self) -> str:
        return decode_text(self.data)

    def tidied(self, text: str) -> str:
        check_length(len(text))
        return require_text(tidy(text, join_lines=self.join_lines))

    def document(self, pieces: Iterable[Piece], **fields: Any) -> Document:
        """The file's one document, from its kept and cut passages in order."""
        pieces = list(pieces)
        text = self.tidied(kept(pieces))
        return Document(self.name, text, left_out=locate(pieces, text), **fields)


# A reader raises PenmarkError to refuse the file, and yields a Failure to refuse one record of it.
Reader = Callable[[Source], Iterable[Document | Failure]]


def require_text(text: str) -> str:
    if not text:
        raise PenmarkError("empty: it holds no text")
    return text


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Libraries raise errors of many types on a damaged file, and none may stop the batch."""
    try:
        yield
    except PenmarkError:
        raise
    except Exception as error:
        article = "an" if kind in ("HTML", "MSG", "ODT", "XLSX") else "a"
        raise PenmarkError(f"damaged, or not {article} {kind} file ({error})") from error
