"""Plain text."""

from penmark.intake.document import Document
from penmark.intake.formats.source import Source


def read_plain(source: Source) -> list[Document]:
    return [Document(source.name, source.tidied(source.text))]
