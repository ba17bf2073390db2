import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression

from penmark.evidence.likelihood import cllr, cllr_min, misleading_rates, upper_bounds
from penmark.evidence.validation import Validation
from penmark.evidence.verbal import ratio_text, strength


def calibrated(count, seed=0, separation=2.0):
    """Log10 ratios of two unit normals, which are right by construction."""
    same = np.arange(count) % 2 == 1
    scores = np.random.default_rng(seed).normal(np.where(same, separation / 2, -separation / 2))
    return separation * scores / np.log(10), same


def test_cllr_of_worked_examples():
    same = np.array([True, False, False])
    assert cllr(np.zeros(3), same) == pytest.approx(1)
    assert cllr(np.log10([3, 1 / 3, 7]), same) == pytest.approx((np.log2(4 / 3) + (np.log2(4 / 3) + 3) / 2) / 2)


def test_cllr_min_matches_scikit_learns_isotonic_regression():
    ratios, same = calibrated(400)
    ratios = ratios.round(1)
    chances = IsotonicRegression().fit_transform(ratios, same).clip(1e-15, 1 - 1e-15)
    assert cllr_min(3 * ratios + 1, same) == pytest.approx(cllr(np.log10(chances / (1 - chances)), same))


def test_misleading_rates_count_each_side():
    assert misleading_rates(np.array([2, 0.5, 0, -3, -2, 1]), np.arange(6) > 3, 100) == (0.25, 0.5)


def test_a_flawless_validation_supports_a_ratio_about_its_size():
    same = np.arange(200) < 100
    assert upper_bounds(np.where(same, 5.0, -5.0), same, np.ones((1, 200)))[0] == pytest.approx(2, abs=0.02)


def test_fewer_authors_widen_the_interval():
    def width(authors):
        ratios, same = calibrated(2000)
        first = np.arange(2000) // 2 % authors
        ratios += np.random.default_rng(1).normal(0, 0.4, authors)[first]
        sides = np.column_stack([first, np.where(same, first, (first + 1) % authors)])
        low, high = Validation("", 500, ratios, sides).interval(1.0)
        assert low <= 1 <= high
        return high - low

    assert width(8) > 1.5 * width(500)


@pytest.mark.parametrize(
    ("ratio", "word", "text"),
    [
        (1, "no", "1"),
        (2, "no", "2"),
        (2.14, "weak", "2.1"),
        (1 / 10, "weak", "1/10"),
        (1 / 11, "moderate", "1/11"),
        (456, "moderately strong", "460"),
        (10_000, "strong", "10,000"),
        (1e6, "very strong", "1,000,000"),
        (2e6, "extremely strong", "2,000,000"),
    ],
)
def test_the_verbal_scale(ratio, word, text):
    assert (strength(np.log10(ratio)), ratio_text(np.log10(ratio))) == (word, text)
