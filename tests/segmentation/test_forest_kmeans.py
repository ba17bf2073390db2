import gzip
import json
import random

import numpy as np
import pytest
from labelled_documents import paragraph, records
from safetensors.numpy import load_file
from sklearn.cluster import KMeans
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import adjusted_rand_score, silhouette_score
from writers import messages, stretch

from penmark import PenmarkError
from penmark.segmentation import forest_kmeans, sentence_clusters
from penmark.segmentation.forest_kmeans import ForestKMeans
from penmark.segmentation.sentence_clusters import cluster_counts, cluster_sentences
from penmark.segmentation.stored_forest import forest_arrays, forest_probability


def test_the_stored_forest_answers_as_scikit_learn_does():
    rows = np.random.default_rng(0).normal(size=(300, 3))
    forest = RandomForestClassifier(10, min_samples_leaf=3, random_state=0).fit(rows[:200], rows[:200].prod(axis=1) > 0)
    ours = [forest_probability(forest_arrays(forest), row) for row in rows]
    assert ours == pytest.approx(forest.predict_proba(rows)[:, 1], abs=1e-6)


@pytest.mark.parametrize("clusters", [2, 3, 4, 5])
def test_k_means_and_the_silhouette_agree_with_scikit_learn(clusters):
    chance = np.random.default_rng(clusters)
    points = 8 * np.eye(clusters)[np.arange(60) % clusters] + chance.normal(size=(60, clusters))
    theirs = KMeans(clusters, n_init=5, random_state=0).fit_predict(points)
    assert adjusted_rand_score(cluster_sentences(points), theirs) == 1
    labels = np.r_[chance.integers(clusters, size=59), clusters]  # with a cluster of one
    ours = sentence_clusters._silhouette(sentence_clusters._distances(points), labels, clusters + 1)
    assert ours == pytest.approx(silhouette_score(points, labels))


def test_identical_sentences_make_one_cluster():
    points = np.column_stack([np.full(9, 0.1), np.arange(9) % 3])
    assert cluster_counts(points, np.array([[True, False], [True, True]])).tolist() == [1, 3]


def test_plain_habits_are_told_apart_and_an_author_may_return():
    chance = random.Random(0)
    segments = [paragraph(writer, chance, 4) for writer in (1, 1, 2, 2, 1)]
    authors, strengths, _ = ForestKMeans().label(segments, "en", several_authors=True)
    assert authors.tolist() == [0, 0, 1, 1, 0]
    assert strengths.tolist() == pytest.approx([0, 1, 0, 1])


def test_the_forest_decides_unless_several_authors_are_known():
    for message in messages("grant")[:4]:
        segments = [stretch(message, first, 150) for first in range(0, 750, 150)]
        authors, strengths, probability = ForestKMeans().label(segments, "en", False)
        assert (authors.max() > 0) == (probability > 0.5) and strengths.max() <= probability
        assert ForestKMeans().label(segments, "en", True)[0].max() > 0


@pytest.mark.parametrize("segments", [["One."], ["", ""], ["", "Yes.", " ", "No: never."], ["Same.", "Same."]])
def test_scraps_get_well_formed_answers(segments):
    authors, strengths, probability = ForestKMeans().label(segments, "en", True)
    assert (authors[0], len(authors), len(strengths)) == (0, len(segments), len(segments) - 1)
    assert ((strengths >= 0) & (strengths <= 1)).all() and 0 <= probability <= 1


def test_japanese_is_refused():
    with pytest.raises(PenmarkError, match="only English, not Japanese"):
        ForestKMeans().label(["猫である。"], "ja", False)


def test_training_writes_a_forest(tmp_path, monkeypatch):
    monkeypatch.setattr(forest_kmeans, "_TRAINING_MIXTURES", 8)
    posts = [{"author": at % 5, "text": paragraph(at % 4, random.Random(at), 12)} for at in range(70)]
    for name, rows in {"pan18-train": records(200), "blogs-train": posts}.items():
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    forest_kmeans.train(tmp_path, tmp_path)
    forest = load_file(tmp_path / "forest-kmeans.safetensors")
    scores = [forest_probability(forest, forest_kmeans._document_features(row["text"])) for row in records(40)]
    assert np.mean(scores[1::2]) > 0.5 > np.mean(scores[::2])
