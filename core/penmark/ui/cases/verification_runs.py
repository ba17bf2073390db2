"""What the Verification page puts on the record."""

from penmark.report.findings import of_verification
from penmark.ui.cases import recording
from penmark.ui.verification.answer import explain
from penmark.ui.verification.inputs import Question
from penmark.verification.results import Verification


def log(question: Question, result: Verification) -> int | None:
    inputs = {"known": question.known, "questioned": question.questioned, "reference": question.reference}
    return recording.run("verification", [result], **inputs)


def keep(run: int | None, question: Question, result: Verification) -> None:
    recording.finding(run, 0, result, lambda: of_verification(result, explain(question)))
