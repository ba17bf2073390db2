import numpy as np
import pytest
import shap
from scipy.sparse import eye_array, hstack
from sklearn.linear_model import Ridge

from penmark import Attributor
from penmark.attribution.methods import METHODS
from penmark.features.space import vectorize
from penmark.features.streams import Streams
from penmark.language.tokens import tokenize


def vectors(scorer, texts):
    return hstack(vectorize(scorer.blocks_, Streams(tokenize(texts), scorer.kept_words_))).toarray().astype(float)


@pytest.mark.parametrize("without", [[], [3], [0, 1, 7]])
def test_ridge_matches_scikit_learn_refitted_without_the_held_out_pieces(attributor, unseen, without):
    scorer, texts = attributor.model_.scorer, [document.text for document in unseen]
    targets = np.delete(np.eye(4)[attributor.known.labels], without, axis=0)
    peer = Ridge(scorer.penalty_).fit(np.delete(vectors(scorer, attributor.known.texts), without, axis=0), targets)
    scores = scorer.score(scorer.profile(tokenize(texts)), np.array(without, int)).score
    np.testing.assert_allclose(scores, peer.predict(vectors(scorer, texts)) - targets.mean(axis=0), atol=1e-4)


def test_scoring_in_bulk_gives_the_same_scores(attributor, unseen):
    scorer, tokens = attributor.model_.scorer, tokenize([document.text for document in unseen] * 10)
    bulk = scorer.score_texts(tokens, eye_array(40, format="csr"))
    np.testing.assert_allclose(bulk, scorer.score(scorer.profile(tokens)), atol=1e-4)


def test_contributions_match_shap(attributor, unseen):
    scorer = attributor.model_.scorer
    background = vectors(scorer, attributor.known.texts)
    target = attributor.known.labels == attributor.known.authors.index("jackson")
    peer = Ridge(scorer.penalty_).fit(background, target - target.mean())
    expected = shap.LinearExplainer(peer, background)(vectors(scorer, [unseen[1].text]))
    explanation = attributor.explain(unseen[1], "jackson")
    np.testing.assert_allclose(explanation.values, expected.values[0], atol=1e-6)
    assert explanation.base == pytest.approx(expected.base_values[0], abs=1e-5)


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if not method.trains_networks])
@pytest.mark.parametrize("kind", ["unseen", "long", "copy"])
def test_contributions_add_up_to_the_score_that_answered(method, kind, known, unseen):
    text = {"unseen": unseen[0].text, "long": "\n".join(one.text for one in unseen), "copy": known[2].text}[kind]
    attributor = Attributor(method).fit(known)
    best, explanation = attributor.predict(text)[0].ranking[0], attributor.explain(text)
    assert explanation.author == best.author
    for total in (
        explanation.values.sum(),
        sum(explanation.families.values()),
        explanation.remainder + sum(influence.value for influence in explanation.influences),
        explanation.absent + sum(passage.weight for passage in explanation.passages),
    ):
        assert explanation.base + total == pytest.approx(best.score, abs=1e-4)


def test_influences_speak_both_ways_and_come_with_examples(attributor, unseen):
    influences = attributor.explain(unseen[0]).influences
    assert influences[0].value > 0 > influences[-1].value
    for influence in influences:
        assert influence.known_examples
        assert bool(influence.examples) == (influence.uses > 0)
        for example in influence.examples:
            assert example.before + example.match + example.after in unseen[0].text
            if influence.feature.startswith("word"):
                assert influence.feature.lower() == f"word “{example.match.lower()}”"


@pytest.mark.parametrize("method", ["burrows-delta", "cosine-delta"])
def test_delta_matches_its_definition(method):
    random, words = np.random.default_rng(0), ["the", "of", "and", "to", "in", "by"]
    counts = random.integers(10, 60, (7, 6))
    texts = [" ".join(random.permutation(np.repeat(words, row))) for row in counts]
    rates = counts / counts.sum(axis=1, keepdims=True)
    z = (rates - rates[:6].mean(axis=0)) / rates[:6].std(axis=0, ddof=1)
    centroid = z[:3].mean(axis=0)
    expected = {
        "burrows-delta": -np.abs(z[6] - centroid).mean(),
        "cosine-delta": z[6] @ centroid / np.linalg.norm(z[6]) / np.linalg.norm(centroid),
    }
    (result,) = Attributor(method, keep_shared=True).fit({"a": texts[:3], "b": texts[3:6]}).predict(texts[6])
    assert next(one.score for one in result.ranking if one.author == "a") == pytest.approx(expected[method])
