"""Likelihood ratios in the words of the ENFSI Guideline for Evaluative Reporting (2015)."""

SCALE_NAME = "ENFSI scale"
# The largest ratio of each step.
STEPS = (
    (2, "no"),
    (10, "weak"),
    (100, "moderate"),
    (1_000, "moderately strong"),
    (10_000, "strong"),
    (1_000_000, "very strong"),
)


def strength(log10_lr: float) -> str:
    """The word that goes before "support". A ratio below 1 is read by its reciprocal."""
    return next((word for most, word in STEPS if 10 ** min(abs(log10_lr), 9) <= most * (1 + 1e-9)), "extremely strong")


def ratio_text(log10_lr: float) -> str:
    """Two significant figures, as "35" or "1/35"."""
    size = float(f"{10 ** abs(log10_lr):.2g}")
    return f"{'1/' if log10_lr < 0 and size > 1 else ''}{size:,.{1 if size % 1 else 0}f}"
