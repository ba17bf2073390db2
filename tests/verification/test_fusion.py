import numpy as np
import pytest
from writers import digest

from penmark.features.topics import load_topics
from penmark.language.tokens import tokenize
from penmark.resources import MODELS
from penmark.verification.fusion import fit_fusion
from penmark.verification.methods import Method
from penmark.verification.trials import draw_trials, fixed_lengths

SCORED = Method("A score", comparer="none")


def gaussian_trials(means, count=6000):
    """Unit-variance scores, with a mean for each kind of trial."""
    kinds = np.arange(count) % len(means)
    return {
        "score": np.array(means)[kinds] + np.random.default_rng(0).normal(size=count),
        "same": kinds % 2 == 1,
        "misleading": kinds >= 2,
        "words": np.full((count, 2), 300),
    }


def ratios(fusion, scores, trust, familiar=0, untested=0):
    ones = np.ones(len(scores))
    return fusion.log_lrs(
        {
            "score": scores,
            "words": np.full((len(scores), 2), 300),
            "trust": trust * ones,
            "marked": 0.7 * ones,
            "familiar": familiar * ones,
            "untested": untested * ones,
        }
    )


@pytest.mark.parametrize(("means", "shares"), [((-1, 1), (1,)), ((-1, 1, 1.5, 0), (0.9, 0.1))])
def test_the_ratio_is_that_of_the_two_mixtures(means, shares):
    scores = np.linspace(-2, 3, 11)
    densities = np.exp(-((scores[:, None] - means) ** 2) / 2)
    expected = np.log10(densities[:, 1::2] @ shares / (densities[:, ::2] @ shares))
    fusion = fit_fusion(SCORED, [], [], gaussian_trials(means))
    assert ratios(fusion, scores, trust=1) == pytest.approx(expected, abs=0.12)


def test_only_the_doubted_part_of_a_ratio_fades():
    fusion, scores = fit_fusion(SCORED, [], [], gaussian_trials((-1, 1))), np.array([-2.0, 2.0])
    assert (abs(ratios(fusion, scores, 0)) < 0.8 * abs(ratios(fusion, scores, 0, familiar=1))).all()
    assert ratios(fusion, scores, 0, untested=1) == pytest.approx(0)
    assert ratios(fusion, scores, 1, untested=1) == pytest.approx(ratios(fusion, scores, 1))


def test_misleading_trials_put_strangers_nearer_in_subject():
    authors = [[digest(name, at) for at in range(4)] for name in ("madison", "monroe", "polk", "hayes", "taft")]
    topics = load_topics(MODELS)
    trials = draw_trials(authors, 60, fixed_lengths(2000, 2000), against=topics)
    first, second = (
        topics.embed(tokenize(side))
        for side in zip(*((one.known_text, one.questioned) for one in trials.pairs), strict=True)
    )
    nearness = (first * second).sum(axis=1)
    assert trials.same.tolist() == [False, True] * 30
    assert nearness[~trials.same].mean() > nearness[trials.same].mean()
