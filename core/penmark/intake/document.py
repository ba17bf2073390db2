"""A text as it will be analysed."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A passage that was removed at character offset `at` of a document's text, and why.

    `text` brings its own line break where it stood on lines of its own, so inserting it restores it.
    """

    at: int
    text: str
    reason: str


@dataclass(frozen=True)
class Document:
    """One text, with what its source says about it.

    `author` is the record's own (a sender, an author column) or else its folder's name; `date` is ISO 8601.
    Paragraphs in `text` are separated by line breaks. `kind` is "email", "chat" or None.
    The claims are a file's metadata, which is never a label until the analyst confirms it.
    """

    id: str
    text: str
    author: str | None = None
    date: str | None = None
    left_out: tuple[LeftOut, ...] = ()
    kind: str | None = None
    claimed_author: str | None = None
    claimed_date: str | None = None

    @property
    def sha256(self) -> str:
        """Hash of the analysed text, so the same words in any container hash alike."""
        return hashlib.sha256(self.text.encode("utf-8", "replace")).hexdigest()


def fingerprint(documents: Iterable[Document]) -> str:
    """A hash of some documents' names, authors, dates and texts, in order."""
    listing = [(document.id, document.author, document.date, document.sha256) for document in documents]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
