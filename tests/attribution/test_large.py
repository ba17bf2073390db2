import json
import random
from dataclasses import replace

import numpy as np
import pytest
import shap
from scipy.sparse import hstack, random_array
from sklearn.linear_model import Ridge
from writers import JAPANESE_HABITS, digest, japanese, messages, stretch

from penmark import Attributor, PenmarkError
from penmark.attribution import known as known_module
from penmark.attribution import methods
from penmark.attribution.results import Candidate
from penmark.attribution.split_ridge import SplitRidge
from penmark.features.postings import Postings
from penmark.jobs.context import Context
from penmark.language.tokens import tokenize

CROWD = 210


@pytest.fixture(scope="module")
def large(known):
    return Attributor(solver="large").fit(known)


def post(writer, number):
    """Made-up words: each writer has some favourites among the common ones."""
    favourites, pick = random.Random(writer).sample(range(3000), 25), random.Random(f"{writer}/{number}")
    codes = [pick.choice(favourites) if pick.random() < 0.2 else int(3000 ** pick.random()) for _ in range(80)]
    return " ".join("".join("bakelimonu"[int(digit)] + "aeo"[code % 3] for digit in str(code)) for code in codes)


@pytest.fixture(scope="module")
def crowd():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(methods, "LARGE_FROM", 500)
        return Attributor().fit({f"w{writer}": [post(writer, n) for n in range(5)] for writer in range(CROWD)})


@pytest.mark.parametrize("without", [[], [3], [0, 1, 7], list(range(10, 30))])
def test_split_ridge_matches_scikit_learn_refitted_without_the_held_out_pieces(without):
    random = np.random.default_rng(0)
    common, noise, labels = random.random((40, 12)), random.uniform(0.5, 2, 40), np.repeat(np.arange(4), 10)
    asked, rare, without = random.random((5, 12)), random.random((5, 40)) / 10, np.array(without, int)
    ridge = SplitRidge(np.vstack([common.T, np.zeros(40)]).astype("f", order="C"), noise, labels)

    kept = np.delete(np.arange(40), without)
    targets = np.eye(4)[labels[kept]]
    peer = Ridge(1).fit(common[kept], targets, sample_weight=1 / noise[kept])
    residuals = (targets - peer.predict(common[kept])) / noise[kept, None]
    expected = peer.predict(asked) + rare[:, kept] @ residuals

    lean = ridge.lean(np.column_stack([asked, np.zeros(5)]), rare)
    np.testing.assert_allclose(ridge.predict(lean, rare, without), expected, atol=1e-4)
    weights, votes, intercept = ridge.coefficients(0, without)
    np.testing.assert_allclose(asked @ weights + rare @ votes + intercept, expected[:, 0], atol=1e-4)


def test_postings_match_dense_arithmetic():
    stored = random_array((30, 50), density=0.2, format="csr", dtype="f", rng=0)
    postings, dense, labels = Postings(stored), stored.toarray(), np.repeat(np.arange(3), 10)
    np.testing.assert_allclose(postings.energies, (dense**2).sum(axis=0), rtol=1e-5)
    copied = np.zeros((2, 30), "f")
    postings.copy_out(np.array([4, 9]), copied)
    np.testing.assert_array_equal(copied, dense[:, [4, 9]].T)

    postings.empty(np.arange(50) % 3 == 0)
    dense[:, ::3] = 0
    gram, products = dense @ dense.T, np.zeros((30, 30), "f")
    postings.add_products(stored, products)
    np.testing.assert_allclose(products, gram, atol=1e-5)
    np.testing.assert_allclose(postings.squares(), gram.diagonal(), atol=1e-5)
    np.testing.assert_allclose(postings.products_with_mean(), gram.mean(axis=1), atol=1e-5)
    within = [np.triu(gram[labels == label][:, labels == label], 1).sum() for label in range(3)]
    np.testing.assert_allclose(postings.products_within(labels), within, atol=1e-4)
    np.testing.assert_array_equal(postings.holders(4), np.flatnonzero(dense[:, 4]))


def test_it_agrees_with_the_exact_solver_on_plain_cases(large, attributor, unseen):
    for fitted in (large, attributor):
        assert [one.author for one in fitted.predict(unseen, outsider_prior=0)] == [one.author for one in unseen]


