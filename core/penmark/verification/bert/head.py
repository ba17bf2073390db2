"""Our own weights on BERT: a linear map from a text's profile to a space where one author's texts lie close."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit

from penmark.features.encoder import dequantised, quantised, unit_rows
from penmark.resources import MODELS

FILE_NAME = "bert-ja.safetensors"
_NEIGHBOURS = 100


@dataclass(frozen=True)
class Head:
    """`projection` has a row for each entry of a profile, and `cohort` holds unit embeddings of many authors' texts.

    `classifier` is the softmax layer's bias and weight.
    """

    mean: np.ndarray
    projection: np.ndarray
    cohort: np.ndarray
    classifier: np.ndarray

    def embed(self, profiles: np.ndarray) -> np.ndarray:
        """Unit vectors, and in a last column how near each lies to its neighbours in the cohort."""
        units = unit_rows((profiles - self.mean) @ self.projection)
        nearest = np.sort(units @ self.cohort.T, axis=1)[:, -_NEIGHBOURS:]
        return np.column_stack([units, nearest.mean(axis=1)])

    def terms(self, profile: np.ndarray, partner: np.ndarray) -> np.ndarray:
        """What each entry of a profile adds to its cosine with the embedding `partner`."""
        centred = profile - self.mean
        return centred * (self.projection @ partner[:-1]) / np.linalg.norm(centred @ self.projection)

    def softmax(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.classifier[0] + self.classifier[1] * scores)

    def save(self, folder: Path) -> None:
        arrays = {"mean": self.mean, "classifier": self.classifier, **quantised("projection", self.projection)}
        arrays |= quantised("cohort", self.cohort)
        save_file({name: np.ascontiguousarray(array) for name, array in arrays.items()}, folder / FILE_NAME)


def likeness(sides: np.ndarray) -> np.ndarray:
    """For embeddings of shape (pairs, 2, columns): the cosine, less what such texts share with strangers."""
    return sides[:, :, :-1].prod(axis=1).sum(axis=1, dtype=float) - sides[:, :, -1].mean(axis=1)


@cache
def load_head(folder: Path = MODELS) -> Head:
    arrays = load_file(folder / FILE_NAME)
    return Head(arrays["mean"], dequantised("projection", arrays), dequantised("cohort", arrays), arrays["classifier"])
