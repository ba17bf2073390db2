from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support
from sklearn.utils.class_weight import compute_sample_weight

from penmark.studies.time_gap import paper
from penmark.studies.time_gap.orthography import orthography
from penmark.studies.time_gap.statistics import (
    Resampler,
    by_gap,
    confidence,
    mcnemar,
    pearson,
    precision_recall_f1,
    rightness,
)


@pytest.mark.parametrize("seed", range(3))
def test_precision_recall_and_f1_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    same, chances = random.random(200) < 0.4, random.choice([0.1, 0.5, 0.8], 200)
    # Each pair twice, so that no answer is once each class.
    truth, answers = np.r_[same, same], np.r_[chances > 0.5, chances >= 0.5]
    expected = precision_recall_fscore_support(truth, answers, sample_weight=compute_sample_weight("balanced", truth))[
        :3
    ]
    for one in (False, True):
        assert precision_recall_f1(rightness(chances, same), same == one) == pytest.approx(
            np.array(expected)[:, int(one)]
        )


def test_confidence_is_in_the_predicted_class():
    assert confidence(np.array([0.1, 0.5, 0.8])) == pytest.approx([0.9, 0.5, 0.8])


def test_mcnemar_counts_only_the_pairs_on_which_two_answers_differ():
    first, second = np.repeat([[1, 0], [0, 1], [1, 1], [0, 0], [0.5, 1]], [1, 9, 30, 5, 4], axis=0).T
    assert mcnemar(first, second) == pytest.approx((1, 9, 2 * (1 + 10) / 2**10))
    assert mcnemar(first, first) == (0, 0, 1)


def test_pearson_gives_the_textbook_r_and_p():
    assert pearson([1, 2, 3, 4, 5], [2, 1, 4, 3, 5]) == pytest.approx((0.8, 2 * stats.t.sf(0.8 * 3**0.5 / 0.6, 3)))
    assert np.isnan([pearson([1, 2], [1, 2]), pearson([1, 2, 3], [1, 1, 1])]).all()


def test_an_interval_is_that_of_resampling_whole_authors():
    random = np.random.default_rng(0)
    by_author = random.random((30, 50)) < random.beta(2, 2, (30, 1))
    authors = np.repeat(np.arange(30), 50)
    found = Resampler(np.c_[authors, authors], 0).share(by_author.ravel() * 1.0, authors >= 0)
    expected = stats.bootstrap([by_author.mean(axis=1)], np.mean, method="percentile", rng=1).confidence_interval
    assert found == pytest.approx((by_author.mean(), *expected), abs=0.01)
    assert found.high - found.low > 2.5 * 2 * 1.96 * stats.sem(by_author.ravel())


def test_intervals_of_pairs_that_share_authors_cover_the_truth():
    random, covered = np.random.default_rng(1), 0
    for seed in range(60):
        authors = np.array([random.choice(20, 2, replace=False) for _ in range(300)])
        right = random.random(300) < random.choice([0.1, 0.9], 20)[authors].mean(axis=1)
        _, low, high = Resampler(authors, seed).share(right * 1.0, np.ones(300, bool))
        covered += low < 0.5 < high
    assert covered >= 54


def test_no_interval_claims_certainty():
    resampler = Resampler(np.c_[np.arange(10), np.arange(10)], 0)
    assert resampler.share(np.ones(10), np.arange(10)) == pytest.approx((1, 10 / (10 + 1.96**2), 1), abs=1e-4)
    assert np.isnan(resampler.share(np.ones(10), np.arange(2))[1:]).all()
    assert np.isnan(resampler.share(np.ones(10), np.zeros(10, bool))).all()


@pytest.mark.parametrize("seed", range(3))
def test_points_divide_the_pairs_in_order_of_their_gaps(seed):
    random = np.random.default_rng(seed)
    years, rows = random.geometric(0.1, 900), random.random(900) < 0.7
    groups = by_gap(years, rows)
    assert sorted(np.concatenate(groups)) == np.flatnonzero(rows).tolist()
    assert all(years[one].max() < years[later].min() for one, later in pairwise(groups))
    assert 6 <= len(groups) <= 13 and min(map(len, groups)) >= 20


def test_the_papers_figures_are_copied_consistently():
    rows = np.array([row for table in (paper.TABLE_5, paper.TABLE_6) for own in table.values() for row in own.values()])
    precision, recall, f1 = rows.reshape(-1, 3).T
    assert f1 == pytest.approx(stats.hmean([precision, recall]), abs=0.0015)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("学校へ来ていたように思う。", "新字新仮名"),
        ("学校へ来てゐたやうに思ふ。", "新字旧仮名"),
        ("學校へ來てゐたやうに思ふ。", "旧字旧仮名"),
    ],
)
def test_orthography(text, expected):
    assert orthography(text) == expected