def test_japanese():
    known = {writer: [japanese(writer, seed) for seed in range(6)] for writer in JAPANESE_HABITS}
    results = Attributor(solver="large").fit(known).predict([japanese(writer, 99) for writer in known])
    assert [one.author for one in results] == list(known)


def test_contributions_match_shap_on_the_scorer_itself(large, unseen):
    scorer, label = large.model_.scorer, large.known.authors.index("jackson")
    blocks = scorer._vectors(tokenize([unseen[1].text]))
    background = hstack(scorer._vectors(large.known.tokens)).toarray().mean(axis=0)
    row, explanation = hstack(blocks).toarray()[0], large.explain(unseen[1], "jackson")
    # Some strong columns, common and rare, are the players; the others keep the text's values.
    columns = np.r_[np.argsort(-explanation.values)[:3], np.argsort(explanation.values)[:2], scorer.common_[:2]]
    columns = np.unique(columns)

    def score(table):
        rows = np.tile(row, (len(table), 1))
        rows[:, columns] = table
        parts = [type(blocks[0])(part) for part in np.hsplit(rows, scorer._edges[1:-1])]
        return scorer.score(scorer._profile(parts)).score[:, label]

    expected = shap.KernelExplainer(score, background[None, columns]).shap_values(row[columns], l1_reg=False)
    np.testing.assert_allclose(explanation.values[columns], expected, atol=1e-4)


@pytest.mark.parametrize("kind", ["unseen", "long", "copy"])
def test_contributions_add_up_to_the_score_that_answered(large, kind, known, unseen):
    text = {"unseen": unseen[0].text, "long": "\n".join(one.text for one in unseen), "copy": known[2].text}[kind]
    (result,), explanation = large.predict(text), large.explain(text)
    assert bool(result.copies) == (kind == "copy")
    assert explanation.score == pytest.approx(result.ranking[0].score, abs=1e-3)
    assert all(influence.known_examples for influence in explanation.influences)


def test_size_chooses_the_solver(crowd, attributor, unseen):
    assert (crowd.large, crowd.predict(post(0, 9))[0].model.solver) == (True, "large")
    assert (attributor.large, attributor.predict(unseen[0])[0].model.solver) == (False, "exact")
    with pytest.raises(PenmarkError, match="Unknown solver 'quick'"):
        Attributor(solver="quick").fit({})


@pytest.mark.parametrize(
    ("pieces", "candidates", "solver"),
    [(6000, 1300, "exact"), (6001, 101, "large"), (15_000, 100, "exact"), (15_001, 2, "large")],
)
def test_few_candidates_keep_the_exact_solver_longer(pieces, candidates, solver):
    assert methods.METHODS["default"].solver_for(pieces, candidates, None) == solver


def test_one_candidate_in_another_language_does_not_silence_a_crowd(unseen):
    known = {f"w{at}": stretch(messages("polk")[0], 200 * at, 200) for at in range(50)}
    known["丁寧"] = japanese("丁寧", 0)
    (result,) = Attributor().fit(known).predict(unseen[0])
    assert result.ranking
    assert "no known text by 丁寧 is. The answer cannot rule them out." in result.notes[0]


def test_a_crowd_is_told_apart_and_strangers_are_turned_away(crowd):
    results = crowd.predict([post(writer, 9) for writer in range(CROWD)])
    assert np.mean([one.author == f"w{writer}" for writer, one in enumerate(results)]) > 0.85
    strangers = crowd.predict([post(writer, 0) for writer in range(1000, 1100)])
    assert np.mean([one.outcome == "none of these" for one in strangers]) > 0.8


def test_a_long_ranking_reads_as_a_tuple(crowd):
    (result,) = crowd.predict(post(3, 9))
    listed = tuple(result.ranking)
    assert result.ranking == listed
    assert (result.ranking[0], result.ranking[-1], result.ranking[2:5]) == (listed[0], listed[-1], listed[2:5])
    assert sorted(listed, key=lambda one: -one.probability) == list(listed)
    assert sum(one.probability for one in listed) + result.outsider_probability == pytest.approx(1)
    assert [len(json.loads(json.dumps(result.to_dict(top)))["ranking"]) for top in (None, 10)] == [CROWD, 10]


