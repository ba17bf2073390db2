"""Scores to probabilities, learned from held-out trials on the known texts.

Two questions are calibrated apart: which candidate it is, if any; and whether it is a candidate at all.
"""

from dataclasses import dataclass, fields, replace

import numpy as np
from scipy.special import expit, logit, softmax

from penmark.attribution.known import KnownSet
from penmark.attribution.scorer import Scores
from penmark.attribution.trials import Trials
from penmark.evidence.logistic import fit_binary, fit_choice

# Another work by an author stands out about half as much as another piece of the same work does.
SINGLE_SOURCE_SHARE = 0.45
# With this few candidates, being unlike the others says little, and likeness itself has to speak.
FEW_CANDIDATES = 3
# Past this many standard deviations below a candidate's usual closeness, each further one costs a factor
# of e. The trials cannot teach this: their outsiders are all texts of the candidates' own kind.
STRANGE_BEYOND = 1.5
# The trials know only as many outsiders as there are candidates, and may lack a look-alike. So log odds
# for "a candidate wrote it" count half.
LOOK_ALIKE_DISCOUNT = 0.5
# A candidate on a new subject, or in a new genre, also looks like an outsider. So odds against are bounded.
MOST_ODDS_AGAINST = 20

# Means, then precisions. The last term, the margin, is for large fits only.
_CHOICE_PRIOR = np.array([[1.5, 0.2, 0, 0, 0, 0], [2, 4, 1, 0.1, 4, 2]])
_MEMBERSHIP_PRIOR = np.zeros(6), np.array([0.02, 0.2, 0.6, 2, 0.6, 2])


@dataclass(frozen=True)
class Calibration:
    """`choice` and `membership` are the fitted coefficients; the rest puts scores on a common scale."""

    pieces: np.ndarray
    noise: np.ndarray
    log_words: np.ndarray  # least, typical and most in the trials
    closeness_curve: np.ndarray
    closeness_offsets: np.ndarray
    closeness_noise: np.ndarray
    doubt: np.ndarray
    choice: np.ndarray
    membership: np.ndarray

    def probabilities(self, scores: Scores, words: np.ndarray, outsider_prior: float) -> np.ndarray:
        """Of shape (texts, candidates + 1); the last column is an outsider."""
        chances = softmax(self.choice_features(scores, words) @ self.choice, axis=1)
        chances = (1 - self.doubt) * chances + self.doubt / chances.shape[1]
        inside = np.ones(len(words))
        if outsider_prior:
            best = chances.argmax(axis=1)
            odds = self.membership_features(scores, words, best) @ self.membership
            if len(self.pieces) > FEW_CANDIDATES:
                odds += np.minimum(self.closeness(scores, words, best) + STRANGE_BEYOND, 0)
            odds = np.clip(np.minimum(odds, odds * LOOK_ALIKE_DISCOUNT), -np.log(MOST_ODDS_AGAINST), -logit(self.doubt))
            inside = expit(odds - logit(outsider_prior))
        return np.column_stack([chances * inside[:, None], 1 - inside])

    def choice_features(self, scores: Scores, words: np.ndarray) -> np.ndarray:
        lead = (scores.score - scores.score.mean(axis=1, keepdims=True)) / self.noise
        length = self.length(words)[:, None]
        # More known text raises a candidate's scores. These terms take that back out.
        size = np.broadcast_to(np.log(self.pieces) - np.log(self.pieces).mean(), lead.shape)
        terms = [lead, lead * length, 2 * np.arcsinh(lead / 2), size, size * length]
        if len(self.choice) > len(terms):
            # Among hundreds, a miss is often a miss by far. Without this term that would flatten every answer.
            second, first = np.hsplit(np.partition(lead, -2, axis=1)[:, -2:], 2)
            terms.append(np.tanh(lead - np.where(lead == first, second, first)))
        return np.stack(terms, axis=2)

    def membership_features(
        self, scores: Scores, words: np.ndarray, best: np.ndarray, absent: np.ndarray | None = None
    ) -> np.ndarray:
        """What is known of each text's best candidate. `absent` is the author that a trial held out."""
        rows, length, candidates = np.arange(len(best)), self.length(words), len(self.pieces)
        total = scores.score.sum(axis=1)
        mean = total / candidates if absent is None else (total - scores.score[rows, absent]) / (candidates - 1)
        lead = 4 * np.arcsinh((scores.score[rows, best] - mean) / self.noise / 4) * (candidates > 2)
        close = self.closeness(scores, words, best) * (candidates <= FEW_CANDIDATES)
        return np.column_stack([np.ones(len(best)), length, lead, lead * length, close, close * length])

    def closeness(self, scores: Scores, words: np.ndarray, best: np.ndarray) -> np.ndarray:
        """Closeness to the best candidate, in standard deviations from that of their own held-out texts."""
        usual = np.polyval(self.closeness_curve, self.length(words)) + self.closeness_offsets[best]
        return (scores.closeness[np.arange(len(best)), best] - usual) / self.closeness_noise

    def length(self, words: np.ndarray) -> np.ndarray:
        least, typical, most = self.log_words
        return np.clip(np.log(np.maximum(words, 1)), least, most) - typical

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}


