"""The answer to "where does the writer change", as every method gives it."""

from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from typing import Any

from penmark.attribution.results import percent


@dataclass(frozen=True)
class Stretch:
    """Segments `start:end`, all by the author numbered `author`."""

    start: int
    end: int
    author: int


@dataclass(frozen=True)
class Provenance:
    """What is needed to get the same answer again. `models` identifies the shipped weights."""

    penmark: str
    method: str
    models: str
    unit: str
    several_authors: bool


@dataclass(frozen=True)
class Segmentation:
    """Authors are numbered from 1, in order of first appearance. With no answer there is a `reason`, and all are 1.

    `probabilities` has the chance of a change at each boundary, and `several_probability` that of any change.
    """

    id: str
    segments: tuple[str, ...]
    segment_authors: tuple[int, ...]
    probabilities: tuple[float, ...]
    several_probability: float | None
    reason: str | None
    language: str
    words: int
    notes: tuple[str, ...]
    sha256: str
    model: Provenance

    @property
    def authors(self) -> int | None:
        return None if self.reason else max(self.segment_authors)

    @property
    def changes(self) -> tuple[int, ...]:
        return tuple(int(left != right) for left, right in pairwise(self.segment_authors))

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        runs = (
            (author, list(places))
            for author, places in groupby(range(len(self.segments)), self.segment_authors.__getitem__)
        )
        return tuple(Stretch(places[0], places[-1] + 1, author) for author, places in runs)

    def text_of(self, stretch: Stretch) -> str:
        return ("" if self.model.unit == "sentence" else "\n").join(self.segments[stretch.start : stretch.end]).strip()

    @property
    def statement(self) -> str:
        if self.several_probability is None:
            return f"No answer. {self.reason}"
        chance = f"The chance of several writers is {percent(self.several_probability)}."
        if self.authors == 1:
            return f"No change of writer was found: the text reads as one person's. {chance}"
        count = sum(self.changes)
        reading = f"{self.authors} people, with {count} {'change' if count == 1 else 'changes'} of writer"
        if self.model.several_authors:
            return f"Given that there are several writers, the likeliest reading is {reading}."
        return f"The text reads as the work of {reading}. {chance}"

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "authors": self.authors, "changes": self.changes, "statement": self.statement} | asdict(
            self
        )
