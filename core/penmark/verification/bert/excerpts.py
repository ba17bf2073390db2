"""A pool of excerpts that BERT reads once, and that then serves for training and for any number of trials."""

import random
from dataclasses import dataclass, replace

import numpy as np

from penmark.features.overlap import shared_spans
from penmark.intake import Document
from penmark.language.spans import excerpt_span
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.dated_pairs import FAR_YEARS
from penmark.verification.dates import decimal_year, years_between
from penmark.verification.fusion import LONGEST_WORDS
from penmark.verification.genres import Authors
from penmark.verification.sides import MIN_WORDS
from penmark.verification.trials import Trials

EXCERPTS = 7000
_USUAL_WORDS = 200
_LENGTH_CHOICES = 8


@dataclass(frozen=True)
class Pool:
    """Each excerpt keeps its work's id and date. `owners` numbers the authors."""

    excerpts: list[Document]
    owners: np.ndarray
    words: np.ndarray

    def pair_up(self, usable: np.ndarray, count: int, seed: int, same_work: float = 0) -> np.ndarray:
        """Rows of two of the `usable` excerpts: half by one author, and half of like length.

        Half of either class lie over ten years apart, so that the period does not give the author away.
        One author's excerpts come from different works, but for the share `same_work` of them.
        """
        chance = random.Random(seed)
        works = np.unique([excerpt.id for excerpt in self.excerpts], return_inverse=True)[1]
        years = np.array([decimal_year(str(excerpt.date)) for excerpt in self.excerpts])
        candidates = np.flatnonzero(usable)
        rows: list[tuple[int, int]] = []
        while len(rows) < count:
            far, same = divmod(len(rows) % 4, 2)
            within = bool(same) and len(rows) >= count * (1 - same_work)
            first = chance.choice(candidates)
            other = candidates[(self.owners[candidates] == self.owners[first]) == same]
            fitting = within | ((np.abs(years[other] - years[first]) > FAR_YEARS) == far)
            if len(options := other[fitting & ((works[other] == works[first]) == within)]):
                drawn = chance.choices(options, k=chance.choice((1, _LENGTH_CHOICES)))
                second = min(drawn, key=lambda row: abs(np.log(self.words[row] / self.words[first])))
                if not shared_spans(self.excerpts[first].text, self.excerpts[second].text)[0]:
                    rows.append((first, second))
        return np.array(rows)

    def trials(self, rows: np.ndarray) -> Trials:
        sides = [(self.excerpts[first], self.excerpts[second]) for first, second in rows]
        return Trials(
            [Pair((first.text,), second.text) for first, second in sides],
            self.owners[rows],
            self.words[rows],
            np.array([years_between(first.date, second.date) for first, second in sides], float),
        )


def draw_pool(authors: Authors, count: int = EXCERPTS) -> Pool:
    """Prolific authors get more excerpts, but far from in proportion. Most lengths are near a paragraph's."""
    chance = random.Random(0)
    shares = np.minimum([len(own) for own in authors], 40) ** 0.6
    excerpts, owners, seen = [], [], set()
    for owner, (own, share) in enumerate(zip(authors, shares, strict=True)):
        works, tokens = chance.sample(range(len(own)), len(own)), tokenize([work.text for work in own])
        for turn in range(round(count * share / shares.sum())):
            work = works[turn % len(works)]
            words = np.exp(chance.triangular(*np.log([MIN_WORDS, LONGEST_WORDS, _USUAL_WORDS])))
            span = excerpt_span(tokens, work, words, chance.random())
            if (text := own[work].text[slice(*span)]) not in seen:
                seen.add(text)
                excerpts.append(replace(own[work], text=text))
                owners.append(owner)
    return Pool(excerpts, np.array(owners), tokenize([excerpt.text for excerpt in excerpts]).word_counts)