def test_validation_runs_one_fold_with_progress_and_exports_small(crowd, tmp_path):
    events = []
    validation = crowd.validate(80, outsider_prior=0, progress=Context(tmp_path, events.append))
    assert (validation.folds, validation.refitted, validation.trials) == (1, True, CROWD)
    assert validation.accuracy > 0.85
    fractions = [event["fraction"] for event in events]
    assert len(fractions) > 5
    assert fractions == sorted(fractions)

    exported = validation.to_dict()
    assert exported["confusion"] is None
    assert sum(count for *_, count in exported["confusion_cells"]) == validation.trials
    pooled = validation.among(["w7", "w3"])
    assert (pooled.shape, pooled.sum()) == ((3, 4), validation.trials)
    assert pooled[0, 0] == validation.confusion.diagonal()[validation.authors.index("w7")]


def test_the_map_shows_the_leaders_whom_its_sample_missed(crowd, monkeypatch):
    monkeypatch.setattr("penmark.attribution.document_map.MOST_POINTS", 20)
    drawn = crowd.map(post(3, 9))
    assert [drawn.authors.count(author) for author in drawn.leading] == [5, 5, 5]
    assert drawn.points.shape == (len(drawn.names), 2)
    assert np.isfinite(drawn.points).all()


def test_an_outsider_who_only_beats_each_candidate_is_not_called_likely(crowd):
    (result,) = crowd.predict(post(3, 9))
    spread = replace(result, author=None, outsider_probability=0.28, ranking=(Candidate("w3", 0.2, 1),))
    assert spread.statement.startswith("None of these candidates stands out: together they have a probability of 72%")


def test_a_saved_model_keeps_its_solver_and_answers(crowd, attributor, monkeypatch):
    texts = [post(writer, 9) for writer in range(5)]
    for then, now in zip(crowd.predict(texts), Attributor.from_bytes(crowd.to_bytes()).predict(texts), strict=True):
        assert (now.author, now.model) == (then.author, then.model)
        assert now.ranking[0].score == pytest.approx(then.ranking[0].score, abs=1e-3)
        assert now.ranking[0].probability == pytest.approx(then.ranking[0].probability, abs=1e-4)
    monkeypatch.setattr(methods, "LARGE_FROM", 2)
    monkeypatch.setattr(methods, "FEW_CANDIDATES", 2)
    assert not Attributor.from_bytes(attributor.to_bytes()).large


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_PIECES", "texts"), ("MAX_CHARACTERS", "characters"), ("MAX_CANDIDATES", "candidates")]
)
def test_too_much_is_refused_before_any_text_is_tokenized(known, monkeypatch, limit, words):
    monkeypatch.setattr(known_module, limit, 3)
    monkeypatch.setattr(known_module, "tokenize", None)
    with pytest.raises(PenmarkError, match=f"{words}, and the limit is 3"):
        Attributor().fit(known)


@pytest.mark.parametrize("style_only", [False, True])
def test_one_long_text_for_each_of_two_authors(style_only, unseen):
    known = {name: "\n".join(messages(name)[:2]) for name in ("jefferson", "jackson")}
    attributor = Attributor(solver="large", style_only=style_only).fit(known)
    texts = [digest(name, number) for name in known for number in (3, 4, 5, 6)]
    results = attributor.predict(texts, outsider_prior=0)
    # One of Jackson's is a toss-up for the exact solver too.
    assert sum(result.author == text.author for result, text in zip(results, texts, strict=True)) >= 7
    assert attributor.validate(500).optimistic == ("jackson", "jefferson")
    assert np.isfinite(attributor.map(unseen[0]).points).all()


def test_a_footer_in_every_text_makes_the_validation_say_so():
    known = {f"w{writer}": [f"{post(writer, n)} {post(-1, 0)}" for n in range(6)] for writer in range(20)}
    attributor = Attributor(solver="large").fit(known)
    (result,) = attributor.predict(f"{post(4, 9)} {post(-1, 0)}"[:600], outsider_prior=0)
    assert (result.author, len(attributor.known.single_source_authors)) == ("w4", 20)
    assert result.shared
