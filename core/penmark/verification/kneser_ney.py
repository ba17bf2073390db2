"""A compiled, interpolated Kneser-Ney language model (Chen and Goodman 1999) with one fixed discount."""

import numpy as np
from numba import njit

from penmark.language.pos_masks import END

_MIX = np.uint64(0x9E3779B97F4A7C15)
_START = 1 << 32  # pads the context before a sentence; no 32-bit symbol equals it
_FOLLOWS = 1 << 33  # marks a key as (context, next symbol), not (context, earlier symbol)
_NODE = 1 << 34


@njit(cache=True, nogil=True)
def log10_probabilities(training: np.ndarray, scored: np.ndarray, order: int, discount: float) -> np.ndarray:
    """The log probability of each symbol of `scored` under a model of `training`, which must not be empty.

    Both are 32-bit symbols with `END` after each sentence; no context crosses it. The lowest order is
    interpolated with a uniform choice among the symbols seen and one unknown.
    """
    keys, values, totals, kinds = _count(training, order)
    logs = np.empty(len(scored))
    first = 0
    for at in range(len(scored)):
        probability = 1 / (kinds[0] + 1)
        node = 0
        for back in range(1, order + 1):
            count = values[_slot(keys, node * _NODE + _FOLLOWS + scored[at])]
            probability = (max(count - discount, 0.0) + discount * kinds[node] * probability) / totals[node]
            node = values[_slot(keys, node * _NODE + _earlier(scored, at - back, first))]
            if node == 0:
                break
        logs[at] = np.log10(probability)
        if scored[at] == END:
            first = at + 1
    return logs


@njit(cache=True, nogil=True)
def _count(training: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A trie of contexts read backwards (node 0 is the empty one) and their followers' counts, in one hash table.

    Also, for each context, the sum of those counts and the number of different followers.
    """
    size = 64
    while size < 3 * order * len(training):
        size *= 2
    keys, values = np.full(size, -1, np.int64), np.zeros(size, np.int32)
    totals, kinds = np.zeros(order * len(training), np.int32), np.zeros(order * len(training), np.int32)
    contexts = np.zeros(order, np.int64)
    nodes, first = 1, 0
    for at in range(len(training)):
        for back in range(1, order):
            key = contexts[back - 1] * _NODE + _earlier(training, at - back, first)
            slot = _slot(keys, key)
            if keys[slot] < 0:
                keys[slot], values[slot] = key, nodes
                nodes += 1
            contexts[back] = values[slot]
        for node in contexts[::-1]:
            key = node * _NODE + _FOLLOWS + training[at]
            slot = _slot(keys, key)
            keys[slot] = key
            values[slot] += 1
            totals[node] += 1
            # A lower order counts the different n-grams that extend it, so only a new one is passed down.
            if values[slot] > 1:
                break
            kinds[node] += 1
        if training[at] == END:
            first = at + 1
    return keys, values, totals, kinds


@njit(cache=True, nogil=True, inline="always")
def _earlier(symbols: np.ndarray, at: int, first: int) -> np.int64:
    return np.int64(symbols[at]) if at >= first else np.int64(_START)


@njit(cache=True, nogil=True, inline="always")
def _slot(keys: np.ndarray, key: int | np.int64) -> np.int64:
    mixed = np.uint64(key) * _MIX
    slot = np.int64((mixed ^ (mixed >> np.uint64(32))) * _MIX >> np.uint64(32)) & (len(keys) - 1)
    while keys[slot] >= 0 and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot
