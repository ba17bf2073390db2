"""A case: the evidence as it was handed over, and a log of all that was done with it."""

from penmark.cases.case import Case
from penmark.cases.shelf import Shelf

__all__ = ["Case", "Shelf"]
