"""What the Style change page puts on the record."""

from collections.abc import Sequence

from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.report.blocks import Block, table, text
from penmark.report.findings import of_segmentation
from penmark.segmentation.results import Segmentation
from penmark.segmentation.validation import COLUMNS, METHOD, validation_rows
from penmark.ui.cases import recording


def log(document: Document, result: Segmentation) -> None:
    run = recording.run("segmentation", [result], questioned=[document])
    recording.finding(run, 0, result, lambda: of_segmentation(result, _validation(result)))


def log_names(result: Segmentation, known: Sequence[Document], answers: Sequence[Attribution]) -> None:
    """Naming the writers is an attribution of each stretch."""
    pairs = zip(answers, result.stretches, strict=True)
    stretches = [Document(answer.id, result.text_of(stretch)) for answer, stretch in pairs]
    recording.run("attribution", answers, known=known, questioned=stretches)


def _validation(result: Segmentation) -> list[Block]:
    return [table(dict(zip(COLUMNS, (3, 1, 1, 1, 1, 1), strict=True)), validation_rows(result)), text(METHOD)]
