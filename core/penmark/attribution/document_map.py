"""The known texts and a questioned one in two dimensions."""

from dataclasses import dataclass

import numpy as np

from penmark.attribution.model import Model
from penmark.attribution.scorer import NO_PIECES, Scores
from penmark.attribution.trials import held_out_scores, trial_pieces

LEADING_AUTHORS = 3
MOST_POINTS = 600
# Among many candidates the sample has few pieces by each. A leader with under so many gets up to so many more.
FEW_POINTS, MOST_ADDED = 10, 30


@dataclass(frozen=True)
class DocumentMap:
    """A point for each known text or piece of one. The axes best separate the `leading` candidates."""

    names: tuple[str, ...]
    authors: tuple[str, ...]
    points: np.ndarray
    questioned: np.ndarray
    leading: tuple[str, ...]


class MapMaker:
    """Places known texts by their held-out scores, on the same footing as a text the model never saw."""

    def __init__(self, model: Model, seed: int) -> None:
        self._known = known = model.known
        self._rows = np.sort(trial_pieces(known, model.scorer, MOST_POINTS, np.random.default_rng(seed)))
        self._scorer = model.scorer
        self._scores = self._held_out(self._rows)

    def _held_out(self, rows: np.ndarray) -> Scores:
        return held_out_scores(self._scorer, self._scorer.known_profiles(rows), rows, self._known.groups)

    def _more_by(self, leading: np.ndarray) -> np.ndarray:
        labels, spare = self._known.labels, np.setdiff1d(self._scorer.testable_, self._rows)
        thin = [label for label in leading if np.count_nonzero(labels[self._rows] == label) < FEW_POINTS]
        return np.concatenate([NO_PIECES, *(spare[labels[spare] == label][:MOST_ADDED] for label in thin)])

    def draw(self, questioned: Scores, ranking: np.ndarray) -> DocumentMap:
        known, leading = self._known, ranking[:LEADING_AUTHORS]
        added = self._more_by(leading)
        rows = np.concatenate([self._rows, added])
        parts = [self._scores, *([self._held_out(added)] if len(added) else []), questioned]
        score, closeness = (np.vstack([one[:, leading] for one in field]) for field in zip(*parts, strict=True))
        if len(known.authors) == 2:  # their scores mirror each other, which leaves one dimension
            likeness = closeness.mean(axis=1)
            score = np.column_stack([score[:, 0] - score[:, 1], likeness * score.std() / (likeness.std() + 1e-9)])
        shown = score[:-1][np.isin(known.labels[rows], leading)]
        axes = np.linalg.svd(shown - shown.mean(axis=0), full_matrices=False)[2][:2]
        points = (score - shown.mean(axis=0)) @ axes.T
        return DocumentMap(
            names=tuple(map(self._name, rows)),
            authors=tuple(known.authors[label] for label in known.labels[rows]),
            points=points[:-1],
            questioned=points[-1],
            leading=tuple(known.authors[label] for label in leading),
        )

    def _name(self, piece: int) -> str:
        siblings = np.flatnonzero(self._known.sources == self._known.sources[piece])
        name = self._known.documents[self._known.sources[piece]].id
        return name if len(siblings) == 1 else f"{name}, part {piece - siblings[0] + 1} of {len(siblings)}"
