"""Cutting a document into the segments between which the writer may change."""

from penmark.errors import PenmarkError

UNITS = ("paragraph", "sentence", "line")


def split(text: str, unit: str) -> list[str]:
    """Paragraphs and sentences are never empty. Lines are kept as they are, so that they match a truth file."""
    if unit not in UNITS:
        raise PenmarkError(f"Unknown unit {unit!r}. Choose from {', '.join(UNITS)}.")
    if unit == "line":
        return text.rstrip("\n").split("\n")
    if unit == "paragraph":
        return [line for line in text.split("\n") if line.strip()]
    from penmark.language.spans import sentence_spans

    return [text[start:end] for start, end in sentence_spans(text) if text[start:end].strip()]
