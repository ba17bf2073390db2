"""The attribution methods. One line here puts a method on the page, the command line and the API."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from penmark.errors import PenmarkError

if TYPE_CHECKING:
    from penmark.attribution.scorer import Scorer

SOLVERS = EXACT, LARGE = "exact", "large"
# The exact solver's time is cubic in the number of pieces, and the large one's linear.
LARGE_FROM = 6000
# Among so few candidates the exact solver is the more accurate, and is kept for as long as it can be.
FEW_CANDIDATES = 100
MOST_EXACT_PIECES = 15_000


@dataclass(frozen=True)
class Method:
    title: str
    # Named, not imported, so that listing the methods stays quick.
    scorer: str
    # Training takes minutes, and what was learned cannot be taken back out in closed form.
    trains_networks: bool = False
    # Takes over from `scorer` for many known pieces.
    large_scorer: str | None = None

    def build(self, solver: str | None = None) -> "Scorer":
        return resolve_name(f"penmark.attribution.{self.large_scorer if solver == LARGE else self.scorer}")()

    def solver_for(self, pieces: int, candidates: int, asked: str | None) -> str | None:
        """None for a method that has one solver only."""
        if not self.large_scorer:
            return None
        if asked == EXACT and pieces > MOST_EXACT_PIECES:
            raise PenmarkError(f"The exact solver takes up to {MOST_EXACT_PIECES:,} pieces, not {pieces:,}.")
        most_exact = LARGE_FROM if candidates > FEW_CANDIDATES else MOST_EXACT_PIECES
        return asked or (LARGE if pieces > most_exact else EXACT)


METHODS = {
    "default": Method("N-gram ridge (default)", "ridge:RidgeScorer", large_scorer="large:LargeScorer"),
    "burrows-delta": Method("Burrows' Delta", "delta:BurrowsDelta"),
    "cosine-delta": Method("Cosine Delta", "delta:CosineDelta"),
    "dfse": Method("DFSE: three networks and a kernel ensemble", "dfse.scorer:DfseScorer", trains_networks=True),
}
OUTSIDER_PRIOR = 0.3
# The paper's `num`: epochs before DFSE's learning rate starts to fall.
STEADY_EPOCHS = 10
MOST_STEADY_EPOCHS = 100


def check_settings(method: str, solver: str | None, glove: str | None, num: int) -> None:
    if method not in METHODS:
        raise PenmarkError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
    if solver not in (None, *SOLVERS):
        raise PenmarkError(f"Unknown solver {solver!r}. Choose from {', '.join(SOLVERS)}.")
    if not METHODS[method].trains_networks and (glove or num != STEADY_EPOCHS):
        raise PenmarkError(f"glove and num are settings of DFSE, not of the method {method!r}.")
    if not 1 <= num <= MOST_STEADY_EPOCHS:
        raise PenmarkError(f"num must be 1 to {MOST_STEADY_EPOCHS}, not {num!r}.")