def calibrate(known: KnownSet, trials: Trials, large: bool) -> Calibration:
    choice_prior = _CHOICE_PRIOR if large else _CHOICE_PRIOR[:, :-1]
    truth = (trials.authors[:, None] == np.arange(len(known.authors))).astype(float)
    # Each author counts alike, and the trials together count as much as their independent groups.
    independent = len(np.unique(trials.groups))
    weights = 1 / truth.sum(axis=0)[trials.authors]
    weights *= independent / weights.sum()
    single = np.isin(known.authors, known.single_source_authors)[trials.authors]
    insider = Scores(*(_weaken(field, truth, single) for field in trials.insider))

    log_words = np.log(trials.words)
    typical = np.log(np.median(known.tokens.word_counts) + 1)
    own = (insider.closeness * truth).sum(axis=1)
    curve = np.linalg.lstsq(np.vander(log_words - typical, 3), own)[0]
    residuals = own - np.polyval(curve, log_words - typical)
    offsets = residuals @ truth / (truth.sum(axis=0) + 3)
    calibration = Calibration(
        pieces=np.bincount(known.labels),
        noise=_noise(trials.insider.score, (1 - truth) * weights[:, None]),
        log_words=np.array([log_words.min(), typical, log_words.max()]),
        closeness_curve=curve,
        closeness_offsets=offsets,
        closeness_noise=np.std(residuals - offsets[trials.authors]) + 1e-9,
        doubt=np.array(0.5 / (independent + 1)),  # what no run of successes this short can rule out
        choice=choice_prior[0],
        membership=np.empty(0),
    )
    options = calibration.choice_features(trials.insider, trials.words)
    choice = fit_choice(options, truth, weights, *choice_prior)
    choice *= 1 - (1 - SINGLE_SOURCE_SHARE) * np.average(single, weights=weights)
    rival = np.where(truth, -np.inf, trials.outsider.score).argmax(axis=1)
    cases = [
        calibration.membership_features(insider, trials.words, (options @ choice).argmax(axis=1)),
        calibration.membership_features(trials.outsider, trials.words, rival, trials.authors),
    ]
    inside = np.repeat([1.0, 0.0], len(weights))
    membership = fit_binary(np.vstack(cases), inside, np.tile(weights, 2) / 2, *_MEMBERSHIP_PRIOR)
    return replace(calibration, choice=choice, membership=membership)


def _weaken(values: np.ndarray, truth: np.ndarray, single: np.ndarray) -> np.ndarray:
    """Takes from the true author's lead what sharing a document with the known pieces gave it."""
    lead = (values * truth).sum(axis=1) - (values * (1 - truth)).sum(axis=1) / (truth.shape[1] - 1)
    return values - truth * (single * (1 - SINGLE_SOURCE_SHARE) * np.maximum(lead, 0))[:, None]


def _noise(scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The standard deviation of the wrong candidates' scores."""
    centred = scores - scores.mean(axis=1, keepdims=True)
    centred -= np.average(centred, axis=0, weights=weights)
    return np.sqrt(np.average(centred**2, weights=weights)) + 1e-6
