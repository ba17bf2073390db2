"""Shapley values of the three networks, and of the Style NN's features within its share (Owen 1977)."""

from collections.abc import Callable
from itertools import permutations

import numpy as np

# Takes which features have the text's values, (coalitions, features), and which of the other networks do.
Game = Callable[[np.ndarray, np.ndarray], np.ndarray]


def owen_values(game: Game, features: int, others: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The values of the features and of the other players, which add up to the game's rise from none to all.

    Every order of the players is taken, the features together being one of them, so the players' values are exact.
    In its turn the features join in a random order and in its reverse, so their values are estimates.
    """
    of_features, of_others = np.zeros(features), np.zeros(others)
    orders = list(permutations(range(others + 1)))
    for order in orders:
        joined = np.zeros(others + 1, bool)
        for player in order:
            if player == others:
                turns = random.permutation(features)
                for walk in (turns, features - 1 - turns):
                    rises = np.diff(game(walk < np.arange(features + 1)[:, None], joined[:others]))
                    of_features += rises[walk] / 2
                joined[player] = True
            else:
                coalition = np.full((1, features), joined[others])
                before = game(coalition, joined[:others])[0]
                joined[player] = True
                of_others[player] += game(coalition, joined[:others])[0] - before
    return of_features / len(orders), of_others / len(orders)
