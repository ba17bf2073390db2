"""Learning a linear projection in which one author's texts point the same way (Khosla and others 2020)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from scipy.special import softmax


@dataclass(frozen=True)
class Schedule:
    steps: int
    dimensions: int = 160
    rate: float = 0.006
    decay: float = 0.5
    temperature: float = 0.08
    dropout: float = 0.55


def learn_projection(
    batches: Iterable[tuple[Sequence[csr_array], np.ndarray]], mean: np.ndarray, schedule: Schedule, seed: int
) -> np.ndarray:
    """Weights of shape (features, dimensions), for vectors less their `mean`.

    A batch is its texts' vectors, block by block, and their authors. Each pass goes through the weights
    once, row by row, which is several times quicker on a CPU than a framework's embedding layer.
    """
    random = np.random.default_rng(seed)
    weights = random.standard_normal((len(mean), schedule.dimensions), np.float32) * np.float32(0.05)
    energy = np.zeros(len(mean), np.float32)
    for step, (vectors, authors) in zip(range(schedule.steps), batches, strict=False):
        columns = [block.tocsc() for block in vectors]
        edges = np.cumsum([0, *(block.shape[1] for block in columns)])
        parts = [slice(*edges[at : at + 2]) for at in range(len(columns))]
        embeddings = np.zeros((len(authors), schedule.dimensions), np.float32)
        for block, part in zip(columns, parts, strict=True):
            block.data *= (random.random(block.nnz, np.float32) >= schedule.dropout) / np.float32(1 - schedule.dropout)
            _forward(block.data, block.indices, block.indptr, mean[part], weights[part], embeddings)
        gradient = contrastive_loss(embeddings, authors, schedule.temperature)[1]
        rate = schedule.rate * min((step + 1) / 20, 1 - step / schedule.steps)
        memory = min(0.99, step / (step + 1))
        for block, part in zip(columns, parts, strict=True):
            state = mean[part], weights[part], energy[part]
            _update(block.data, block.indices, block.indptr, *state, gradient, rate, schedule.decay, memory)
    return weights


def contrastive_loss(embeddings: np.ndarray, authors: np.ndarray, temperature: float) -> tuple[float, np.ndarray]:
    """The supervised contrastive loss on cosines, and its gradient. Every author needs two texts."""
    lengths = np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-12
    units = embeddings / lengths
    logits = units @ units.T / temperature
    np.fill_diagonal(logits, -np.inf)
    chances = softmax(logits, axis=1)
    same = (authors[:, None] == authors).astype(embeddings.dtype)
    np.fill_diagonal(same, 0)
    same /= same.sum(axis=1, keepdims=True)
    loss = -(same[same > 0] * np.log(chances[same > 0] + 1e-30)).sum() / len(authors)
    errors = (chances - same) / (temperature * len(authors))
    pull = (errors + errors.T) @ units
    return float(loss), (pull - units * (pull * units).sum(axis=1, keepdims=True)) / lengths


@njit(cache=True, nogil=True, fastmath=True)
def _forward(
    values: np.ndarray, rows: np.ndarray, indptr: np.ndarray, mean: np.ndarray, weights: np.ndarray, out: np.ndarray
) -> None:
    centre = np.zeros(weights.shape[1], np.float32)
    for feature in range(len(weights)):
        weight = weights[feature]
        for axis in range(len(weight)):
            centre[axis] += mean[feature] * weight[axis]
        for entry in range(indptr[feature], indptr[feature + 1]):
            value = values[entry]
            if value != 0:
                target = out[rows[entry]]
                for axis in range(len(weight)):
                    target[axis] += value * weight[axis]
    out -= centre


@njit(cache=True, nogil=True, fastmath=True)
def _update(
    values: np.ndarray,
    rows: np.ndarray,
    indptr: np.ndarray,
    mean: np.ndarray,
    weights: np.ndarray,
    energy: np.ndarray,
    gradient: np.ndarray,
    rate: float,
    decay: float,
    memory: float,
) -> None:
    """RMSprop with one step size a feature, and decoupled weight decay."""
    total = gradient.sum(axis=0)
    slope = np.empty_like(total)
    shrink = np.float32(1 - rate * decay)
    for feature in range(len(weights)):
        for axis in range(len(slope)):
            slope[axis] = -mean[feature] * total[axis]
        for entry in range(indptr[feature], indptr[feature + 1]):
            value = values[entry]
            if value != 0:
                source = gradient[rows[entry]]
                for axis in range(len(slope)):
                    slope[axis] += value * source[axis]
        squares = np.float32(0)
        for axis in range(len(slope)):
            squares += slope[axis] * slope[axis]
        energy[feature] = memory * energy[feature] + (1 - memory) * squares / len(slope)
        stride = np.float32(rate / (np.sqrt(energy[feature]) + 1e-12))
        weight = weights[feature]
        for axis in range(len(slope)):
            weight[axis] = shrink * weight[axis] - stride * slope[axis]
