"""One kernel's SVCs, one for each pair of authors, and their probabilities."""

import warnings
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit
from sklearn.svm import SVC

PENALTY = 3.0


class Machines:
    """scikit-learn fits them. They are applied here by matrix products, which is far quicker than libsvm's loop."""

    def __init__(self, gram: np.ndarray, labels: np.ndarray) -> None:
        # A kernel's scale would otherwise act as a second penalty.
        spread = max(float(gram.diagonal().mean() - gram.mean()), 1e-9)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")
            svc = SVC(C=PENALTY / spread, kernel="precomputed").fit(gram, labels)
        # With two authors, scikit-learn turns the signs round.
        sign = -1 if len(svc.classes_) == 2 else 1
        self._support, self._bounds = svc.support_, np.r_[0, svc.n_support_.cumsum()]
        self._weights = sign * svc.dual_coef_
        self._intercepts = np.zeros((len(svc.classes_),) * 2)
        self._intercepts[np.triu_indices(len(svc.classes_), 1)] = sign * svc.intercept_

    def margins(self, kernel: np.ndarray) -> np.ndarray:
        """Shape (texts, authors, authors): how far each text is on the first author's side against the second."""
        authors, values = len(self._intercepts), kernel[:, self._support]
        pulls = np.zeros((len(kernel), authors, authors))
        for author, (first, last) in enumerate(pairwise(self._bounds)):
            pulls[:, author, np.arange(authors) != author] = values[:, first:last] @ self._weights[:, first:last].T
        upper = np.triu(pulls + pulls.transpose(0, 2, 1)) + self._intercepts
        return upper - upper.transpose(0, 2, 1)


def most_wins(margins: np.ndarray) -> np.ndarray:
    """Each text's author as a plain SVC gives it."""
    return (margins > 0).sum(axis=2).argmax(axis=1)


def fit_slope(margins: np.ndarray, labels: np.ndarray) -> float:
    """Platt's sigmoid, with one slope for all pairs, from the margins of texts that nothing has learned from."""
    own = margins[np.arange(len(labels)), labels][np.arange(margins.shape[1]) != labels[:, None]]
    doubt = 1 / (len(own) + 2)

    def loss(slope: float) -> float:
        return -((1 - doubt) * log_expit(slope * own) + doubt * log_expit(-slope * own)).mean()

    return float(minimize_scalar(loss, bounds=(0.5, 30), method="bounded").x)


def couple(margins: np.ndarray, slope: float, present: np.ndarray) -> np.ndarray:
    """Each author's probability from the pairs' (Price et al. 1995), as if only the `present` ones were known."""
    odds_against = np.exp(np.minimum(-slope * margins, 50)) @ present.astype(float)
    chances = 1 / np.maximum(odds_against, 1)
    return chances / (chances @ present)[:, None]
