"""The answer to "who wrote it", as every method gives it, and its exports."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np

Outcome = Literal["candidate", "none of these", "no answer"]
# Past this many candidates, a ranking is kept as arrays and a confusion matrix is exported as its filled cells.
MANY_CANDIDATES = 200


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float
    score: float


class LongRanking(Sequence[Candidate]):
    """Reads as a tuple of candidates, in a sixth of the memory: each is made when it is asked for."""

    def __init__(self, authors: Sequence[str], chances: "np.ndarray", scores: "np.ndarray") -> None:
        self._authors, self._chances, self._scores = authors, chances, scores
        self._order = (-chances).argsort(kind="stable").astype("int32")

    def __len__(self) -> int:
        return len(self._order)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return tuple(self._candidates(self._order[place]))
        return next(self._candidates(self._order[[place]]))

    def __iter__(self) -> Iterator[Candidate]:
        return self._candidates(self._order)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"({self[0]!r}, and {len(self) - 1:,} more)"

    def _candidates(self, labels: "np.ndarray") -> Iterator[Candidate]:
        authors = map(self._authors.__getitem__, labels.tolist())
        return map(Candidate, authors, self._chances[labels].tolist(), self._scores[labels].tolist())


def rank(authors: Sequence[str], chances: "np.ndarray", scores: "np.ndarray") -> Sequence[Candidate]:
    """The likeliest first."""
    ranking = LongRanking(authors, chances, scores)
    return ranking if len(ranking) > MANY_CANDIDATES else tuple(ranking)


@dataclass(frozen=True)
class Provenance:
    """What is needed to get the same answer again.

    `glove` and `num` are for methods that train networks, and `solver` is for the default one.
    """

    penmark: str
    method: str
    style_only: bool
    outsider_prior: float
    seed: int
    known_sha256: str
    glove: str | None = None
    num: int | None = None
    solver: str | None = None


@dataclass(frozen=True)
class Attribution:
    """`author` is None for "none of these", and for no answer, which has a `reason` and no ranking.

    The ranking's probabilities and `outsider_probability` add up to 1. `copies` names the known documents
    that this text repeats; `shared` holds the character spans left out because known texts have them too.
    """

    id: str
    author: str | None
    ranking: Sequence[Candidate]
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
        if self.author is None and self.outsider_probability < 0.5:
            return (
                f"None of these candidates stands out: together they have a probability of "
                f"{percent(1 - self.outsider_probability)}, but the nearest, {best.author}, has "
                f"{percent(best.probability)}, and someone else has {percent(self.outsider_probability)}."
            )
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

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """With `top`, only so many of the likeliest candidates are listed."""
        ranking = tuple(vars(candidate).copy() for candidate in self.ranking[:top])
        sentences = {"outcome": self.outcome, "statement": self.statement, "assumption": self.assumption}
        return asdict(replace(self, ranking=())) | {"ranking": ranking} | sentences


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
