"""Pairs of paragraphs from dated documents, as in section 5.1 of Nieuwazny and others (2022)."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.language.spans import run_on, sentence_spans
from penmark.language.tokens import BREAK, tokenize
from penmark.verification.dates import decimal_year

TokenCounter = Callable[[Sequence[str]], np.ndarray]

MIN_TOKENS = 200
PAIR_TOKENS = 509  # 512, less [CLS] and two [SEP]
FAR_YEARS = 10
AUTHOR_SHARES = (356, 22, 34)
PAPER_PAIRS = (36_000, 2_400, 3_600)
KINDS = {
    "same-document": "a work with two paragraphs",
    "same-author-near": "an author with two works at most {years:g} years apart",
    "same-author-far": "an author with two works over {years:g} years apart",
    "different-near": "two authors with works at most {years:g} years apart",
    "different-far": "two authors with works over {years:g} years apart",
}
ACROSS_DOCUMENTS = tuple(KINDS)[1:]
# A text whose long paragraphs hold less of it than this is wrapped, or is mostly dialogue or verse.
_LEAST_IN_PARAGRAPHS = 0.25
_FIRST_JAPANESE_CHARACTER = 0x3000
_MOST_REDRAWS = 2000


class Paragraph(NamedTuple):
    text: str
    tokens: float


@dataclass(frozen=True, eq=False)
class Work:
    """A document as its usable paragraphs. `label` is what a control holds equal, such as the orthography."""

    id: str
    author: str
    year: float
    paragraphs: tuple[Paragraph, ...]
    label: str | None = None


@dataclass(frozen=True)
class DatedPair:
    """`a` and `b` are the two `paragraphs`, trimmed evenly to fit one input of 512 tokens."""

    kind: str
    works: tuple[Work, Work]
    paragraphs: tuple[Paragraph, Paragraph]

    @property
    def a(self) -> str:
        return trimmed(*self.paragraphs)

    @property
    def b(self) -> str:
        return trimmed(*self.paragraphs[::-1])

    @property
    def same(self) -> bool:
        return self.works[0].author == self.works[1].author

    @property
    def years_apart(self) -> float:
        return float(_gap(self.works[0].year, self.works[1].year))


class Split(NamedTuple):
    train: list[Work]
    dev: list[Work]
    test: list[Work]


def estimate_tokens(texts: Sequence[str]) -> np.ndarray:
    """About what a BERT for the language would count: a token a word or mark, and two for three Japanese characters."""
    tokens = tokenize(texts)
    japanese = tokens.chars[tokens.starts] >= _FIRST_JAPANESE_CHARACTER
    thirds = np.where(japanese, 2 * (tokens.ends - tokens.starts), 3) * (tokens.kinds != BREAK)
    return np.diff(np.r_[0, np.cumsum(thirds)][tokens.offsets]) / 3


def dated_documents(records: Iterable[Mapping[str, Any]]) -> list[Document]:
    """A research corpus's records, which have a `year` or a `date`. Of two editions of a `title`, the first is kept."""
    documents: dict[tuple[str, str, object], Document] = {}
    for record in records:
        date = record.get("year") or record.get("date")
        document = Document(record["id"], record["text"], record["author"], str(date) if date else None)
        documents.setdefault((record["author"], record.get("title") or record["id"], date), document)
    return list(documents.values())


def dated_works(
    documents: Iterable[Document],
    labels: Mapping[str, str] | None = None,
    count_tokens: TokenCounter = estimate_tokens,
) -> list[Work]:
    """The documents that have an author, a date and 200 tokens, in an order that does not depend on the input's.

    `labels` is by document id. A paragraph that several documents have counts for the earliest only, and a
    document that is half made of such paragraphs is taken for another copy of that work.
    """
    usable = [(decimal_year(one.date), one.author, one.id, one.text) for one in documents if one.author and one.date]
    works: list[Work] = []
    seen: set[Paragraph] = set()
    for year, author, name, text in sorted(usable):
        found = dict.fromkeys(_paragraphs(text, count_tokens))
        paragraphs = tuple(one for one in found if one not in seen)
        seen.update(paragraphs)
        if 2 * len(paragraphs) > len(found):
            works.append(Work(name, author, year, paragraphs, (labels or {}).get(name)))
    if not works:
        raise PenmarkError(f"No document has an author, a date and at least {MIN_TOKENS} tokens.")
    return sorted(works, key=lambda work: work.author)


