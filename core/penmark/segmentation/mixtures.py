"""Documents whose authors are known: read from truth records, or put together from texts by known authors."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any

import regex

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record, group_by, read_corpus

FEWEST_SEGMENTS, MOST_SEGMENTS = 10, 14
FEWEST_WORDS, MOST_WORDS = 60, 160
MOST_AUTHORS = 5

# Two characters of a script without spaces count as one word, as in the tokenizer.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\u30fc\uff01-\uff60"
_WORD = rf"\s*+(?>[{_UNSPACED}]{{1,2}}|[^\s{_UNSPACED}]+)"
_SHORTEST = regex.compile(rf"(?:{_WORD}){{{FEWEST_WORDS}}}")
_LONGEST = regex.compile(rf"(?:{_WORD}){{1,{MOST_WORDS}}}")
_LAST_SENTENCE_END = regex.compile(r"[.!?](?=\s|$)|[。！？][」』）]*", regex.REVERSE)


@dataclass(frozen=True)
class LabelledDocument:
    """Segments, and their labels as far as they are known.

    `changes[i]` is 1 where segments `i` and `i + 1` have different authors. `segment_authors` numbers the authors
    from 0 in order of first appearance. `several_authors` may be all that is known, as in PAN 2018.
    """

    id: str
    segments: tuple[str, ...]
    authors: int | None = None
    changes: tuple[int, ...] | None = None
    segment_authors: tuple[int, ...] | None = None
    several_authors: bool | None = None

    def __post_init__(self) -> None:
        if self.several_authors is None and self.authors is not None:
            object.__setattr__(self, "several_authors", self.authors > 1)
        elif self.several_authors is None and self.changes is not None:
            object.__setattr__(self, "several_authors", any(self.changes))

    @property
    def text(self) -> str:
        return "\n".join(self.segments)

    @classmethod
    def by_authors(cls, id: str, segments: Sequence[str], authors: Iterable[object]) -> "LabelledDocument":
        """A document with every label, from the author of each segment."""
        numbers = number_by_appearance(authors)
        changes = tuple(int(left != right) for left, right in pairwise(numbers))
        return cls(id, tuple(segments), max(numbers) + 1, changes, numbers)


def number_by_appearance(labels: Iterable[object]) -> tuple[int, ...]:
    numbers: dict[object, int] = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)


def labelled_document(record: Mapping[str, Any]) -> LabelledDocument:
    """From `id`, `text` (a segment a line) and a PAN `truth` of any year."""
    name, text, truth = str(record.get("id", "")), record.get("text"), record.get("truth")
    if not isinstance(text, str) or not text.strip() or not isinstance(truth, dict):
        raise PenmarkError(f'{name}: needs a string under "text" and an object under "truth"')
    lines = tuple(text.split("\n"))
    authors, changes, owners = truth.get("authors"), truth.get("changes"), truth.get("paragraph-authors")
    if authors is not None and (type(authors) is not int or not 1 <= authors <= len(text)):
        raise PenmarkError(f'{name}: "authors" must be a count of 1 or more, not {authors!r}')
    if owners is not None:
        if not _is_list(owners, len(lines)) or not all(isinstance(owner, int | str) for owner in owners):
            raise PenmarkError(f'{name}: "paragraph-authors" must name an author for each of {len(lines)} lines')
        return LabelledDocument.by_authors(name, lines, owners)
    if isinstance(changes, bool):
        return LabelledDocument(name, lines, authors if changes else 1, several_authors=changes)
    if changes is None:
        if authors is None:
            raise PenmarkError(f'{name}: the truth has none of "authors", "changes" and "paragraph-authors"')
        return LabelledDocument(name, lines, authors)
    if not _is_list(changes, len(lines) - 1) or any(change not in (0, 1) for change in changes):
        raise PenmarkError(f'{name}: "changes" must give 0 or 1 for each of {len(lines) - 1} line breaks')
    return LabelledDocument(name, lines, authors if any(changes) else 1, tuple(map(int, changes)))


def _is_list(value: object, length: int) -> bool:
    return isinstance(value, list) and len(value) == length


def read_labelled_corpus(folder: Path, name: str) -> list[LabelledDocument]:
    return [labelled_document(record) for record in read_corpus(folder, name)]


def opening(paragraph: str) -> str:
    """The first whole sentences, up to 160 words; or the first 160 words, where that would leave under 60."""
    longest, shortest = _LONGEST.match(paragraph), _SHORTEST.match(paragraph)
    head = longest[0] if longest else ""
    end = _LAST_SENTENCE_END.search(head, shortest.end() - 1 if shortest else 0)
    return " ".join((head[: end.end()] if end else head).split())


def build_mixtures(records: Iterable[Record], count: int, seed: int = 0) -> list[LabelledDocument]:
    """Documents in the shape of PAN 2019, from records with `author` and `text`.

    Half are by one author, and an eighth each by two to five, one of whom returns at the end in half the cases.
    Each of 10 to 14 segments opens a different text, or a different paragraph once an author's texts run out.
    """
    shelves = []
    for texts in group_by(records, "author").values():
        works = [[line for line in record["text"].split("\n") if _SHORTEST.match(line)] for record in texts]
        if sum(map(len, works)) >= MOST_SEGMENTS:
            shelves.append(works)
    if len(shelves) < MOST_AUTHORS:
        raise PenmarkError(
            f"mixing needs {MOST_AUTHORS} authors with {MOST_SEGMENTS} paragraphs of {FEWEST_WORDS} words or more; "
            f"found {len(shelves)}"
        )
    chance = random.Random(seed)
    counts = [1 if number % 2 == 0 else 2 + number // 2 % (MOST_AUTHORS - 1) for number in range(count)]
    chance.shuffle(counts)
    documents = []
    for number, authors in enumerate(counts):
        owners = _draw_owners(authors, chance)
        supplies = [iter(_draw_paragraphs(works, chance)) for works in chance.sample(shelves, authors)]
        segments = [opening(next(supplies[owner])) for owner in owners]
        documents.append(LabelledDocument.by_authors(f"mixture-{seed}-{number}", segments, owners))
    return documents


def _draw_owners(authors: int, chance: random.Random) -> list[int]:
    length = chance.randint(FEWEST_SEGMENTS, MOST_SEGMENTS)
    runs = list(range(authors))
    if authors > 1 and chance.random() < 0.5:
        runs.append(chance.randrange(authors - 1))
    cuts = [0, *sorted(chance.sample(range(1, length), len(runs) - 1)), length]
    return [owner for owner, (start, end) in zip(runs, pairwise(cuts), strict=True) for _ in range(end - start)]


def _draw_paragraphs(works: list[list[str]], chance: random.Random) -> list[str]:
    """An author's paragraphs at random, one from every work before a second from any."""
    filled = [work for work in works if work]
    chosen = chance.sample(filled, min(len(filled), MOST_SEGMENTS))
    rounds = zip_longest(*(chance.sample(work, len(work)) for work in chosen))
    return [paragraph for paragraphs in rounds for paragraph in paragraphs if paragraph]
