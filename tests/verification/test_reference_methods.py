"""LambdaG and Impostors, the two methods that set a pair against reference texts."""

import gzip
import json

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score
from writers import JAPANESE_HABITS, digest, japanese

from penmark import Document
from penmark.errors import PenmarkError
from penmark.features.ngrams import learn_ngrams
from penmark.verification import reference_sets
from penmark.verification.comparer import Pair
from penmark.verification.impostors import Impostors, play_rounds
from penmark.verification.lambdag import LambdaG

both_methods = pytest.mark.parametrize("method", [LambdaG, Impostors])
REFERENCE = [Document(f"{name}{n}", japanese(name, 100 + n), name) for name in JAPANESE_HABITS for n in range(3)]
SAME = Pair((japanese("丁寧", 0),), japanese("丁寧", 1))
DIFFERENT = Pair((japanese("硬派", 0),), japanese("丁寧", 1))


@both_methods
@pytest.mark.parametrize("reference", [[], REFERENCE], ids=["shipped", "given"])
def test_one_writer_scores_above_two_whatever_the_other_pairs(method, reference):
    comparer = method("ja", reference)
    same, different = comparer.scores([SAME, DIFFERENT])
    # Impostors gives any two texts its top score when both are far from the reference, so look at the margin too.
    assert (same, comparer.weigh(SAME).sum()) > (different, comparer.weigh(DIFFERENT).sum())
    assert method("ja", reference).scores([DIFFERENT, DIFFERENT, SAME]).tolist() == [different, different, same]
    assert ("your reference" in comparer.reference_note) == bool(reference)


@both_methods
def test_english_writers_are_told_apart(method):
    names = ("jefferson", "grant", "roosevelt-26")
    reference = [digest(name, n) for name in ("jackson", "madison", "polk", "taft") for n in range(3)]
    trials = [(a, b) for a in names for b in names]
    pairs = [Pair(tuple(digest(a, n).text for n in (1, 2)), digest(b, 3).text) for a, b in trials]
    assert roc_auc_score([a == b for a, b in trials], method("en", reference).scores(pairs)) > 0.75


@both_methods
def test_own_authors_count_for_nothing(method):
    trial = Pair(DIFFERENT.known, DIFFERENT.questioned, frozenset({"丁寧"}))
    without = method("ja", REFERENCE[3:]).weigh(DIFFERENT).sum()
    assert method("ja", REFERENCE).weigh(trial).sum() == pytest.approx(without, abs=0.01)
    assert method("ja", REFERENCE).weigh(DIFFERENT).sum() < without - 0.1
    with pytest.raises(PenmarkError, match="by other people"):
        method("ja", REFERENCE[:3]).scores([trial])


@both_methods
def test_weights_cover_the_questioned_text_and_follow_the_answer(method):
    comparer = method("ja", REFERENCE)
    trial = Pair(SAME.known, SAME.questioned, frozenset({"丁寧"}))
    assert comparer.weigh(trial).shape == (len(SAME.questioned),)
    assert comparer.weigh(trial).sum() > 0 > comparer.weigh(DIFFERENT).sum()


def test_lambdag_weights_add_up_to_its_score():
    comparer = LambdaG("ja")
    assert comparer.weigh(SAME).sum() == pytest.approx(comparer.scores([SAME])[0])


@both_methods
def test_a_long_known_text_gains_nothing_over_a_short_reference(method):
    # The reference is by the questioned text's writer, and the known text is by that writer too: a fair draw.
    comparer = method("ja", [Document(str(n), japanese("丁寧", 50 + n, 8)) for n in range(4)])
    scores = comparer.scores([Pair((japanese("丁寧", n, 600),), japanese("丁寧", 20 + n)) for n in range(5)])
    assert scores.mean() < (0.5 if method is Impostors else 15)


@both_methods
@pytest.mark.parametrize("language", ["en", "ja"])
def test_odd_texts_get_finite_scores(method, language):
    texts = ["", " \n", "a", "x\0y\ud800 😀。\u3000z"]
    pairs = [Pair((a,), b) for a in texts for b in texts] + [Pair((), "a b")]
    comparer = method(language)
    assert np.isfinite(comparer.scores(pairs)).all()
    assert all(np.isfinite(comparer.weigh(pair)).sum() == len(pair.questioned) for pair in pairs)


def test_other_languages_need_a_reference_and_lambdag_a_tagger():
    with pytest.raises(PenmarkError, match="No reference texts ship for French"):
        Impostors("fr")
    reference = [Document("1", "Le chat dort sur le mur du jardin.")]
    assert Impostors("fr", reference).scores([Pair(("Le mur du jardin",), "Le mur du jardin")])[0] > 0.5
    with pytest.raises(PenmarkError, match="English and Japanese only"):
        LambdaG("fr", reference)


def test_rounds_match_minmax_on_scikit_learn_vectors():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("abcdefg"), 60)) for _ in range(7)]
    stream = reference_sets.character_stream(texts)
    vocabulary, counts = learn_ngrams(stream, 2)
    columns = vocabulary.locate(stream)
    names = {column: "".join(texts)[at : at + 2] for at, column in enumerate(columns) if column >= 0}
    peer = TfidfVectorizer(analyzer="char", ngram_range=(2, 2), vocabulary={name: at for at, name in names.items()})
    vectors = peer.fit_transform(texts).toarray()
    subsets = rng.random((50, len(vocabulary))) < 0.5
    drawn = rng.integers(2, 7, size=(50, 2))
    minmax = (subsets @ np.minimum(vectors, vectors[0]).T) / (subsets @ np.maximum(vectors, vectors[0]).T)
    margins = minmax[:, 1] - np.take_along_axis(minmax, drawn, 1).max(axis=1)

    weights = reference_sets.bigram_weights(counts)
    share, leads = play_rounds(vectors[0], columns, np.full(50, 60), columns, drawn * 60, 60, weights, subsets, True)
    assert 0 < share < 1
    assert share == pytest.approx((margins > 0).mean())
    assert leads.sum() == pytest.approx(margins.mean())


def test_building_skips_the_calibration_authors(tmp_path, monkeypatch):
    with gzip.open(tmp_path / "aozora-train.jsonl.gz", "wt") as lines:
        for number in range(6):
            text = japanese("気軽" if number % 3 == 0 else "硬派", number, 150)
            print(json.dumps({"author": str(number), "text": text}), file=lines)
    monkeypatch.setattr(reference_sets, "_SOURCES", {"ja": {"aozora-train": 10}})
    reference_sets.build(tmp_path, tmp_path)
    with np.load(tmp_path / "references-ja.npz") as built:
        assert len(built["lengths"]) == 4
        for bigram, expected in (("ある", True), ("ちゃ", False)):
            assert (
                learn_ngrams(reference_sets.character_stream([bigram]), 2)[0].keys[0] in built["bigrams"]
            ) == expected
