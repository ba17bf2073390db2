"""The pipeline of Oloo, Wanzare and Otieno 2022, with the feature sets of their conclusion.

A random forest says whether several people wrote the document, and k-means over its sentences says who wrote what.
"""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from penmark.errors import PenmarkError
from penmark.features.catalogue import TextSet
from penmark.intake.corpus import read_corpus
from penmark.language.detect import language_name
from penmark.resources import MODELS
from penmark.segmentation.mixtures import build_mixtures, number_by_appearance, read_labelled_corpus
from penmark.segmentation.sentence_clusters import MOST_CLUSTERS, cluster_sentences
from penmark.segmentation.stored_forest import forest_arrays, forest_probability

DOCUMENT_FEATURES = ("num_sentence_repetitions", "character_5grams", "character_4grams")
SENTENCE_FEATURES = (
    "personal_pronouns",
    "check_available_vowel",
    "punctuation_count",
    "parenthesis_count",
    "coordinating_conjunctions",
    "colon_count",
)
_FILE = "forest-kmeans.safetensors"
_TRAINING_MIXTURES = 3000


class ForestKMeans:
    def label(
        self, segments: Sequence[str], language: str, several_authors: bool
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """Each segment's author from 0, each boundary's strength in [0, 1], and the probability of several authors.

        A segment goes to the cluster that holds most of its words. A boundary's strength is how far the clusters'
        shares differ across it, times the probability unless `several_authors` is known. It is not calibrated.
        """
        if language != "en":
            raise PenmarkError(f"forest-kmeans reads only English, not {language_name(language)}")
        if not segments:
            raise PenmarkError("forest-kmeans needs at least one segment")
        probability = forest_probability(_forest(), _document_features("\n".join(segments)))
        shares = _cluster_shares(segments)
        strengths = np.minimum(np.abs(np.diff(shares, axis=0)).sum(axis=1) / 2, 1)
        authors = np.zeros(len(segments), int)
        if several_authors or probability > 0.5:
            authors = shares.argmax(axis=1)
            if (authors == authors[0]).all():  # one cluster leads everywhere: set apart where it is weakest
                authors[shares[:, authors[0]].argmin()] = MOST_CLUSTERS
        weight = 1.0 if several_authors else probability
        return np.array(number_by_appearance(authors.tolist())), weight * strengths, probability


def _document_features(text: str) -> np.ndarray:
    return TextSet([text]).by_document(DOCUMENT_FEATURES)[0]


def _cluster_shares(segments: Sequence[str]) -> np.ndarray:
    """Shape (segments, clusters). A segment with no sentence takes the shares of the one before it."""
    tables = TextSet(segments).by_sentence([*SENTENCE_FEATURES, "total_words"])
    sentences, sizes = np.vstack(tables), np.array([len(table) for table in tables])
    if not len(sentences):
        return np.ones((len(segments), 1))
    words = np.zeros((len(segments), MOST_CLUSTERS))
    places = np.repeat(np.arange(len(segments)), sizes)
    np.add.at(words, (places, cluster_sentences(sentences[:, :-1])), np.maximum(sentences[:, -1], 1))
    words = words[np.maximum.accumulate(np.where(sizes > 0, np.arange(len(segments)), places[0]))]
    return words / words.sum(axis=1, keepdims=True)


@cache
def _forest() -> dict[str, np.ndarray]:
    return load_file(MODELS / _FILE)


def train(corpora: Path, out: Path) -> None:
    from sklearn.ensemble import RandomForestClassifier

    sources = {
        "pan18-train": read_labelled_corpus(corpora, "pan18-train"),
        "mixtures of blogs-train": build_mixtures(read_corpus(corpora, "blogs-train"), _TRAINING_MIXTURES),
    }
    documents = [document for source in sources.values() for document in source]
    several = np.array([document.several_authors for document in documents])
    forest = RandomForestClassifier(200, min_samples_leaf=25, oob_score=True, random_state=0)
    forest.fit([_document_features(document.text) for document in documents], several)
    (out / _FILE).write_bytes(save(forest_arrays(forest)))
    right = (forest.oob_decision_function_[:, 1] > 0.5) == several
    for name, part in zip(sources, np.split(right, [len(sources["pan18-train"])]), strict=True):
        print(f"{name}: {len(part):,} documents, out-of-bag accuracy {part.mean():.3f}", file=sys.stderr)
