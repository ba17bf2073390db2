"""What the Style change page puts on the record."""

import json
from collections.abc import Sequence

from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.report.blocks import Block, table, text
from penmark.report.findings import of_segmentation
from penmark.resources import ASSETS
from penmark.segmentation.results import Segmentation
from penmark.ui.cases import recording
from penmark.ui.segmentation.trust import _GENRES


def log(document: Document, result: Segmentation) -> None:
    run = recording.run("segmentation", [result], questioned=[document])
    recording.finding(run, 0, result, lambda: of_segmentation(result, _validation(result)))


def log_names(result: Segmentation, known: Sequence[Document], answers: Sequence[Attribution]) -> None:
    """Naming the writers is an attribution of each stretch."""
    pairs = zip(answers, result.stretches, strict=True)
    stretches = [Document(answer.id, result.text_of(stretch)) for answer, stretch in pairs]
    recording.run("attribution", answers, known=known, questioned=stretches)


def _validation(result: Segmentation) -> list[Block]:
    figures = json.loads((ASSETS / f"validation/segmentation-{result.model.method}.json").read_bytes())["figures"]
    counts, shares = ("documents", "authors"), ("false alarms", "caught", "caught and placed")
    rows = [
        (title, *(f"{found[name]:.0f}" for name in counts), *(f"{found[name]:.0%}" for name in shares))
        for genre, title in _GENRES[result.language].items()
        if (found := figures.get(f"{genre} by {result.model.unit}"))
    ]
    return [
        table({"Unseen authors of": 3} | {name.capitalize(): 1 for name in (*counts, *shares)}, rows),
        text(
            "Each text was tested whole, then with 300 words by another author spliced in. Finding no change does "
            "not rule one out."
        ),
    ]
