"""A method fitted to some known pieces, with its calibration."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from penmark.attribution.calibration import Calibration, calibrate
from penmark.attribution.known import KnownSet
from penmark.attribution.methods import METHODS
from penmark.attribution.options import Training
from penmark.attribution.scorer import NO_PIECES, Scorer, Scores
from penmark.attribution.trials import run_trials
from penmark.language.tokens import tokenize


@dataclass(frozen=True)
class Model:
    known: KnownSet
    scorer: Scorer
    calibration: Calibration
    solver: str | None

    def score(self, texts: Sequence[Sequence[str]], without: np.ndarray = NO_PIECES) -> Scores:
        """Scores texts, each given as its pieces, as if the known pieces `without` were not there."""
        counts = np.array([len(text) for text in texts])
        shares = np.repeat(1 / counts, counts).astype(np.float32)
        averages = csr_array((shares, np.arange(len(shares)), np.r_[0, counts.cumsum()]))
        pieces = tokenize([piece for text in texts for piece in text])
        scores = (
            self.scorer.score(averages @ self.scorer.profile(pieces), without)
            if len(without)
            else self.scorer.score_texts(pieces, averages)
        )
        return Scores(*(field.astype(float) for field in scores))


def fit_model(known: KnownSet, method: str, style_only: bool, training: Training, solver: str | None = None) -> Model:
    solver = METHODS[method].solver_for(len(known.labels), len(known.authors), solver)
    scorer, progress = METHODS[method].build(solver), training.progress
    fitting = 0.97 if METHODS[method].trains_networks else 0.8
    scorer.fit(known, style_only, replace(training, progress=progress.part(0, fitting)))
    progress.report(fitting, "Calibrating on held-out texts")
    return Model(known, scorer, calibrate(known, run_trials(known, scorer, training.seed), scorer.large), solver)
