"""A trained cross-encoder as a verification method."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from safetensors.numpy import load
from scipy.special import expit

from penmark.evidence.validation import Validation
from penmark.language.spans import adding_up_to, weigh_characters
from penmark.verification.comparer import Pair
from penmark.verification.cross_encoder.calibration import Calibration
from penmark.verification.cross_encoder.scoring import load_network
from penmark.verification.cross_encoder.stored import TRIALS, TrainedModel
from penmark.verification.cross_encoder.windows import WIDEST, matched_windows, mean_log_odds
from penmark.verification.measures import Measures

_REMEMBERED_PAIRS = 1000


class TrainedComparer:
    """The log odds of "same author", averaged over matched windows and both orders."""

    unit = 1.0

    def __init__(self, model: TrainedModel) -> None:
        self.reference_note = (
            f"The model was fine-tuned from {model.recipe.base} on {model.recipe.pairs:,} pairs of your own "
            "documents. Its validation holds for texts like those, by people it was not trained on."
        )
        self._network = load_network(model)
        # Callers ask for both orders, and one computation answers both.
        self._scored = lru_cache(_REMEMBERED_PAIRS)(self._score)
        self._weighed = lru_cache(1)(self._weigh)

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self.scores_and_widths(pairs)[0]

    def softmax(self, pairs: Sequence[Pair]) -> np.ndarray:
        return expit(self.scores(pairs))

    def scores_and_widths(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Two rows: the scores, and the tokens a side in each pair's windows."""
        return np.array([self._scored(*sorted((pair.known_text, pair.questioned))) for pair in pairs]).reshape(-1, 2).T

    def weigh(self, pair: Pair) -> np.ndarray:
        """A token's weight is what attending to it adds. The rest is spread evenly, so they add up to the score."""
        texts = sorted((pair.known_text, pair.questioned))
        weights = self._weighed(*texts)[texts.index(pair.questioned)]
        return adding_up_to(self.scores([pair])[0], weights)

    def _score(self, *texts: str) -> tuple[float, int]:
        first, second = map(self._network.tokenizer.ids, texts)
        score = mean_log_odds(self._network, first, second, matched_windows(len(first), len(second)))
        return score, min(len(first), len(second), WIDEST)

    def _weigh(self, *texts: str) -> list[np.ndarray]:
        ids = list(map(self._network.tokenizer.ids, texts))
        windows = matched_windows(len(ids[0]), len(ids[1]))
        by_token = [np.zeros(len(own)) for own in ids]
        for window in windows:
            for one, other in ((0, 1), (1, 0)):
                slopes = self._network.attributions((ids[one][window[one]], ids[other][window[other]]))
                by_token[one][window[one]] += slopes[0] / (2 * len(windows))
                by_token[other][window[other]] += slopes[1] / (2 * len(windows))
        return [
            weigh_characters(len(text), self._network.tokenizer.spans(text), tokens)
            for text, tokens in zip(texts, by_token, strict=True)
        ]


class TrainedJudge:
    """Calibrated and validated on the authors who were held out of the model's training."""

    shipped = None
    cohorts = ()

    def __init__(self, model: TrainedModel) -> None:
        self.model = model
        self._calibration = Calibration(load(model.read(TRIALS)), model.card["description"])
        self.comparer = TrainedComparer(model)

    def measure(self, pairs: Sequence[Pair]) -> Measures:
        scores, widths = self.comparer.scores_and_widths(pairs)
        return {"score": scores, "softmax": expit(scores), "tokens": widths}

    def log_lrs(self, measures: Measures) -> np.ndarray:
        return self._calibration.log_lrs(measures["score"], measures["tokens"])

    def validation(self, measures: Measures) -> Validation:
        return self._calibration.validation(measures["tokens"].mean())

    def gap_terms(self, measures: Measures) -> None:
        return None
