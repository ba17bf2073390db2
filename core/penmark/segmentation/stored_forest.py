"""A two-class random forest as plain arrays, which can be stored without pickle."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from sklearn.ensemble import RandomForestClassifier


def forest_arrays(forest: "RandomForestClassifier") -> dict[str, np.ndarray]:
    """The nodes of all trees, end to end. A leaf's children are -1."""
    trees = [estimator.tree_ for estimator in forest.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = np.vstack([np.column_stack([tree.children_left, tree.children_right]) for tree in trees])
    shifts = np.repeat(roots, [tree.node_count for tree in trees])[:, None]
    return {
        "roots": roots.astype(np.int32),
        "children": np.where(children < 0, -1, children + shifts).astype(np.int32),
        "features": np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int16),
        "thresholds": np.concatenate([tree.threshold for tree in trees]),
        "probabilities": np.concatenate([tree.value[:, 0, 1] for tree in trees]).astype(np.float32),
    }


def forest_probability(forest: Mapping[str, np.ndarray], features: np.ndarray) -> float:
    """The probability of the second class, for one row of features."""
    row = features.astype(np.float32)  # as scikit-learn rounds them
    nodes = forest["roots"].copy()
    while (inner := forest["children"][nodes, 0] >= 0).any():
        at = nodes[inner]
        nodes[inner] = forest["children"][at, (row[forest["features"][at]] > forest["thresholds"][at]).astype(int)]
    return float(forest["probabilities"][nodes].mean())
