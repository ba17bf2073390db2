"""The tables that the detector's three models read: of boundaries, of windows and of pairs of stretches."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from penmark.segmentation.contrasts import BOUNDARY_STATISTICS, REACHES, contrasts, reach_of
from penmark.segmentation.habits import RATES
from penmark.segmentation.representation import KINDS, Representation

WINDOW_WORDS, WINDOW_SEGMENTS = 2400, 160
HABIT_REACHES = (1, 130)
EARLIER_STRETCHES = 12
_CONTEXT = (0, 1, 4)  # the window statistics that each boundary is also told
LENGTHS, EDGES = "Lengths of the segments, and place in the text", "How one segment ends and the next begins"

# For each column of the boundary table, the name under which an analyst sees its influence.
BOUNDARY_GROUPS = (
    *[EDGES] * 3,
    *[LENGTHS] * 10,
    *(title for title in KINDS.values() for _ in range(BOUNDARY_STATISTICS + len(_CONTEXT))),
    *(name[0].upper() + name[1:] for _ in range(len(HABIT_REACHES) + 3) for name in RATES),
)
CATEGORICAL_COLUMNS = [0, 1, 2]


@dataclass(frozen=True)
class Window:
    """Segments `start:end`, judged together. `boundaries` has a row for each boundary among them."""

    start: int
    end: int
    boundaries: np.ndarray
    whole: np.ndarray


def windows(text: Representation) -> list[Window]:
    """Overlapping by half, so that time grows with length and each boundary has context in one of them."""
    extent = np.r_[0, np.cumsum(np.maximum(text.words / WINDOW_WORDS, 1 / WINDOW_SEGMENTS).clip(max=1 / 8))]
    halves = max(round(2 * extent[-1]), 2) if extent[-1] > 1.4 else 2
    cuts = np.searchsorted(extent, np.linspace(0, extent[-1], halves + 1)).clip(max=len(text))
    cuts[-1] = len(text)
    return [_window(text, int(start), int(end)) for start, end in zip(cuts, cuts[2:], strict=False)]


def _window(text: Representation, start: int, end: int) -> Window:
    words, habits = text.words[start:end], text.habits
    cuts, before = np.arange(start + 1, end), np.cumsum(words)[:-1]
    padded = np.r_[np.nan, words, np.nan]
    facts = [len(words), words.mean(), words.std() / (words.mean() + 1), text.japanese]
    columns = [habits.openings[cuts], habits.closings[cuts - 1], habits.openings[cuts - 1]]
    columns += [words[:-1], words[1:], padded[:-3], padded[3:], before, words.sum() - before]
    columns += [np.full(len(cuts), fact) for fact in facts]
    whole = [np.array([*facts, words.sum()])]
    for kind in KINDS:
        boundaries, summary = contrasts(text.gram(kind, slice(start, end)), words)
        columns += [boundaries, np.tile(summary[list(_CONTEXT)], (len(cuts), 1))]
        whole.append(summary)
    for reach in HABIT_REACHES:
        first, last = reach_of(words, reach)
        columns.append(np.abs(habits.rates(start + first, cuts) - habits.rates(cuts, start + last)))
    throughout = habits.rates(np.array([start]), np.array([end]))
    columns += [habits.rates(cuts - 1, cuts), habits.rates(cuts, cuts + 1), throughout.repeat(len(cuts), axis=0)]
    whole.append(throughout[0])
    return Window(start, end, np.column_stack(columns).astype(np.float32), np.concatenate(whole))


def window_row(window: Window, chances: np.ndarray) -> np.ndarray:
    """`chances` are those of a change at each boundary, were there known to be one."""
    ranked = np.r_[np.sort(chances)[::-1], np.full(4, np.nan)][:4]
    nearby = np.convolve(chances, np.ones(3))
    strongest = window.boundaries[chances.argmax(), len(CATEGORICAL_COLUMNS) :]
    by_kind = strongest[10 : 10 + len(KINDS) * (BOUNDARY_STATISTICS + len(_CONTEXT))].reshape(len(KINDS), -1)
    at_strongest = by_kind[:, [10, 12, 15, 17, 18, 5 * len(REACHES) + 8, 5 * len(REACHES) + 9]].ravel()
    return np.r_[
        window.whole, ranked, nearby.max(), chances.sum(), np.median(chances), (chances**2).sum(), at_strongest
    ]


def stretch_pairs(text: Representation, cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each stretch with those not long before it, its neighbour apart: the pairs, and a row for each.

    `cuts` are the stretches' edges, from 0 to the number of segments.
    """
    count, sizes = len(cuts) - 1, np.diff(cuts)
    pairs = np.array([(a, b) for b in range(count) for a in range(max(b - EARLIER_STRETCHES, 0), b - 1)], int).reshape(
        -1, 2
    )
    first, second = pairs.T
    weights = np.sqrt(np.maximum(text.words, 0.5))
    members = csr_array((weights, np.arange(len(text)), cuts), shape=(count, len(text)))
    words, totals = np.add.reduceat(text.words, cuts[:-1]), members.sum(axis=1)
    columns = [words[first], words[second], second - first, first, count - 1 - second, sizes[first], sizes[second]]
    columns += [np.full(len(pairs), fact) for fact in (count, text.words.mean(), text.japanese)]
    for kind in KINDS:
        sums = members @ text.vectors[kind]

        def dots(rows: np.ndarray, others: np.ndarray, sums: np.ndarray | csr_array = sums) -> np.ndarray:
            return (sums[rows] * sums[others]).sum(axis=1)

        each = np.arange(count)
        squares, cross = dots(each, each), dots(first, second)
        likeness = cross / (totals[first] * totals[second])
        neighbours = dots(each[:-1], each[1:]) / (totals[:-1] * totals[1:])
        selves = (members**2).sum(axis=1)
        within = np.where(sizes > 1, (squares - selves) / np.maximum(totals**2 - selves, 1e-9), np.nan)
        best = np.full(count, -np.inf)
        np.maximum.at(best, second, likeness)
        columns += [cross / np.sqrt(squares[first] * squares[second] + 1e-12), likeness - neighbours.mean()]
        columns += [likeness - (neighbours[first] + neighbours[second - 1]) / 2, likeness - best[second]]
        columns += [likeness - within[first], likeness - within[second]]
    rates = text.habits.rates(cuts[:-1], cuts[1:])
    return pairs, np.column_stack([*columns, np.abs(rates[first] - rates[second])]).astype(np.float32)
