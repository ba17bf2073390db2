"""From chances at each boundary to one consistent reading: which boundaries, how many authors, and who returns."""

import numpy as np

SURE = 0.43
# Weaker changes are added until this much of the expected number is left unmarked.
LEFT_UNMARKED = 0.2
# A weaker change must also stand this many times above the mean chance.
PROMINENCE = 1.8
# Chances at which a stretch may be taken for an earlier writer's, the most natural first.
_RETURN_THRESHOLDS = (0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9, 0.03)


def choose_changes(chances: np.ndarray) -> np.ndarray:
    """The sure changes, at least one, and weaker ones that stand out while more are expected.

    A change whose place is uncertain shows as several weak chances side by side, and is marked once.
    """
    changes = chances >= SURE
    changes[chances.argmax()] = True
    weakest = PROMINENCE * chances.mean()
    beside = np.convolve(changes, np.ones(3))[1:-1] > 0
    for at in np.argsort(-chances, kind="stable"):
        if chances[at] < weakest or chances.sum() - changes.sum() <= LEFT_UNMARKED:
            break
        if not beside[at]:
            changes[at] = beside[max(at - 1, 0) : at + 2] = True
    return changes


def label_stretches(count: int, pairs: np.ndarray, same_author: np.ndarray, expected_changes: float) -> np.ndarray:
    """The labelling whose number of authors is nearest to the expected changes less the expected returns.

    Rounding that once is steadier than adding up a rounded decision for each boundary and each stretch.
    """
    changes = np.clip(expected_changes, count - 2, count)
    expected = 1 + changes - _label(count, pairs, same_author, 0.5)[1]
    options = (_label(count, pairs, same_author, threshold)[0] for threshold in _RETURN_THRESHOLDS)
    return min(options, key=lambda labels: abs(labels.max() + 1 - expected))


def _label(count: int, pairs: np.ndarray, same_author: np.ndarray, threshold: float) -> tuple[np.ndarray, float]:
    """Gives each stretch in turn to the earlier author it best fits, never its neighbour's, or to a new one.

    Also returns the sum of those best fits, which is the expected number of returns.
    """
    labels, returns = np.zeros(count, int), 0.0
    bounds = np.searchsorted(pairs[:, 1], np.arange(count + 1))
    authors = 1
    for stretch in range(1, count):
        rows = slice(bounds[stretch], bounds[stretch + 1])
        earlier, chances = labels[pairs[rows, 0]], same_author[rows]
        fits = {label: chances[earlier == label].mean() for label in sorted(set(earlier) - {labels[stretch - 1]})}
        best = max(fits, key=fits.__getitem__, default=None)
        returns += max(fits.values(), default=0)
        if best is not None and fits[best] >= threshold:
            labels[stretch] = best
        else:
            labels[stretch], authors = authors, authors + 1
    return labels, returns
