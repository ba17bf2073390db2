"""Measures of how honest a method's numbers are."""

import numpy as np


def expected_calibration_error(confidence: np.ndarray, correct: np.ndarray, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy over equal-width bins, weighted by their sizes."""
    places = np.minimum((np.asarray(confidence) * bins).astype(int), bins - 1)
    gaps = np.bincount(places, np.asarray(confidence) - np.asarray(correct))
    return float(np.abs(gaps).sum() / len(places))
