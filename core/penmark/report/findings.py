"""One result in full: the answer, its figures and the validation behind it.

A case keeps these accounts, so that a report shows what the analyst saw even after the models have changed.
"""

from collections.abc import Sequence

from penmark.attribution import explanation as attribution_explanation
from penmark.attribution.results import Attribution
from penmark.attribution.validation import Validation
from penmark.plots.change_strip import change_figure
from penmark.plots.confusion import candidates_figure
from penmark.plots.gauge import GAUGE_KEY, gauge_figure
from penmark.plots.glossary import NOTATION
from penmark.plots.influences import feature_figure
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
        caption = f"What speaks for and against {explanation.author}. {NOTATION}"
        blocks.append(figure(feature_figure(explanation), caption))
    return [
        *blocks,
        heading(_VALIDATION, 3),
        text(f"{validation.statement} Expect less on a text of another genre, subject or period."),
        figure(candidates_figure(validation, result), "How the candidates' own held-out texts were attributed."),
    ]


def of_verification(result: Verification, explanation: verification_explanation.Explanation) -> list[Block]:
    assert result.log10_lr is not None and result.interval and result.validation
    interval, validated, *softmax = result.details
    blocks = [
        *_answer(result.statement, result.notes),
        text(f"{result.words[0]:,} known words were compared with {result.words[1]:,} questioned ones. {interval}"),
        *map(text, softmax),
        figure(gauge_figure(result.log10_lr, result.interval), GAUGE_KEY),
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
        f"{summary.misleading[1]:.1%} got one below 1. Cllr_min was {summary.cllr_min:.2f}."
    )
    return [
        *blocks,
        heading(_VALIDATION, 3),
        text(f"{validated} {rates}"),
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
