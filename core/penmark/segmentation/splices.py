"""Unbroken text by one author, and the same with another's passage spliced in."""

import random
from collections.abc import Sequence

import numpy as np

from penmark.features.space import Recipe, learn_blocks
from penmark.features.streams import Streams, View
from penmark.intake import Document, tidy
from penmark.language.tokens import tokenize, word_ids
from penmark.segmentation.mixtures import LabelledDocument
from penmark.segmentation.units import split

Run = list[str]


class Splicer:
    """Draws runs of segments from the documents of several authors of one genre."""

    def __init__(self, authors: Sequence[Sequence[Document]], unit: str, seed: int) -> None:
        self._chance, self._drawn = random.Random(seed), 0
        documents = [(number, tidy(document.text)) for number, own in enumerate(authors) for document in own]
        cut = [(owner, segments) for owner, text in documents if len(segments := split(text, unit)) >= 4]
        self._owners = np.array([owner for owner, _ in cut])
        self._segments = [segments for _, segments in cut]
        self._words = [tokenize(segments).word_counts for segments in self._segments]
        streams = Streams(tokenize([" ".join(segments)[:30_000] for segments in self._segments]), word_ids([]))
        (self._topics,) = learn_blocks(streams, [Recipe(View.WORDS, 1, 1)])[1]

    def host(self, words: float, at_least: float = 300) -> tuple[int, Run]:
        """A document long enough, and a run of about `words` from it. Every author is as likely."""
        long_enough = np.flatnonzero([counts.sum() >= at_least for counts in self._words])
        owner = self._chance.choice(sorted(set(self._owners[long_enough])))
        source = int(self._chance.choice(long_enough[self._owners[long_enough] == owner]))
        return source, self._run(source, words, 4)

    def unbroken(self, run: Run) -> LabelledDocument:
        return self._labelled(run, [0] * len(run))

    def spliced(
        self, source: int, run: Run, words: Sequence[float], nearest: bool = True, at_edge: bool = False
    ) -> LabelledDocument:
        """With a passage of each length in `words` put in, each by another author: the nearest in topic, or any."""
        likeness = (self._topics @ self._topics[[source]].T).toarray()[:, 0]
        segments, owners = list(run), [int(self._owners[source])] * len(run)
        for length in words:
            usable = ~np.isin(self._owners, owners) & np.array([counts.sum() >= 0.8 * length for counts in self._words])
            if usable.any():
                donor = int(
                    np.where(usable, likeness, -1).argmax() if nearest else self._chance.choice(np.flatnonzero(usable))
                )
                passage = self._run(donor, length, 1)
                at = self._chance.choice((0, len(segments))) if at_edge else self._chance.randrange(1, len(segments))
                segments[at:at], owners[at:at] = passage, [int(self._owners[donor])] * len(passage)
        return self._labelled(segments, owners)

    def _run(self, source: int, words: float, fewest: int) -> Run:
        before = np.r_[0, np.cumsum(self._words[source])]
        last_start = min(np.searchsorted(before, before[-1] - words, "right") - 1, len(before) - 1 - fewest)
        start = self._chance.randint(0, max(int(last_start), 0))
        end = int(np.abs(before - before[start] - words).argmin())
        return self._segments[source][start : max(end, start + fewest)]

    def _labelled(self, segments: Run, owners: list[int]) -> LabelledDocument:
        self._drawn += 1
        return LabelledDocument.by_authors(f"splice-{self._drawn}", segments, owners)
