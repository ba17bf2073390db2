"""Two texts of any length as pairs of windows that fit the network."""

from collections.abc import Sequence

import numpy as np

from penmark.verification.cross_encoder.network import ROOM, CrossEncoder, Ids

WIDEST = ROOM // 2
Windows = tuple[slice, slice]


def matched_windows(first: int, second: int, widest: int = WIDEST) -> list[Windows]:
    """Windows of one width, spread evenly over texts with these numbers of tokens, and covering both.

    They overlap where they must. Equal widths make a case like the trials that calibrate it.
    """
    width = min(first, second, widest)
    if not width:
        return []
    count = -(-max(first, second) // width)
    starts = (np.linspace(0, length - width, count).round().astype(int).tolist() for length in (first, second))
    return [(slice(one, one + width), slice(other, other + width)) for one, other in zip(*starts, strict=True)]


def mean_log_odds(network: CrossEncoder, first: Ids, second: Ids, windows: Sequence[Windows]) -> float:
    """Over the windows and both orders, so that swapping the texts changes nothing."""
    if not windows:
        return 0.0
    pairs = [(first[one], second[other]) for one, other in windows]
    return float((network.log_odds(pairs) + network.log_odds(pair[::-1] for pair in pairs)).mean() / 2)
