"""A stored cross-encoder, loaded, and the paper's own use of it."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.torch import load
from scipy.special import expit

from penmark.errors import PenmarkError
from penmark.verification.cross_encoder.network import CrossEncoder
from penmark.verification.cross_encoder.stored import WEIGHTS, TrainedModel, open_model


@lru_cache(maxsize=2)
def load_network(model: TrainedModel, cache: Path | None = None) -> CrossEncoder:
    weights = load(model.read(WEIGHTS))
    network = CrossEncoder(model.base_folder(), model.recipe.layers, model.recipe.frozen, cache)
    shapes = [{name: one.shape for name, one in own.items()} for own in (weights, network.trained_weights())]
    if network.base_sha256 != model.card["base_sha256"] or shapes[0] != shapes[1]:
        raise PenmarkError(f"The base model {model.recipe.base} has changed since {model.folder} was trained on it.")
    network.load_state_dict(weights, strict=False)
    return network


def same_author_probabilities(folder: Path, pairs: Iterable[tuple[str, str]], cache: Path | None = None) -> np.ndarray:
    """The softmax probability of "same author" as in the paper: in the order given, trimmed evenly to 512 tokens."""
    network = load_network(open_model(folder), cache)
    return expit(network.log_odds(network.tokens(*pair) for pair in pairs))
