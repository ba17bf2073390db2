"""The style change methods. One line here puts a method on the page, the command line and the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np


class Labeller(Protocol):
    def label(
        self, segments: Sequence[str], language: str, several_authors: bool
    ) -> "tuple[np.ndarray, np.ndarray, float]":
        """Each segment's author from 0, each boundary's chance of a change, and the chance of several authors."""


@dataclass(frozen=True)
class Method:
    title: str
    labeller: str

    def build(self) -> Labeller:
        return resolve_name(f"penmark.segmentation.{self.labeller}")()


METHODS = {
    "default": Method("Boosted detector (default)", "detector:Detector"),
    "forest-kmeans": Method("Random forest and k-means (Oloo and others)", "forest_kmeans:ForestKMeans"),
}
