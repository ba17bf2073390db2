"""A text as it will be analysed."""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """One text, with what its source says about it.

    `author` is the record's own (an author column) or else its folder's name; `date` is ISO 8601.
    Paragraphs in `text` are separated by line breaks.
    """

    id: str
    text: str
    author: str | None = None
    date: str | None = None

    @property
    def sha256(self) -> str:
        """Hash of the analysed text, so the same words in any container hash alike."""
        return hashlib.sha256(self.text.encode("utf-8", "replace")).hexdigest()
