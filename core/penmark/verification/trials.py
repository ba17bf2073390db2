"""Mock cases: pairs of excerpts whose authors are known, half of them by one author."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from penmark.features.overlap import shared_spans
from penmark.features.topics import TopicVectors
from penmark.intake import Document
from penmark.language.spans import excerpt_span
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.dates import years_between

Lengths = Callable[[random.Random], tuple[float, float]]
# Trials reuse texts, so together they count for no more than this many an author.
WORTH_PER_AUTHOR = 12
_REDRAWS = 8
_NEAREST_SUBJECTS = 2


@dataclass(frozen=True)
class Trials:
    """`authors` and `words` have a column for each side. `years` is NaN where a date is missing."""

    pairs: Sequence[Pair]
    authors: np.ndarray
    words: np.ndarray
    years: np.ndarray

    @property
    def same(self) -> np.ndarray:
        return self.authors[:, 0] == self.authors[:, 1]


def draw_trials(
    authors: Sequence[Sequence[Document]],
    count: int,
    lengths: Lengths,
    seed: int = 0,
    neighbours: int | None = None,
    against: TopicVectors | None = None,
) -> Trials:
    """Pairs of different documents that share no wording. Long trials prefer long documents.

    `neighbours` limits how far apart in the list two different authors may stand. With `against`, subjects
    mislead: different authors meet on the nearest subjects, and one author's texts on distant ones.
    """
    chance = random.Random(seed)
    documents = [document for own in authors for document in own]
    tokens = tokenize([document.text for document in documents])
    ends = np.cumsum([len(own) for own in authors])
    owned = [range(end - len(own), end) for own, end in zip(authors, ends, strict=True)]
    prolific = [at for at, own in enumerate(authors) if len(own) > 1]

    owners = np.repeat(np.arange(len(authors)), np.diff(ends, prepend=0))
    subjects = against.embed(tokens) if against else None

    def long_enough(options: np.ndarray, words: float) -> np.ndarray:
        counts = tokens.word_counts[options]
        return options[counts >= min(words, np.median(counts) * 2, counts.max()) * 0.8]

    def pick(author: int, words: float, other_than: int = -1) -> int:
        return chance.choice(long_enough(np.array([at for at in owned[author] if at != other_than]), words))

    def pick_misleading(subjects: np.ndarray, first: int, same: bool, words: float) -> int:
        apart = np.abs(owners - owners[first])
        allowed = apart == 0 if same else (apart > 0) & (apart <= (neighbours or len(authors)))
        allowed[first] = False
        options = long_enough(np.flatnonzero(allowed), words)
        ranked = options[np.argsort(subjects[options] @ subjects[first], kind="stable")]
        return chance.choice(ranked[: len(ranked) // 3 + 1] if same else ranked[-_NEAREST_SUBJECTS:])

    def draw(same: bool) -> tuple[Pair, tuple[int, int], np.ndarray, float | None]:
        if same:
            first = second = chance.choice(prolific)
        else:
            first, reach = chance.randrange(len(authors)), neighbours or len(authors)
            second = chance.randrange(max(first - reach, 0), min(first + reach + 1, len(authors)) - 1)
            second += second >= first
        wanted = lengths(chance)
        chosen = [pick(first, wanted[0])]
        if subjects is None:
            chosen.append(pick(second, wanted[1], chosen[0]))
        else:
            chosen.append(pick_misleading(subjects, chosen[0], same, wanted[1]))
            second = owners[chosen[1]]
        known, questioned = (
            documents[at].text[slice(*excerpt_span(tokens, at, words, chance.random()))]
            for at, words in zip(chosen, wanted, strict=True)
        )
        pair = Pair((known,), questioned, frozenset(str(documents[at].author) for at in chosen))
        years = years_between(*(documents[at].date for at in chosen))
        return pair, (first, second), np.minimum(wanted, tokens.word_counts[chosen]), years

    def draw_unshared(same: bool) -> tuple[Pair, tuple[int, int], np.ndarray, float | None]:
        for _ in range(_REDRAWS):
            pair = (trial := draw(same))[0]
            if not shared_spans(pair.known_text, pair.questioned)[0]:
                break
        return trial

    pairs, sides, sizes, years = zip(*(draw_unshared(bool(at % 2 and prolific)) for at in range(count)), strict=True)
    return Trials(pairs, np.array(sides), np.array(sizes), np.array(years, float))


def fixed_lengths(known: float, questioned: float) -> Lengths:
    return lambda _: (known, questioned)


def varied_lengths(shortest: float, longest: float) -> Lengths:
    """Log-uniform, and equal on the two sides half of the time."""

    def draw(chance: random.Random) -> tuple[float, float]:
        first, second = (shortest * (longest / shortest) ** chance.random() for _ in range(2))
        return (first, first) if chance.random() < 0.5 else (first, max(second, first))

    return draw
