"""k-means over one document's sentences, with k chosen by silhouette.

Compiled, because an ablation clusters each document some thousands of times.
"""

import numpy as np
from numba import njit

MOST_CLUSTERS = 5
_STARTS = 3
_MOST_ROUNDS = 50
# The silhouette needs every pair, so a longer document is judged on evenly spaced sentences.
_MOST_JUDGED = 1000


def cluster_sentences(features: np.ndarray, seed: int = 0) -> np.ndarray:
    """Each sentence's cluster, of 2 to 5; all 0 where no two sentences differ. `features` is (sentences, features)."""
    return _best_clustering(_standardised(features), seed)


def cluster_counts(features: np.ndarray, subsets: np.ndarray, seed: int = 0) -> np.ndarray:
    """The number of clusters under each row of `subsets`, a mask over the features."""
    points = _standardised(features)
    return np.array([_best_clustering(np.ascontiguousarray(points[:, kept]), seed).max() + 1 for kept in subsets])


def _standardised(features: np.ndarray) -> np.ndarray:
    spread = features.std(axis=0)
    return np.ascontiguousarray((features - features.mean(axis=0)) / np.where(spread > 1e-12, spread, np.inf))


@njit(cache=True, nogil=True)
def _best_clustering(points: np.ndarray, seed: int) -> np.ndarray:
    np.random.seed(seed)
    step = -(-len(points) // _MOST_JUDGED)
    distances = _distances(points[::step].copy())
    best, best_score = np.zeros(len(points), np.int64), -np.inf
    for clusters in range(2, min(MOST_CLUSTERS, max(len(points) - 1, 2)) + 1):
        labels, inertia = _kmeans(points, clusters)
        for _ in range(_STARTS - 1):
            other, other_inertia = _kmeans(points, clusters)
            if other_inertia < inertia:
                labels, inertia = other, other_inertia
        if inertia == np.inf:
            continue
        score = _silhouette(distances, labels[::step].copy(), clusters)
        if score > best_score:
            best, best_score = labels, score
    return best


@njit(cache=True, nogil=True)
def _squared_distance(left: np.ndarray, row: int, right: np.ndarray, other: int) -> float:
    total = 0.0
    for column in range(left.shape[1]):
        total += (left[row, column] - right[other, column]) ** 2
    return total


@njit(cache=True, nogil=True)
def _distances(points: np.ndarray) -> np.ndarray:
    distances = np.zeros((len(points), len(points)))
    for row in range(len(points)):
        for other in range(row):
            distances[row, other] = distances[other, row] = np.sqrt(_squared_distance(points, row, points, other))
    return distances


@njit(cache=True, nogil=True)
def _kmeans(points: np.ndarray, clusters: int) -> tuple[np.ndarray, float]:
    """Lloyd's algorithm from k-means++ centres. The inertia is infinite if a cluster is left empty."""
    labels = np.full(len(points), -1, np.int64)
    centres = np.empty((clusters, points.shape[1]))
    centres[0] = points[np.random.randint(len(points))]
    nearest = np.full(len(points), np.inf)
    for cluster in range(1, clusters):
        for row in range(len(points)):
            nearest[row] = min(nearest[row], _squared_distance(points, row, centres, cluster - 1))
        running = np.cumsum(nearest)
        if running[-1] == 0:
            return labels, np.inf
        centres[cluster] = points[np.searchsorted(running, (1 - np.random.random()) * running[-1])]
    inertia = 0.0
    for _ in range(_MOST_ROUNDS):
        sums, sizes = np.zeros_like(centres), np.zeros((clusters, 1))
        inertia, moved = 0.0, False
        for row in range(len(points)):
            least, chosen = np.inf, 0
            for cluster in range(clusters):
                distance = _squared_distance(points, row, centres, cluster)
                if distance < least:
                    least, chosen = distance, cluster
            moved |= labels[row] != chosen
            labels[row] = chosen
            inertia += least
            sizes[chosen, 0] += 1
            for column in range(points.shape[1]):
                sums[chosen, column] += points[row, column]
        if sizes.min() == 0:
            return labels, np.inf
        if not moved:
            break
        centres = sums / sizes
    return labels, inertia


@njit(cache=True, nogil=True)
def _silhouette(distances: np.ndarray, labels: np.ndarray, clusters: int) -> float:
    sizes, sums = np.zeros(clusters), np.zeros((clusters, len(labels)))
    for row, label in enumerate(labels):
        sizes[label] += 1
        for other in range(len(labels)):
            sums[label, other] += distances[row, other]
    total = 0.0
    for row, own in enumerate(labels):
        outside = np.inf
        for cluster in range(clusters):
            if cluster != own and sizes[cluster]:
                outside = min(outside, sums[cluster, row] / sizes[cluster])
        if sizes[own] > 1 and 0 < outside < np.inf:
            inside = sums[own, row] / (sizes[own] - 1)
            total += (outside - inside) / max(outside, inside)
    return total / len(labels)
