"""The study's pairs: the paper's test sets, and one author's pairs around an event."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from penmark.verification.dated_pairs import DatedPair, Work, draw_pairs, possible_kinds

# Around the event: the author's pairs, and for each of them another author's that is as many years apart.
WITHIN, ACROSS = "within", "across"
CONTROLS = {WITHIN: "others-as-within", ACROSS: "others-as-across"}
_MOST_EVENT_AUTHORS = 6


@dataclass(frozen=True)
class Trial:
    """`subject` is the author whom the test set is about, or "" in the set of all authors."""

    subject: str
    kind: str
    pair: DatedPair

    @property
    def units(self) -> list[str]:
        """What an interval resamples: authors, but the works of the author whom the set is about."""
        return [f"work {work.id}" if work.author == self.subject else f"by {work.author}" for work in self.pair.works]


def paper_trials(
    subject: str, works: Sequence[Work], pool: Sequence[Work], count: int, far: int, seed: int
) -> list[Trial]:
    """In the paper's proportions, among the kinds that these works allow; none without both classes."""
    kinds = possible_kinds(works, pool=pool, far_years=far)
    if not all(any(kind.startswith(start) for kind in kinds) for start in ("same-author", "different")):
        return []
    pairs = draw_pairs(works, count, seed, kinds=kinds, pool=pool, far_years=far)
    return [Trial(subject, pair.kind, pair) for pair in pairs]


def side(year: float, event: int) -> int:
    """-1 before the event's year, 1 after it, and 0 in it, where a year alone cannot tell."""
    return (int(year) > event) - (int(year) < event)


def event_authors(works: Sequence[Work], event: int, chosen: Sequence[str]) -> list[str]:
    """Those of `chosen`, or else of all, with pairs within and across the event; the best supplied first."""
    counts = Counter((work.author, side(work.year, event)) for work in works)
    sizes = {name: sorted((counts[name, -1], counts[name, 1])) for name in chosen or {work.author for work in works}}
    able = sorted(name for name, (fewer, more) in sizes.items() if fewer and more > 1)
    return sorted(able, key=sizes.__getitem__, reverse=True)[: None if chosen else _MOST_EVENT_AUTHORS]


def event_trials(subject: str, works: Sequence[Work], event: int, count: int, seed: int) -> Iterator[Trial]:
    """A quarter of `count` for each of the four groups. The other authors' pairs never span the event."""
    chance = random.Random(f"{seed} {subject}")
    own = [work for work in works if work.author == subject]
    sides = [[work for work in own if side(work.year, event) == wanted] for wanted in (-1, 1)]
    controls = _pairs_by_gap([work for work in works if work.author != subject], event)

    def trial(kind: str, first: Work, second: Work) -> Trial:
        paragraphs = chance.choice(first.paragraphs), chance.choice(second.paragraphs)
        return Trial(subject, kind, DatedPair(kind, (first, second), paragraphs))

    for _ in range(count // 4):
        within = chance.sample(chance.choice([period for period in sides if len(period) > 1]), 2)
        across = [chance.choice(period) for period in chance.sample(sides, 2)]
        for kind, (first, second) in ((WITHIN, within), (ACROSS, across)):
            yield trial(kind, first, second)
            if controls:
                gap = abs(int(first.year) - int(second.year))
                nearest = min((abs(other - gap), other) for other in controls)[1]
                earlier, later = chance.choice(chance.choice(list(controls[nearest].values())))
                one = chance.choice(earlier)
                other = chance.choice([work for work in later if work is not one])
                yield trial(CONTROLS[kind], *chance.sample([one, other], 2))


def _pairs_by_gap(works: Sequence[Work], event: int) -> dict[int, dict[str, list[tuple[list[Work], list[Work]]]]]:
    """By gap, then author: the works of two years on one side of the event."""
    periods: dict[tuple[str, int], dict[int, list[Work]]] = defaultdict(lambda: defaultdict(list))
    for work in works:
        if period := side(work.year, event):
            periods[work.author, period][int(work.year)].append(work)
    found: dict[int, dict[str, list[tuple[list[Work], list[Work]]]]] = defaultdict(lambda: defaultdict(list))
    for (author, _), by_year in periods.items():
        for earlier, later in combinations_with_replacement(sorted(by_year), 2):
            if earlier < later or len(by_year[earlier]) > 1:
                found[later - earlier][author].append((by_year[earlier], by_year[later]))
    return found
