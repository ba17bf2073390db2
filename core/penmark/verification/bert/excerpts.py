"""A pool of excerpts that BERT reads once, and that then serves for training and for any number of trials."""

import random
from dataclasses import dataclass, replace

import numpy as np

from penmark.features.overlap import shared_spans
from penmark.intake import Document
from penmark.language.spans import excerpt_span
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.dates import years_between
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

    def trials(self, usable: np.ndarray, count: int, seed: int) -> Trials:
        """Pairs from different works among the `usable` excerpts, half by one author, and half of like length."""
        chance = random.Random(seed)
        works = np.array([excerpt.id for excerpt in self.excerpts])
        owned = [np.flatnonzero(usable & (self.owners == owner)) for owner in np.unique(self.owners[usable])]
        prolific = [own for own in owned if len(set(works[own])) > 1]
        rows: list[tuple[int, int]] = []
        while len(rows) < count:
            own, other = [chance.choice(prolific)] * 2 if len(rows) % 2 else chance.sample(prolific, 2)
            first = chance.choice(own)
            options = chance.choices(other[works[other] != works[first]], k=chance.choice((1, _LENGTH_CHOICES)))
            second = min(options, key=lambda row: abs(np.log(self.words[row] / self.words[first])))
            if not shared_spans(self.excerpts[first].text, self.excerpts[second].text)[0]:
                rows.append((first, second))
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
