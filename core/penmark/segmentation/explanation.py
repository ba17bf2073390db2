"""What differs at one boundary, and how alike all the segments are."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from penmark.features.encoder import unit_rows
from penmark.segmentation.contrasts import reach_of
from penmark.segmentation.evidence import HABIT_REACHES
from penmark.segmentation.habits import RATES
from penmark.segmentation.representation import Representation

MOST_CELLS = 150
MOST_DIFFERENCES = 8


@dataclass(frozen=True)
class Difference:
    habit: str
    before: float
    after: float


@dataclass(frozen=True)
class BoundaryExplanation:
    """`base` and the `influences` (SHAP values) add up to the log odds of a change here, were there one nearby.

    `differences` compare the segments `start:boundary + 1` with `boundary + 1:end`, the most marked first.
    """

    boundary: int
    base: float
    influences: dict[str, float]
    differences: tuple[Difference, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Similarity:
    """The style cosine of each pair of cells. Cell `i` is the segments `edges[i]:edges[i + 1]`."""

    cosines: np.ndarray
    edges: np.ndarray


def explain_boundary(
    text: Representation, boundary: int, base: float, influences: dict[str, float]
) -> BoundaryExplanation:
    starts, ends = reach_of(text.words, HABIT_REACHES[-1])
    start, cut, end = int(starts[boundary]), boundary + 1, int(ends[boundary])
    before, after, pooled = text.habits.rates(np.array([start, cut, start]), np.array([cut, end, end]))
    occasions = [np.maximum(text.habits.below[rows].sum(axis=0), 1e-9) for rows in (slice(start, cut), slice(cut, end))]
    # In standard errors of a count, so that one stray mark does not head the list.
    marked = np.nan_to_num(np.abs(before - after) / np.sqrt((pooled + 1e-9) * (1 / occasions[0] + 1 / occasions[1])))
    names, order = list(RATES), np.argsort(-marked)[:MOST_DIFFERENCES]
    differences = tuple(Difference(names[at], float(before[at]), float(after[at])) for at in order if marked[at] > 1)
    ranked = dict(sorted(influences.items(), key=lambda item: -item[1]))
    return BoundaryExplanation(boundary, base, ranked, differences, start, end)


def similarity(text: Representation) -> Similarity:
    """A long document's segments are pooled, so that the table stays readable."""
    edges = np.linspace(0, len(text), min(len(text), MOST_CELLS) + 1).round().astype(int)
    cells = unit_rows(csr_array((np.sqrt(text.words), np.arange(len(text)), edges)) @ text.vectors["style"])
    return Similarity(cells @ cells.T, edges)
