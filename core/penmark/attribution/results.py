"""The answer to "who wrote it", as every method gives it, and its exports."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

Outcome = Literal["candidate", "none of these", "no answer"]


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float
    score: float


@dataclass(frozen=True)
class Provenance:
    """What is needed to get the same answer again. `glove` and `num` are for methods that train networks."""

    penmark: str
    method: str
    style_only: bool
    outsider_prior: float
    seed: int
    known_sha256: str
    glove: str | None = None
    num: int | None = None


@dataclass(frozen=True)
class Attribution:
    """`author` is None for "none of these", and for no answer, which has a `reason` and no ranking.

    The ranking's probabilities and `outsider_probability` add up to 1. `copies` names the known documents
    that this text repeats; `shared` holds the character spans left out because known texts have them too.
    """

    id: str
    author: str | None
    ranking: tuple[Candidate, ...]
    outsider_probability: float | None
    reason: str | None
    words: int
    language: str
    copies: tuple[str, ...]
    shared: tuple[tuple[int, int], ...]
    notes: tuple[str, ...]
    sha256: str
    model: Provenance

    @property
    def outcome(self) -> Outcome:
        return "no answer" if self.reason else "none of these" if self.author is None else "candidate"

    @property
    def statement(self) -> str:
        if self.outsider_probability is None:
            return f"No answer. {self.reason}"
        best = self.ranking[0]
        if self.author is None:
            return (
                f"None of these candidates is the likely author: someone else has a probability of "
                f"{percent(self.outsider_probability)}, and the nearest candidate, {best.author}, "
                f"has {percent(best.probability)}."
            )
        if best.probability < 0.5:
            return (
                f"{best.author} is the likeliest author, but at {percent(best.probability)} "
                "the text is more likely by someone else than by them."
            )
        return f"{best.author} is the likeliest author, with a probability of {percent(best.probability)}."

    @property
    def assumption(self) -> str:
        prior = self.model.outsider_prior
        outsider = (
            f"an outsider, as unlike the candidates as they are unlike each other, had a chance of {percent(prior)}"
            if prior
            else "the author is certainly one of them"
        )
        return f"The probabilities assume that, before reading, all candidates were equally likely and {outsider}."

    def to_dict(self) -> dict[str, Any]:
        sentences = {"outcome": self.outcome, "statement": self.statement, "assumption": self.assumption}
        return asdict(self) | sentences


def percent(probability: float) -> str:
    """Rounded, but never to a certainty."""
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"


def to_json(results: Sequence[Attribution]) -> str:
    return json.dumps([result.to_dict() for result in results], ensure_ascii=False, indent=2)


def to_csv(results: Sequence[Attribution]) -> str:
    """One row a document, with a column of probabilities for each candidate."""
    authors = sorted({candidate.author for result in results for candidate in result.ranking})
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    columns = ["id", "outcome", "author", "statement", "words", "sha256"]
    writer.writerow([*columns, "notes", "method", "p_outsider", *(f"p({author})" for author in authors)])
    for result in results:
        chances = {candidate.author: candidate.probability for candidate in result.ranking}
        method = result.model.method + (", topic words masked" if result.model.style_only else "")
        cells = [getattr(result, column) for column in columns]
        cells += [" ".join(result.notes), method, result.outsider_probability, *map(chances.get, authors)]
        writer.writerow(map(_inert, cells))
    return buffer.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
