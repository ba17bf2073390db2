"""The default detector: three boosted models, for where a change is, whether there is one, and who returns."""

import gzip
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import expit, logsumexp

from penmark.features.encoder import load_encoder
from penmark.parallel import WORKERS
from penmark.resources import MODELS
from penmark.segmentation.decoding import choose_changes, label_stretches
from penmark.segmentation.evidence import BOUNDARY_GROUPS, Window, stretch_pairs, window_row, windows
from penmark.segmentation.representation import Representation, represent

if TYPE_CHECKING:
    from lightgbm import Booster

# One author is as likely beforehand in a book as in a letter, so the windows share the chance of a change.
# A power of 1 would do that exactly; a little more allows for the odd window that a long text always has.
_SHARED_DOUBT = 1.2


def part_path(part: str, folder: Path) -> Path:
    return folder / f"detector-{part}.txt.gz"


@cache
def load_part(part: str, folder: Path) -> "Booster":
    from lightgbm import Booster

    return Booster(model_str=gzip.decompress(part_path(part, folder).read_bytes()).decode())


@dataclass(frozen=True)
class Measured:
    """A document, and its windows once they are needed."""

    text: Representation

    @cached_property
    def windows(self) -> list[Window]:
        return windows(self.text)

    @cached_property
    def edges(self) -> list[int]:
        """Window `i` sees the boundaries `edges[i]:edges[i + 1]` with the most context."""
        handovers = [(later.start + earlier.end) // 2 for earlier, later in pairwise(self.windows)]
        return [0, *(at - 1 for at in handovers), self.windows[-1].end - 1]


class Detector:
    """Keeps the last document's measurements, so that explaining its boundaries repeats none of them."""

    def __init__(self, models: Path = MODELS) -> None:
        self.models = models
        self.measure = lru_cache(maxsize=1)(partial(_measure, models))

    def label(
        self, segments: Sequence[str], language: str, several_authors: bool
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """Each segment's author, each boundary's chance of a change, and the chance of several authors."""
        measured = self.measure(tuple(segments), language)
        text, frames = measured.text, measured.windows
        table = np.vstack([window.boundaries for window in frames])
        by_window = np.split(
            self._predict("boundaries", table), np.cumsum([len(one.boundaries) for one in frames])[:-1]
        )
        odds = self._predict("windows", np.array(list(map(window_row, frames, by_window))), raw_score=True)
        several = 1.0 if several_authors else float(expit(logsumexp(odds) - _SHARED_DOUBT * np.log(len(frames))))
        # Given several authors, the chance that each window holds a change. The likeliest one must.
        holds = np.where(odds == odds.max(), 1, expit(odds - np.log(len(frames))))
        chances = np.zeros(len(text) - 1)
        for number, (first, last) in enumerate(pairwise(measured.edges)):
            start = frames[number].start
            chances[first:last] = by_window[number][first - start : last - start] * holds[number]

        changes = choose_changes(chances) if several >= 0.5 else np.zeros(len(chances), bool)
        cuts = np.r_[0, np.flatnonzero(changes) + 1, len(text)]
        pairs, same_author = np.empty((0, 2), int), np.empty(0)
        if len(cuts) > 3:
            pairs, rows = stretch_pairs(text, cuts)
            same_author = self._predict("returns", rows)
        labels = label_stretches(len(cuts) - 1, pairs, same_author, chances.sum())
        return np.repeat(labels, np.diff(cuts)), chances * several, several

    def influences(self, measured: Measured, boundary: int) -> tuple[float, dict[str, float]]:
        """SHAP values for one boundary's log odds of a change, given that the text has one: the base, and by name."""
        window = measured.windows[bisect_right(measured.edges, boundary) - 1]
        row = window.boundaries[[boundary - window.start]]
        *values, base = self._predict("boundaries", row, pred_contrib=True)[0].tolist()
        grouped = dict.fromkeys(BOUNDARY_GROUPS, 0.0)
        for name, value in zip(BOUNDARY_GROUPS, values, strict=True):
            grouped[name] += value
        return base, grouped

    def _predict(self, part: str, table: np.ndarray, **options: Any) -> np.ndarray:
        threads = WORKERS if len(table) > 500 else 1
        return np.asarray(load_part(part, self.models).predict(table, num_threads=threads, **options))


def _measure(models: Path, segments: tuple[str, ...], language: str) -> Measured:
    return Measured(represent(segments, language, load_encoder(language, models), models))
