"""LambdaG (Nini and others): is the questioned grammar likelier under the known author's model than under others'?"""

from collections.abc import Iterator, Sequence

import numpy as np

from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.language.pos_masks import END, PosMasker
from penmark.language.spans import weigh_characters
from penmark.verification.comparer import Pair
from penmark.verification.kneser_ney import log10_probabilities
from penmark.verification.reference_sets import by_others, describe_reference, shipped_reference

ORDER = 10
DISCOUNT = 0.75
SAMPLES = 30


class Sentences:
    """Masked sentences to draw samples from."""

    def __init__(self, symbols: np.ndarray) -> None:
        self.symbols = symbols
        self.ends = np.flatnonzero(symbols == END) + 1
        self.lengths = np.diff(self.ends, prepend=0)

    def samples(self, usable: np.ndarray, size: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
        """Draws of `size` symbols from the sentences numbered in `usable`, none twice; the last is cut to fit."""
        # Taking the shortest sentences shows how many a draw can need.
        enough = min(size // self.lengths[usable].min() + 1, len(usable))
        for _ in range(SAMPLES):
            drawn = rng.choice(usable, enough, replace=False)
            running = np.cumsum(self.lengths[drawn])
            places = np.repeat(self.ends[drawn] - running, self.lengths[drawn])[:size]
            yield self.symbols[places + np.arange(size)]


def log_ratios(
    known: np.ndarray, questioned: np.ndarray, reference: Sentences, usable: np.ndarray, seed: int
) -> np.ndarray:
    """For each questioned symbol, the mean over reference samples of log10 P(known model) / P(sample's model)."""
    if not len(known):
        return np.zeros(len(questioned))
    rng = np.random.default_rng(seed)
    size = min(len(known), int(reference.lengths[usable].sum()))

    def mean_logs(samples: Iterator[np.ndarray]) -> np.ndarray:
        return np.sum([log10_probabilities(sample, questioned, ORDER, DISCOUNT) for sample in samples], 0) / SAMPLES

    if size == len(known):
        own = log10_probabilities(known, questioned, ORDER, DISCOUNT)
    else:  # a model of more text would win whoever wrote it, so the known side is sampled down
        sentences = Sentences(known)
        own = mean_logs(sentences.samples(np.arange(len(sentences.ends)), size, rng))
    return own - mean_logs(reference.samples(usable, size, rng))


class LambdaG:
    """Scores are uncalibrated log10 ratios, and grow with the length of the questioned text."""

    unit = 0.05

    def __init__(self, language: str, reference: Sequence[Document] = (), seed: int = 0) -> None:
        self._masker = PosMasker(language)
        self._reference = tuple(reference)
        self._seed = seed
        if reference:
            texts = [masked.symbols for masked in self._masker.mask([document.text for document in reference])]
        else:
            shipped = shipped_reference(language)
            texts = [shipped["symbols"][shipped["sentences"]]]
        self._sentences = Sentences(np.concatenate(texts))
        self._sentence_counts = [np.count_nonzero(text == END) for text in texts]
        self.reference_note = describe_reference(language, reference, "masked sentences")

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        return np.array([self._compare(pair)[0].sum() for pair in pairs], float)

    def weigh(self, pair: Pair) -> np.ndarray:
        """Each token's log ratio, spread over its characters. The weights add up to the score."""
        ratios, spans = self._compare(pair)
        return weigh_characters(len(pair.questioned), spans, ratios)

    def _compare(self, pair: Pair) -> tuple[np.ndarray, np.ndarray]:
        others = by_others(self._reference, pair.own_authors) if self._reference else np.ones(1, bool)
        usable = np.flatnonzero(np.repeat(others, self._sentence_counts))
        if not len(usable):
            raise PenmarkError("LambdaG needs reference texts by other people, and the reference has none.")
        questioned, *known = self._masker.mask([pair.questioned, *pair.known])
        pooled = np.concatenate([questioned.symbols[:0], *(text.symbols for text in known)])
        return log_ratios(pooled, questioned.symbols, self._sentences, usable, self._seed), questioned.spans
