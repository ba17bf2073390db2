"""Penmark: forensic authorship analysis."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from penmark.version import __version__

if TYPE_CHECKING:
    from penmark.attribution.attributor import Attributor
    from penmark.errors import PenmarkError
    from penmark.intake import Document, read_paths
    from penmark.segmentation.segmenter import Segmenter
    from penmark.verification.verifier import Verifier

__all__ = ["Attributor", "Document", "PenmarkError", "Segmenter", "Verifier", "__version__", "read_paths"]

_HOMES = {
    "Attributor": "attribution.attributor",
    "Document": "intake",
    "PenmarkError": "errors",
    "Segmenter": "segmentation.segmenter",
    "Verifier": "verification.verifier",
    "read_paths": "intake",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `penmark --help` does not wait for NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'penmark' has no attribute {name!r}")
    return resolve_name(f"penmark.{_HOMES[name]}:{name}")
