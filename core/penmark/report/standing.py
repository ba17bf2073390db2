"""The wording that is the same in every report."""

import json
from collections.abc import Sequence

from penmark.evidence.verbal import SCALE_NAME, STEPS
from penmark.plots.glossary import terms_in
from penmark.report.blocks import Block, heading, table, text

PROPOSITIONS = {
    "attribution": "Each candidate wrote the questioned text, against the others, and against someone else.",
    "verification": "The known writer wrote the questioned text, against another person who writes such texts.",
    "segmentation": "One person wrote the whole document, against the writer changing within it.",
}
METHODS = {
    "attribution": "A model learns the habits of each candidate from their known texts, and scores the questioned "
    "text for each. The scores become probabilities through trials on known texts that the model had not seen. "
    "Wording that the questioned text shares with known ones is left out.",
    "verification": "The known and the questioned writing are compared, and the comparison becomes a likelihood "
    "ratio through trials on pairs whose authors are known. The ratio is bounded by what those trials can support. "
    "It says how much more probable the findings are under one proposition than under the other. It is not the "
    "probability that either proposition is true.",
    "segmentation": "The document is cut into paragraphs or sentences, the writing on the two sides of each boundary "
    "is compared, and the parts are grouped by writer. The writers are numbered, not identified.",
}
_LIMITS = {
    "Disguise": "A writer who hides their habits, or imitates another's, can mislead every method used here. The "
    "trials held no deliberate disguise.",
    "Editing": "An editor, a co-author, dictation, a template or a spelling checker changes the style. A finding "
    "concerns whoever shaped the words, who may not be the one who sent or signed them.",
    "Translation": "A translation carries the translator's habits. Texts in different languages cannot be compared.",
    "Machine-written text": "A language model can write or rewrite a text in any style. These methods do not "
    "detect that, and were not validated on such text.",
    "Time gap": "Style drifts. The more years lie between the texts, the less a difference says about the writer.",
    "Genre and subject": "One person writes differently in a letter and in a chat, and two people write alike on one "
    "subject. Nothing that comes with Penmark was trained or tested on e-mail, chat or present-day Japanese.",
    "Labels": "The findings assume that the known texts are by the people named. A sender's name shows an account, "
    "not who was at the keyboard.",
}


def verbal_scale() -> list[Block]:
    floors = [1, *(most for most, _ in STEPS)]
    rows = [(f"{floor:,} to {most:,}", f"{word} support") for floor, (most, word) in zip(floors, STEPS, strict=False)]
    rows.append((f"over {floors[-1]:,}", "extremely strong support"))
    return [
        heading("The verbal scale", 2),
        text(
            f"Ratios are put into words by the {SCALE_NAME} (ENFSI Guideline for Evaluative Reporting, 2015). "
            "A ratio below 1 supports different authors, and is read by its reciprocal."
        ),
        table({"Likelihood ratio": 1, "Words": 2}, rows),
    ]


def terms(blocks: Sequence[Block]) -> list[Block]:
    """The terms that these blocks use, in their charts too."""
    worded = [block["plotly"]["layout"] if "plotly" in block else block for block in blocks]
    entries = terms_in(json.dumps(worded, ensure_ascii=False))
    return [heading("Terms"), table({"Term": 1, "Meaning": 4.5}, sorted(entries.items()))] if entries else []


def limits() -> list[Block]:
    return [heading("Limits"), table({"Limit": 1, "What it means": 4.5}, _LIMITS.items())]
