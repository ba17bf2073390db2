"""How a method fared on texts whose writers are known, from the shipped result of its benchmark."""

import json

from penmark.resources import ASSETS
from penmark.segmentation.results import Segmentation

COLUMNS = ("Unseen authors of", "Texts", "Authors", "False alarms", "Splice caught", "and placed")
METHOD = (
    "Each text, by one author and of up to 1,500 words (7,500 where yours is long), was tested whole, then with 300 "
    "words spliced in from the author nearest in subject. Placed means that both ends were marked within one segment. "
    "Finding no change does not rule one out. E-mail, chat and present-day Japanese were not tested."
)
_LONG_FROM = 3500
_GENRES = {
    "en": {
        "news": "Reuters news, 1996 to 1997",
        "novels": "Novels, 1839 to 1937",
        "messages": "US presidents' messages",
    },
    "ja": {"aozora": "Japanese literature and essays, to about 1970"},
}


def validation_rows(result: Segmentation) -> list[tuple[str, ...]]:
    """A row under `COLUMNS` for each genre tested in this result's language and unit. Lines count as paragraphs."""
    figures = json.loads((ASSETS / f"validation/segmentation-{result.model.method}.json").read_bytes())["figures"]
    unit = "sentence" if result.model.unit == "sentence" else "paragraph"
    size = "long " if result.words > _LONG_FROM else ""
    counts, shares = ("documents", "authors"), ("false alarms", "caught", "caught and placed")
    return [
        (title, *(f"{found[name]:.0f}" for name in counts), *(f"{found[name]:.0%}" for name in shares))
        for genre, title in _GENRES[result.language].items()
        if (found := figures.get(f"{size}{genre} by {unit}"))
    ] or [("Not tested at this length", *["–"] * (len(COLUMNS) - 1))]
