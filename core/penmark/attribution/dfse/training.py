"""Training one network: Adam, the paper's schedule, and batches of like length."""

import math
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from penmark.attribution.dfse.lexicon import Sequences
from penmark.attribution.dfse.networks import Network, WordNetwork
from penmark.attribution.dfse.shortcuts import RowAdam
from penmark.attribution.dfse.texts import Split
from penmark.hardware import low_precision

RATE = 0.001
_LABEL_SMOOTHING = 0.1
_READING_BATCH = 64
# Few texts are shown several times an epoch, or Adam would take too few steps at the paper's rate.
_EXAMPLES_WANTED = 2500
_MOST_SHOWINGS = 24
Inputs = np.ndarray | Sequences


@dataclass(frozen=True)
class Course:
    """A word network sees one random `window` of a text at a time. With `patience`, training may stop early."""

    epochs: int
    batch: int
    window: int = 0
    patience: int | None = None


def learning_rate(epoch: int, num: int) -> float:
    """The paper's equation 1. Epochs count from 0."""
    return RATE * math.exp(-0.1 * max(epoch - num + 1, 0))


def train(
    network: Network,
    inputs: Inputs,
    split: Split,
    course: Course,
    num: int,
    random: np.random.Generator,
    after_epoch: Callable[[int, float, float], None],
) -> np.ndarray:
    """Returns each epoch's loss on the taught texts and on those set aside, which `after_epoch` is also told."""
    adam = torch.optim.Adam([weights for weights in network.parameters() if weights.requires_grad], fused=True)
    row_adam = RowAdam(network.trained) if isinstance(network, WordNetwork) and not network.plain else None
    shown = np.tile(split.taught, min(math.ceil(_EXAMPLES_WANTED / len(split.taught)), _MOST_SHOWINGS))
    labels = torch.from_numpy(split.labels).to(network.output.weight.device)

    def loss_of(rows: np.ndarray, positions: np.ndarray) -> torch.Tensor:
        with low_precision(not network.plain):
            logits = network.output(network(_cut(inputs, rows, course.window, positions)))
        return functional.cross_entropy(logits.float(), labels[rows], label_smoothing=_LABEL_SMOOTHING)

    losses: list[tuple[float, float]] = []
    best_epoch, best_weights = 0, None
    for epoch in range(course.epochs):
        adam.param_groups[0]["lr"] = rate = learning_rate(epoch, num)
        network.train()
        total = 0.0
        batches = _batches(inputs, random.permutation(shown), course.batch, course.window)
        for rows in (batches[at] for at in random.permutation(len(batches))):
            adam.zero_grad()
            loss = loss_of(rows, random.random(len(rows)))
            loss.backward()
            adam.step()
            if row_adam and isinstance(network, WordNetwork):
                row_adam.step(*network.last_gradient(), rate)
            total += loss.item() * len(rows)
        network.eval()
        with torch.no_grad():
            batches = _batches(inputs, split.aside, _READING_BATCH, course.window)
            aside = sum(loss_of(rows, np.zeros(len(rows))).item() * len(rows) for rows in batches)
        losses.append((total / len(shown), aside / len(split.aside)))
        after_epoch(epoch + 1, *losses[-1])
        if course.patience and losses[-1][1] <= losses[best_epoch][1]:
            best_epoch, best_weights = epoch, deepcopy(network.state_dict())
        if course.patience and epoch - best_epoch >= course.patience:
            break
    if best_weights:
        network.load_state_dict(best_weights)
    return np.array(losses)


def read(network: Network, inputs: Inputs) -> np.ndarray:
    """The last hidden layer for each text in full, in float32, so that its neighbours in a batch do not matter."""
    count, longest = inputs.words.shape if isinstance(inputs, Sequences) else inputs.shape
    embeddings = np.empty((count, network.output.in_features), np.float32)
    with torch.no_grad():
        for rows in _batches(inputs, np.arange(count), _READING_BATCH, longest):
            embeddings[rows] = network.eval()(_cut(inputs, rows, longest, np.zeros(len(rows)))).cpu().numpy()
    return embeddings


def _batches(inputs: Inputs, rows: np.ndarray, size: int, window: int) -> list[np.ndarray]:
    if isinstance(inputs, Sequences):
        rows = rows[np.argsort(np.minimum(inputs.lengths[rows], window), kind="stable")]
    return np.array_split(rows, math.ceil(len(rows) / size))


def _cut(inputs: Inputs, rows: np.ndarray, window: int, positions: np.ndarray) -> Inputs:
    return inputs.windows(rows, window, positions) if isinstance(inputs, Sequences) else inputs[rows]
