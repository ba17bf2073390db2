"""Flat dictionaries of arrays, in which a model's parts are stored under their names."""

from collections.abc import Mapping

import numpy as np

Arrays = dict[str, np.ndarray]


def nested(name: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    return {f"{name}/{key}": array for key, array in arrays.items()}


def part(name: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    """What `nested` put under this name."""
    return {key.removeprefix(f"{name}/"): array for key, array in arrays.items() if key.startswith(f"{name}/")}


def from_text(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-8", "replace"), np.uint8)


def to_text(array: np.ndarray) -> str:
    return array.tobytes().decode()
