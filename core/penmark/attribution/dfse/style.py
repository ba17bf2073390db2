"""The Style NN's input: named features, sentence clusters and the best n-grams, filtered by mutual information."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.sparse import csr_array, diags_array

from penmark.attribution.dfse import measures, sentences
from penmark.attribution.dfse.selection import f_scores, linear_accuracy, mutual_information
from penmark.attribution.dfse.texts import Split, Texts
from penmark.features.arrays import Arrays
from penmark.features.ngrams import Stream, Vocabulary, learn_ngrams
from penmark.features.streams import View

ORDERS = (2, 3, 4, 5)
K_OPTIONS = (500, 600, 700, 800)
SET_B_INFORMATION = 0.09


@dataclass(frozen=True)
class Stylistics:
    """Columns are the n-grams of each vocabulary in turn, then the `named` features, which index `names`."""

    vocabularies: list[tuple[View, Vocabulary]]
    named: np.ndarray
    cluster_weights: np.ndarray

    def table(self, texts: Texts) -> np.ndarray:
        rates = [_rates(one.count(texts.streams[view]), texts.streams[view]) for view, one in self.vocabularies]
        named = _named(texts, self.cluster_weights)[:, self.named]
        return np.hstack([*(block.toarray() for block in rates), named], dtype=np.float32)

    @property
    def names(self) -> list[str]:
        """Of the named features."""
        return [(*measures.NAMES, *sentences.NAMES)[at] for at in self.named]

    def keep(self, columns: np.ndarray) -> "Stylistics":
        """Only the columns that are true."""
        *blocks, named = np.split(columns, np.cumsum([len(one) for _, one in self.vocabularies]))
        pairs = zip(self.vocabularies, blocks, strict=True)
        kept = [(view, Vocabulary(one.order, one.keys[block])) for (view, one), block in pairs]
        return Stylistics(kept, self.named[named], self.cluster_weights)

    def to_arrays(self) -> Arrays:
        ngrams = {f"ngrams/{view}/{one.order}": one.keys for view, one in self.vocabularies}
        return ngrams | {"named": self.named, "cluster_weights": self.cluster_weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Stylistics":
        stored = ((view, order, arrays.get(f"ngrams/{view}/{order}")) for view, order in product(View, ORDERS))
        vocabularies = [(view, Vocabulary(order, keys)) for view, order, keys in stored if keys is not None]
        return cls(vocabularies, arrays["named"], arrays["cluster_weights"])


@dataclass(frozen=True)
class Selection:
    """Sets A and B as masks of the `candidates`' columns, the better of them, and its table of the texts."""

    k: int
    candidates: Stylistics
    sets: dict[str, np.ndarray]
    better: str
    table: np.ndarray

    @property
    def chosen(self) -> Stylistics:
        return self.candidates.keep(self.sets[self.better])


def select_features(texts: Texts, split: Split) -> Selection:
    taught, labels = texts.take(split.taught), split.labels[split.taught]
    weights = sentences.learn_clusters(taught.texts) if texts.has_subjects else np.empty(0, np.float32)
    named = np.arange(texts.measures.shape[1] + len(sentences.NAMES) * texts.has_subjects)
    views = [view for view in View if view in (texts.character_view, texts.word_view)]
    best = [_best_ngrams(taught.streams[view], labels) for view in views]
    vocabularies = [(view, one) for view, (orders, _) in zip(views, best, strict=True) for one in orders]
    candidates = Stylistics(vocabularies, named, weights)
    table = candidates.table(texts)
    ranks = np.concatenate([*(ranks for _, ranks in best), np.full(len(named), -1)])

    k = max(K_OPTIONS, key=lambda option: (linear_accuracy(table[:, ranks < option], split), option))
    information = mutual_information(table[split.taught], labels) * (ranks < k)
    sets = {"A": information > 0, "B": information >= SET_B_INFORMATION}
    # Among very few texts no feature may rise above chance.
    sets = {name: columns if columns.any() else ranks < k for name, columns in sets.items()}
    better = max(sets, key=lambda name: linear_accuracy(table[:, sets[name]], split))
    return Selection(k, candidates, sets, better, table[:, sets[better]])


def _best_ngrams(stream: Stream, labels: np.ndarray) -> tuple[list[Vocabulary], np.ndarray]:
    """The n-grams of each order that are among the best of all orders by the F-test, and their ranks."""
    learned = [learn_ngrams(stream, order, min_texts=max(2, len(labels) // 400)) for order in ORDERS]
    scores = np.concatenate([f_scores(_rates(counts, stream), labels) for _, counts in learned])
    ranks = np.argsort(np.argsort(-scores, kind="stable"))
    wanted = ranks < max(K_OPTIONS)
    blocks = np.split(wanted, np.cumsum([len(one) for one, _ in learned])[:-1])
    kept = [Vocabulary(one.order, one.keys[block]) for (one, _), block in zip(learned, blocks, strict=True)]
    return kept, ranks[wanted]


def _rates(counts: csr_array, stream: Stream) -> csr_array:
    """The root of uses per symbol, whose noise is the same for rare n-grams as for common ones."""
    return (diags_array(1 / np.maximum(np.diff(stream.offsets), 1).astype(np.float32)) @ counts).sqrt()


def _named(texts: Texts, cluster_weights: np.ndarray) -> np.ndarray:
    clusters = [sentences.cluster_features(texts.texts, cluster_weights)] if texts.has_subjects else []
    return np.sqrt(np.hstack([texts.measures, *clusters]))
