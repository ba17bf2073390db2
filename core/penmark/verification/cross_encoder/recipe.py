"""How a cross-encoder is trained. The defaults are the paper's."""

from dataclasses import dataclass

from penmark.errors import PenmarkError

MOST_PAIRS = 1_000_000
_FEWEST_TRIALS = 40


@dataclass(frozen=True)
class Recipe:
    """`layers` keeps only the base's lowest layers. `frozen` of them, and then the embeddings, are not trained.

    `seed` deals the authors and draws the pairs; `repeat` varies only the new layer's start, the order and dropout.
    """

    base: str = "tohoku-nlp/bert-base-japanese"
    pairs: int = 36_000
    same_document: bool = True
    far_years: float = 10
    shares: tuple[int, ...] = (356, 22, 34)
    trials: int = 1_200
    layers: int | None = None
    frozen: int = 0
    epochs: int = 1
    learning_rate: float = 3e-6
    batch: int = 16
    seed: int = 0
    repeat: int = 0

    def check(self) -> None:
        limits = {
            "pairs": (6, MOST_PAIRS),
            "trials": (_FEWEST_TRIALS, MOST_PAIRS),
            "layers": (1, 1000),
            "frozen": (0, 1000),
            "epochs": (1, 1000),
            "learning_rate": (1e-9, 1),
            "batch": (1, 4096),
            "far_years": (0, 1000),
            "seed": (0, 2**31),
        }
        for name, (least, most) in limits.items():
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise PenmarkError(f"--{name.replace('_', '-')} must be from {least:,} to {most:,}, not {value}.")
        if min(self.shares) < 1:
            raise PenmarkError(f"Each of --shares must be at least 1, not {min(self.shares)}.")
