"""What the Attribution page puts on the record."""

from collections.abc import Sequence

from penmark.intake import Document
from penmark.report.blocks import Block
from penmark.report.findings import of_attribution
from penmark.ui.attribution.fitting import Answers
from penmark.ui.cases import recording


def log(known: Sequence[Document], answers: Answers) -> int | None:
    if answers.unmasked:
        recording.run("attribution", answers.unmasked, known=known, questioned=answers.questioned)
    return recording.run("attribution", answers.results, known=known, questioned=answers.questioned)


def keep(run: int | None, answers: Answers, chosen: int) -> None:
    document, result = answers.questioned[chosen], answers.results[chosen]

    def account() -> list[Block]:
        attributor = answers.attributor
        return of_attribution(result, attributor.explain(document), attributor.validate_answer(result))

    recording.finding(run, chosen, result, account)