def split_authors(
    works: Iterable[Work], seed: int = 0, shares: Sequence[float] = AUTHOR_SHARES, far_years: float = FAR_YEARS
) -> Split:
    """Authors with one work, with a short span and with a long span are each dealt to the three parts.

    However small its share, a part gets one author from every group of three or more.
    """
    by_author = defaultdict(list)
    for work in works:
        by_author[work.author].append(work)
    groups: list[list[list[Work]]] = [[], [], []]
    for _, own in sorted(by_author.items()):
        years = [work.year for work in own]
        groups[(len(own) > 1) + int(_gap(max(years), min(years)) > far_years)].append(own)
    chance, split = random.Random(seed), Split([], [], [])
    for group in groups:
        chance.shuffle(group)
        dev, test = (max(round(len(group) * one / sum(shares)), one > 0 and len(group) >= 3) for one in shares[1:])
        for part, authors in zip(split, (group[dev + test :], group[:dev], group[dev : dev + test]), strict=True):
            part.extend(work for own in authors for work in own)
    return split


def draw_pairs(
    works: Sequence[Work],
    count: int,
    seed: int = 0,
    *,
    kinds: Sequence[str] = tuple(KINDS),
    pool: Sequence[Work] = (),
    same_label: bool = False,
    far_years: float = FAR_YEARS,
) -> list[DatedPair]:
    """`count` pairs in random order: half by one author, and each half divided equally among its `kinds`.

    Authors are drawn first, then their works, then paragraphs, so the prolific do not dominate. A pair repeats
    only once its kind has run out. Side `a` is always from `works`. For a single-author test set, give that
    author's works, and the others' as `pool`. With `same_label`, the two works have an equal label.
    """
    partners = _Partners([*works, *pool], same_label, far_years)
    pairs = []
    for kind, wanted in kind_counts(count, kinds).items():
        # A stream for each kind, so that other counts and variants have most of their pairs in common.
        drawn = partners.draw(kind, works, wanted, random.Random(f"{seed} {kind}"))
        if len(drawn) < wanted:
            needed = KINDS[kind].format(years=far_years) + (", of one label" if same_label else "")
            authors = len({work.author for work in works})
            raise PenmarkError(f"Pairs of the kind {kind} need {needed}. There is none among these {authors} authors.")
        pairs += drawn
    random.Random(seed).shuffle(pairs)
    return pairs


def possible_kinds(
    works: Sequence[Work], *, pool: Sequence[Work] = (), same_label: bool = False, far_years: float = FAR_YEARS
) -> tuple[str, ...]:
    """The kinds that `draw_pairs` can draw with these arguments."""
    partners = _Partners([*works, *pool], same_label, far_years)
    return tuple(kind for kind in KINDS if partners.draw(kind, works, 1, random.Random(0)))


