"""How the two sides of each boundary differ, from one table of the segments' cosines.

Running sums of that table give the likeness of any two runs of segments at once.
"""

import numpy as np
from numba import njit

REACHES = (1, 50, 130, 300, 100_000)  # words on each side; at least one segment
INSERT_WORDS = (120, 650)
BOUNDARY_STATISTICS = 5 * len(REACHES) + 15
_PRIOR_STRENGTHS = (0.3, 1.2)


@njit(cache=True, nogil=True)
def reach_of(words: np.ndarray, reach: float) -> tuple[np.ndarray, np.ndarray]:
    """For each boundary, where the run of about `reach` words before it starts and the one after it ends."""
    before = np.concatenate((np.zeros(1), np.cumsum(words)))
    cuts = np.arange(1, len(words))
    starts = np.searchsorted(before, before[cuts] - reach, side="right") - 1
    ends = np.searchsorted(before, before[cuts] + reach)
    return np.maximum(np.minimum(starts, cuts - 1), 0), np.minimum(np.maximum(ends, cuts + 1), len(words))


@njit(cache=True, nogil=True, error_model="numpy")
def contrasts(gram: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Statistics of each boundary, and of the whole window. NaN where there is too little text for one."""
    size = len(words)
    weights = np.sqrt(np.maximum(words, 0.5))
    means = gram @ weights / weights.sum()
    centred = gram - means - means.reshape(-1, 1) + means @ weights / weights.sum()
    plain, deviation = _running(gram, weights), _running(centred, weights)
    # Without each segment's likeness to itself, sums are unbiased by length.
    apart = _running(gram - np.diag(np.diag(gram)), weights)
    pairs = _running(1 - np.eye(size), weights)
    typical = apart[size, size] / pairs[size, size]

    out = np.full((size - 1, BOUNDARY_STATISTICS), np.nan)
    for number, reach in enumerate(REACHES):
        starts, ends = reach_of(words, reach)
        columns = out[:, 5 * number :]
        for at in range(size - 1):
            a, b, c = starts[at], at + 1, ends[at]
            columns[at, 0] = _cosine(plain, a, b, b, c)
            columns[at, 1] = _cosine(deviation, a, b, b, c)
            across = _sum(apart, a, b, b, c) / _sum(pairs, a, b, b, c)
            within = (_sum(apart, a, b, a, b) + _sum(apart, b, c, b, c)) / (
                _sum(pairs, a, b, a, b) + _sum(pairs, b, c, b, c)
            )
            columns[at, 2] = across - typical
            columns[at, 3] = within - across if c - a > 2 else np.nan
        _lead_over_neighbours(-columns[:, 1], columns[:, 4])

    columns = out[:, 5 * len(REACHES) :]
    for at in range(size - 1):
        if at > 0:
            columns[at, 0], columns[at, 1] = gram[at - 1, at], gram[at - 1, at + 1]
        if at < size - 2:
            columns[at, 2], columns[at, 3] = gram[at + 1, at + 2], gram[at, at + 2]
        columns[at, 4], columns[at, 5] = gram[at, at + 1 :].max(), gram[at + 1, : at + 1].max()
    _inserts(apart, pairs, words, columns[:, 6:10])
    for side in range(2):
        columns[:, 10 + side] = columns[:, 6 + side] - np.nanmax(columns[:, 6 + side])
    _lead_over_neighbours(np.fmax(columns[:, 6], columns[:, 7]), columns[:, 12])
    evidence = np.empty(len(_PRIOR_STRENGTHS))
    for number, strength in enumerate(_PRIOR_STRENGTHS):
        evidence[number] = _change_points(deviation, np.diag(centred), weights, strength, columns[:, 13 + number])

    others = (gram - np.diag(np.diag(gram))).sum(axis=1) / (size - 1)
    whole = [typical, np.diag(gram, 1).mean() - typical, others.std(), others.min() - typical, evidence[0], evidence[1]]
    whole += [np.nanmax(columns[:, 6]), np.nanmin(out[:, 17]), np.nanmax(out[:, 18]), np.nanmax(out[:, 23])]
    return out, np.array(whole)


@njit(cache=True, nogil=True)
def _running(table: np.ndarray, weights: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(table) + 1, len(table) + 1))
    for row in range(len(table)):
        along = 0.0
        for column in range(len(table)):
            along += table[row, column] * weights[row] * weights[column]
            sums[row + 1, column + 1] = sums[row, column + 1] + along
    return sums


@njit(cache=True, nogil=True, inline="always")
def _sum(sums: np.ndarray, a: int, b: int, c: int, d: int) -> float:
    """Over rows a:b and columns c:d."""
    return sums[b, d] - sums[a, d] - sums[b, c] + sums[a, c]


@njit(cache=True, nogil=True)
def _cosine(sums: np.ndarray, a: int, b: int, c: int, d: int) -> float:
    return _sum(sums, a, b, c, d) / np.sqrt(max(_sum(sums, a, b, a, b) * _sum(sums, c, d, c, d), 1e-12))


@njit(cache=True, nogil=True)
def _lead_over_neighbours(values: np.ndarray, out: np.ndarray) -> None:
    for at in range(len(values)):
        best = -np.inf
        for other in range(max(at - 2, 0), min(at + 3, len(values))):
            if other != at and values[other] > best:
                best = values[other]
        out[at] = values[at] - best if best > -np.inf else np.nan


@njit(cache=True, nogil=True, error_model="numpy")
def _inserts(apart: np.ndarray, pairs: np.ndarray, words: np.ndarray, out: np.ndarray) -> None:
    """For the likeliest insertion that starts at each boundary, and that ends there: how much less it is like
    the rest than the rest is like itself; then how much better the text on its two sides joins without it."""
    size = len(words)
    for a in range(size):
        length = 0.0
        for b in range(a + 1, size + 1):
            length += words[b - 1]
            if (length > INSERT_WORDS[1] and b > a + 1) or b - a > size - 2:
                break
            if length < INSERT_WORDS[0]:
                continue
            inner, inner_pairs = _sum(apart, a, b, a, b), _sum(pairs, a, b, a, b)
            cross, cross_pairs = _sum(apart, a, b, 0, size) - inner, _sum(pairs, a, b, 0, size) - inner_pairs
            rest = (apart[size, size] - inner - 2 * cross) / (pairs[size, size] - inner_pairs - 2 * cross_pairs)
            cohesion = (inner + 100 * rest) / (inner_pairs + 100)
            score = ((0.6 * rest + 0.4 * cohesion) - cross / cross_pairs) * np.sqrt(length / 300)
            bridge = np.nan
            if a > 0 and b < size:
                left, right = max(a - max(b - a, 2) // 2, 0), min(b + max(b - a, 2) // 2, size)
                beside = _sum(apart, a, b, left, a) + _sum(apart, a, b, b, right)
                beside /= _sum(pairs, a, b, left, a) + _sum(pairs, a, b, b, right)
                bridge = _sum(apart, left, a, b, right) / _sum(pairs, left, a, b, right) - beside
            for side, at in ((0, a - 1), (1, b - 1)):
                if 0 <= at < size - 1 and not out[at, side] >= score:
                    out[at, side], out[at, 2 + side] = score, bridge


@njit(cache=True, nogil=True, error_model="numpy")
def _change_points(
    deviation: np.ndarray, squares: np.ndarray, weights: np.ndarray, strength: float, out: np.ndarray
) -> float:
    """The log chance of a change at each boundary, summed over all ways to cut the window into runs that each
    have a mean of their own. Returns the log evidence for cutting at all."""
    size = len(weights)
    noise = max(squares.mean(), 1e-9)
    running = np.concatenate((np.zeros(1), np.cumsum(weights**2)))
    own = np.concatenate((np.zeros(1), np.cumsum(weights**2 * squares)))
    cost = np.log(min(3 / size, 0.5))
    gains = np.full((size + 1, size + 1), -np.inf)
    for a in range(size):
        for b in range(a + 1, size + 1):
            agreement = (
                _sum(deviation, a, b, a, b) - (own[b] - own[a]) * (1 - (running[b] - running[a]) / running[size])
            ) / noise
            gains[a, b] = 30 * strength * agreement / (running[b] - running[a] + 150) + (cost if a else 0)
    forward, backward = np.zeros(size + 1), np.zeros(size + 1)
    for step in range(1, size + 1):
        forward[step] = _log_sum(forward[:step] + gains[:step, step])
        a = size - step
        backward[a] = _log_sum(gains[a, a + 1 :] + backward[a + 1 :])
    out[:] = forward[1:size] + backward[1:size] - forward[size]
    return forward[size] - gains[0, size]


@njit(cache=True, nogil=True)
def _log_sum(values: np.ndarray) -> float:
    top = values.max()
    return top + np.log(np.exp(values - top).sum())
