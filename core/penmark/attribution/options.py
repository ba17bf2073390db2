"""What a method that trains networks may be told. The others ignore it."""

from dataclasses import dataclass, field
from pathlib import Path

from penmark.attribution.methods import STEADY_EPOCHS
from penmark.jobs.context import Context


@dataclass(frozen=True)
class Training:
    """`glove` names pretrained vectors, `num` is the epochs at the first learning rate, `progress` is kept told."""

    seed: int = 0
    glove: str | None = None
    num: int = STEADY_EPOCHS
    progress: Context = field(default_factory=lambda: Context(Path()))
