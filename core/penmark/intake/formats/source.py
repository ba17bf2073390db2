"""What every reader takes and gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from penmark.errors import PenmarkError
from penmark.intake.batch import Failure
from penmark.intake.decoding import decode_text
from penmark.intake.document import Document
from penmark.intake.limits import check_length
from penmark.intake.tidying import tidy


def suffix_of(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class Source:
    """One unpacked file."""

    name: str
    data: bytes
    join_lines: bool

    @cached_property
    def text(self) -> str:
        return decode_text(self.data)

    def tidied(self, text: str) -> str:
        check_length(len(text))
        return require_text(tidy(text, join_lines=self.join_lines))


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
        raise PenmarkError(f"damaged, or not a {kind} file ({error})") from error
