import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from penmark.evidence.logistic import fit_binary, fit_choice
from penmark.evidence.metrics import expected_calibration_error


def test_binary_fit_matches_scikit_learn():
    random = np.random.default_rng(0)
    features, weights = random.normal(size=(300, 3)), random.uniform(0.5, 2, 300)
    targets = (random.random(300) < expit(features @ [2, -1, 0])).astype(float)
    peer = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-9).fit(features, targets, weights)
    np.testing.assert_allclose(
        fit_binary(features, targets, weights, np.zeros(3), np.full(3, 2)), peer.coef_[0], atol=1e-3
    )


def test_choice_fit_recovers_the_coefficients_that_made_the_data():
    random = np.random.default_rng(0)
    features = random.normal(size=(5000, 4, 2))
    targets = random.multinomial(1, softmax(features @ [1.5, -0.5], axis=1)).astype(float)
    fitted = fit_choice(features, targets, np.ones(5000), np.zeros(2), np.full(2, 0.01))
    np.testing.assert_allclose(fitted, [1.5, -0.5], atol=0.08)


def test_calibration_error_of_a_worked_example():
    # Two answers at 95%, one right: a gap of 0.45. Two at 55%, one right: 0.05.
    assert expected_calibration_error([0.95, 0.95, 0.55, 0.55], [1, 0, 1, 0]) == pytest.approx(0.25)
