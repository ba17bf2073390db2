"""One result in full: the answer, its figures and the validation behind it.

A case keeps these accounts, so that a report shows what the analyst saw even after the models have changed.
"""

from collections.abc import Sequence

from penmark.attribution import explanation as attribution_explanation
from penmark.attribution.results import Attribution
from penmark.attribution.validation import Validation
from penmark.plots.change_strip import change_figure
from penmark.plots.confusion import confusion_figure
from penmark.plots.gauge import gauge_figure
from penmark.plots.influences import influence_figure
from penmark.plots.probabilities import probability_figure
from penmark.plots.tippett import tippett_figure
from penmark.report.blocks import Block, figure, heading, long_table, table, text
from penmark.segmentation.results import Segmentation
from penmark.verification import explanation as verification_explanation
from penmark.verification.results import Verification

_VALIDATION = "The validation behind it"
_MOST_HABITS = 6
_MOST_STRETCHES = 60
_OPENING_CHARACTERS = 160


def of_attribution(
    result: Attribution, explanation: attribution_explanation.Explanation, validation: Validation
) -> list[Block]:
    blocks = [
        *_answer(result.statement, result.notes),
        text(f"The questioned text has {result.words:,} words. {result.assumption}"),
        figure(probability_figure(result), "The probability of each candidate."),
    ]
    if explanation.influences:
        bars = [(f"{one.feature}, {one.amount}", one.value) for one in explanation.influences]
        chart = influence_figure("The strongest features of each kind", "SHAP value: against (−) or for (+)", bars)
        key = "‹word› is any uncommon word, ‹-ed› one with that ending, ␣ a space and ¶ a paragraph's end."
        blocks.append(figure(chart, f"What speaks for and against {explanation.author}. {key}"))
    answers = [*validation.authors, "None of these"]
    matrix = confusion_figure(validation.confusion, validation.authors, answers, "Confusion matrix")
    return [
        *blocks,
        heading(_VALIDATION, 3),
        text(f"{validation.statement} Expect less on a text of another genre, subject or period."),
        figure(matrix, "How the candidates' own held-out texts were attributed."),
    ]


def of_verification(result: Verification, explanation: verification_explanation.Explanation) -> list[Block]:
    assert result.log10_lr is not None and result.interval and result.validation
    interval, *validated = result.details
    blocks = [
        *_answer(result.statement, result.notes),
        text(f"{result.words[0]:,} known words were compared with {result.words[1]:,} questioned ones. {interval}"),
        figure(gauge_figure(result.log10_lr, result.interval), "The ratio (diamond) and its 95% interval (bar)."),
    ]
    if habits := (*explanation.shared_habits[:_MOST_HABITS], *explanation.differing_habits[:_MOST_HABITS]):
        columns = {
            "The strongest habits, for and against": 4,
            "Log₁₀ ratio": 1,
            "Known uses": 1,
            "Questioned uses": 1.3,
        }
        blocks.append(table(columns, ((habit.feature, f"{habit.value:+.3f}", *habit.uses) for habit in habits)))
    summary = result.validation.summary
    rates = (
        f"Of pairs by different authors, {summary.misleading[0]:.1%} got a ratio above 1; of pairs by one author, "
        f"{summary.misleading[1]:.1%} got one below 1. Cllr is the cost of the ratios: 0 is perfect, and 1 is no "
        f"better than silence. Perfectly calibrated, it would be {summary.cllr_min:.2f}."
    )
    return [
        *blocks,
        heading(_VALIDATION, 3),
        text(" ".join([*validated, rates])),
        figure(tippett_figure(result.validation, result.log10_lr), "The ratios of trials whose answer is known."),
    ]


def of_segmentation(result: Segmentation, validation: Sequence[Block]) -> list[Block]:
    rows = [
        (f"{one.start + 1} to {one.end}", f"Writer {one.author}", result.text_of(one)[:_OPENING_CHARACTERS] + "…")
        for one in result.stretches
    ]
    columns = {f"{result.model.unit.capitalize()}s": 1.0, "Detected": 1.0, "Opening": 6.0}
    return [
        *_answer(result.statement, result.notes),
        figure(change_figure(result), "The chance of a change at each boundary, above the writer of each part."),
        *long_table(columns, rows, _MOST_STRETCHES, "The case holds every stretch."),
        heading(_VALIDATION, 3),
        *validation,
    ]


def _answer(statement: str, notes: Sequence[str]) -> list[Block]:
    return [text(statement, "answer"), *(text(note, "note") for note in notes)]
