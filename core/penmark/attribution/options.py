"""What a method is told besides the known texts. Only one that trains networks heeds `glove` and `num`."""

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
