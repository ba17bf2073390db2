"""Files, zips and folders in; documents out."""

from penmark.intake.batch import Batch, Failure
from penmark.intake.document import Document, LeftOut
from penmark.intake.reading import read_bytes, read_paths
from penmark.intake.tidying import as_document, tidy

__all__ = ["Batch", "Document", "Failure", "LeftOut", "as_document", "read_bytes", "read_paths", "tidy"]