def kind_counts(count: int, kinds: Sequence[str] = tuple(KINDS)) -> dict[str, int]:
    if not kinds or not set(kinds) <= set(KINDS):
        raise PenmarkError(f"Choose the kinds of pair from {', '.join(KINDS)}.")
    sides = [[kind for kind in KINDS if kind in kinds and kind.startswith(side)] for side in ("same", "different")]
    sides = [side for side in sides if side]
    return {
        kind: ((count + number) // len(sides) + at) // len(side)
        for number, side in enumerate(sides)
        for at, kind in enumerate(side)
    }


class _Partners:
    """Finds the works that can stand opposite a given one."""

    def __init__(self, works: Sequence[Work], same_label: bool, far_years: float) -> None:
        self.works = sorted({(work.author, work.id, work.year): work for work in works}.items())
        self.places = {key: at for at, (key, _) in enumerate(self.works)}
        self.authors = np.unique([work.author for _, work in self.works], return_inverse=True)[1]
        labels = [str(work.label) if same_label else "" for _, work in self.works]
        self.labels = np.unique(labels, return_inverse=True)[1]
        self.years = np.array([work.year for _, work in self.works])
        self.same_label, self.far_years = same_label, far_years

    def draw(self, kind: str, firsts: Sequence[Work], count: int, chance: random.Random) -> list[DatedPair]:
        """Empty where no work has a partner of this kind."""
        by_author = defaultdict(list)
        for work in firsts:
            if work.label is not None or not self.same_label:
                by_author[work.author].append(work)
        authors, redraws = list(by_author.values()), 0
        pairs: list[DatedPair] = []
        seen: set[frozenset[Paragraph]] = set()
        while authors and len(pairs) < count:
            own = authors[at := chance.randrange(len(authors))]
            while own and (pair := self._pair(kind, work := chance.choice(own), chance)) is None:
                own.remove(work)
            if not own:
                del authors[at]
            elif pair and (frozenset(pair.paragraphs) not in seen or redraws >= _MOST_REDRAWS):
                seen.add(frozenset(pair.paragraphs))
                pairs.append(pair)
                redraws *= redraws >= _MOST_REDRAWS
            else:
                redraws += 1
        return pairs

    def _pair(self, kind: str, work: Work, chance: random.Random) -> DatedPair | None:
        if kind == "same-document":
            if len(work.paragraphs) < 2:
                return None
            first, second = chance.sample(work.paragraphs, 2)
            return DatedPair(kind, (work, work), (first, second))
        at = self.places[work.author, work.id, work.year]
        fits = ((self.authors == self.authors[at]) == kind.startswith("same")) & (self.labels == self.labels[at])
        fits[at] = False
        places = np.flatnonzero(fits)
        places = places[(_gap(self.years[places], work.year) > self.far_years) == kind.endswith("far")]
        if not len(places):
            return None
        borders = np.r_[0, np.flatnonzero(np.diff(self.authors[places])) + 1, len(places)]
        author = chance.randrange(len(borders) - 1)
        other = self.works[places[chance.randrange(borders[author], borders[author + 1])]][1]
        return DatedPair(kind, (work, other), (chance.choice(work.paragraphs), chance.choice(other.paragraphs)))


def _gap(first: float | np.ndarray, second: float) -> np.ndarray:
    """Rounded, since the middles of two years are a day further apart when one is a leap year."""
    return np.abs(np.asarray(first - second)).round(2)


def _paragraphs(text: str, count_tokens: TokenCounter) -> list[Paragraph]:
    """The paragraphs of 200 tokens or more. A text without such paragraphs is cut into runs of whole sentences."""
    lines = [line for line in map(str.strip, text.split("\n")) if line] or [""]
    counts = count_tokens(lines)
    long = [Paragraph(line, float(count)) for line, count in zip(lines, counts, strict=True) if count >= MIN_TOKENS]
    unbroken = len(lines) == 1 and counts[0] > PAIR_TOKENS
    if not unbroken and sum(one.tokens for one in long) >= _LEAST_IN_PARAGRAPHS * counts.sum():
        return long
    flat = run_on(text)[0]
    spans, passages, start, tokens = sentence_spans(flat), [], 0, 0.0
    for (_, end), count in zip(spans, count_tokens([flat[slice(*span)] for span in spans]), strict=True):
        tokens += count
        if tokens >= (MIN_TOKENS if end == len(flat) else PAIR_TOKENS / 2):
            passages.append(Paragraph(flat[start:end].strip(), float(tokens)))
            start, tokens = end, 0.0
    return passages


def trimmed(own: Paragraph, other: Paragraph) -> str:
    """The longer paragraph loses its end first. A spaced word is not cut."""
    room = max(PAIR_TOKENS / 2, PAIR_TOKENS - other.tokens)
    if own.tokens <= room:
        return own.text
    end = int(len(own.text) * room / own.tokens)
    space = own.text.rfind(" ", max(end - 20, 0), end + 1)
    return own.text[: space if space > 0 else end]
