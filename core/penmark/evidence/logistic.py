"""Logistic calibration: the weights that turn scores into probabilities."""

import numpy as np
from scipy.special import log_softmax


def fit_choice(
    features: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    prior_mean: np.ndarray,
    prior_precision: np.ndarray,
) -> np.ndarray:
    """Coefficients of the conditional logit `softmax(features @ coefficients)`, by damped Newton steps.

    `features` has the shape (trials, options, coefficients), `targets` (trials, options) with rows that sum
    to 1, and `weights` (trials,). An independent Gaussian prior keeps separable trials from giving certainty.
    """
    flat = features.reshape(-1, features.shape[2])

    def evaluate(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((flat @ coefficients).reshape(targets.shape), axis=1)
        penalty = prior_precision @ (coefficients - prior_mean) ** 2 / 2
        return float(penalty - weights @ (targets * logs).sum(axis=1)), np.exp(logs)

    coefficients = prior_mean.astype(float)
    loss, chances = evaluate(coefficients)
    for _ in range(100):
        gradient = ((chances - targets) * weights[:, None]).ravel() @ flat
        gradient += prior_precision * (coefficients - prior_mean)
        expected = (chances[:, None, :] @ features)[:, 0]
        curvature = (flat * (chances * weights[:, None]).reshape(-1, 1)).T @ flat
        curvature += np.diag(prior_precision) - (expected * weights[:, None]).T @ expected
        step = np.linalg.solve(curvature, gradient)
        while gradient @ step > 1e-7 and (trial := evaluate(coefficients - step))[0] > loss:
            step /= 2
        if gradient @ step <= 1e-7:
            break
        coefficients -= step
        loss, chances = trial
    return coefficients


def fit_binary(
    features: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    prior_mean: np.ndarray,
    prior_precision: np.ndarray,
) -> np.ndarray:
    """As `fit_choice`, for the log odds `features @ coefficients` of targets between 0 and 1."""
    options = np.stack([features, np.zeros_like(features)], axis=1)
    return fit_choice(options, np.column_stack([targets, 1 - targets]), weights, prior_mean, prior_precision)
