"""The answer to "did one person write both", as every method gives it."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from penmark.evidence.validation import Validation
from penmark.evidence.verbal import SCALE_NAME, ratio_text, strength

SAME = "one person wrote both"
DIFFERENT = "different people wrote them"


@dataclass(frozen=True)
class Provenance:
    """What is needed to get the same answer again. `models` identifies the shipped weights and calibration."""

    penmark: str
    method: str
    models: str | None
    reference_sha256: str | None
    kind: str | None
    seed: int


@dataclass(frozen=True)
class Verification:
    """`log10_lr` is None for no answer, which has a `reason`.

    Fields with two values give the known side, then the questioned. `shared` holds the character spans left
    out because both sides have them; the known side's texts are joined, a line apart, in sorted order.
    `softmax` is a BERT method's own probability of one author, which is not calibrated.
    """

    id: str
    log10_lr: float | None
    reason: str | None
    copied: bool
    language: str
    words: tuple[int, int]
    years_apart: float | None
    shared: tuple[tuple[tuple[int, int], ...], ...]
    known_sha256: tuple[str, ...]
    questioned_sha256: str
    model: Provenance
    interval: tuple[float, float] | None = None
    bounds: tuple[float, float] | None = None
    softmax: float | None = None
    notes: tuple[str, ...] = ()
    validation: Validation | None = field(default=None, repr=False, compare=False)

    @property
    def support(self) -> str:
        """The verbal step and its direction, such as "moderate support for one author"."""
        if self.log10_lr is None:
            return "no answer"
        if (word := strength(self.log10_lr)) == "no":
            return "no support either way"
        return f"{word} support for {'one author' if self.log10_lr > 0 else 'different authors'}"

    @property
    def statement(self) -> str:
        if self.log10_lr is None:
            return f"No answer. {self.reason}"
        if strength(self.log10_lr) == "no":
            return (
                f"The findings are about as probable if {SAME} as if {DIFFERENT} (a likelihood ratio of "
                f"{ratio_text(self.log10_lr)}): no support either way on the {SCALE_NAME}."
            )
        favoured, other = (SAME, DIFFERENT) if self.log10_lr > 0 else (DIFFERENT, SAME)
        return (
            f"The findings are about {ratio_text(abs(self.log10_lr))} times more probable if {favoured} than if "
            f"{other}: {self.support} on the {SCALE_NAME}."
        )

    @property
    def details(self) -> tuple[str, ...]:
        """The interval, the bounds and the validation, in sentences."""
        if not (self.interval and self.bounds and self.validation):
            return ()
        interval, bounds = (" to ".join(map(ratio_text, pair)) for pair in (self.interval, self.bounds))
        return (
            f"The ratio's 95% interval is {interval}. The validation can support ratios from {bounds}.",
            self.validation.summary.statement,
            *self._softmax_statement,
        )

    @property
    def _softmax_statement(self) -> tuple[str, ...]:
        if self.softmax is None:
            return ()
        side, confidence = (SAME, self.softmax) if self.softmax > 0.5 else (DIFFERENT, 1 - self.softmax)
        return (
            f"The network's own softmax confidence is {confidence:.0%} that {side}. It assumes even odds beforehand, "
            "is not calibrated, and is not the probability of authorship.",
        )

    def to_dict(self) -> dict[str, Any]:
        summary = self.validation.summary if self.validation else None
        return {entry.name: getattr(self, entry.name) for entry in fields(self)} | {
            "statement": self.statement,
            "support": self.support,
            "model": asdict(self.model),
            "validation": summary and vars(summary) | {"statement": summary.statement},
        }
