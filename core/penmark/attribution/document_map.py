"""The known texts and a questioned one in two dimensions."""

from dataclasses import dataclass

import numpy as np

from penmark.attribution.model import Model
from penmark.attribution.scorer import Scores
from penmark.attribution.trials import held_out_scores, trial_pieces

LEADING_AUTHORS = 3
MOST_POINTS = 600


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
        profiles = model.scorer.known_profiles(self._rows)
        self._scores = held_out_scores(model.scorer, profiles, self._rows, known.groups)

    def draw(self, questioned: Scores, ranking: np.ndarray) -> DocumentMap:
        known, leading = self._known, ranking[:LEADING_AUTHORS]
        score, closeness = (np.vstack(pair)[:, leading] for pair in zip(self._scores, questioned, strict=True))
        if len(known.authors) == 2:  # their scores mirror each other, which leaves one dimension
            likeness = closeness.mean(axis=1)
            score = np.column_stack([score[:, 0] - score[:, 1], likeness * score.std() / (likeness.std() + 1e-9)])
        shown = score[:-1][np.isin(known.labels[self._rows], leading)]
        axes = np.linalg.svd(shown - shown.mean(axis=0), full_matrices=False)[2][:2]
        points = (score - shown.mean(axis=0)) @ axes.T
        return DocumentMap(
            names=tuple(map(self._name, self._rows)),
            authors=tuple(known.authors[label] for label in known.labels[self._rows]),
            points=points[:-1],
            questioned=points[-1],
            leading=tuple(known.authors[label] for label in leading),
        )

    def _name(self, piece: int) -> str:
        siblings = np.flatnonzero(self._known.sources == self._known.sources[piece])
        name = self._known.documents[self._known.sources[piece]].id
        return name if len(siblings) == 1 else f"{name}, part {piece - siblings[0] + 1} of {len(siblings)}"
