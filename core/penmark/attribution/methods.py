"""The attribution methods. One line here puts a method on the page, the command line and the API."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from penmark.attribution.scorer import Scorer


@dataclass(frozen=True)
class Method:
    title: str
    # Named, not imported, so that listing the methods stays quick.
    scorer: str
    # Training takes minutes, and what was learned cannot be taken back out in closed form.
    trains_networks: bool = False

    def build(self) -> "Scorer":
        return resolve_name(f"penmark.attribution.{self.scorer}")()


METHODS = {
    "default": Method("N-gram ridge (default)", "ridge:RidgeScorer"),
    "burrows-delta": Method("Burrows' Delta", "delta:BurrowsDelta"),
    "cosine-delta": Method("Cosine Delta", "delta:CosineDelta"),
    "dfse": Method("DFSE: three networks and a kernel ensemble", "dfse.scorer:DfseScorer", trains_networks=True),
}
OUTSIDER_PRIOR = 0.3
# The paper's `num`: epochs before DFSE's learning rate starts to fall.
STEADY_EPOCHS = 10
MOST_STEADY_EPOCHS = 100
