"""Penmark: forensic authorship analysis."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from penmark.attribution.attributor import Attributor
    from penmark.errors import PenmarkError
    from penmark.intake import Document, read_paths

__version__ = "0.1.0"
__all__ = ["Attributor", "Document", "PenmarkError", "read_paths"]

_HOMES = {
    "Attributor": "attribution.attributor",
    "Document": "intake",
    "PenmarkError": "errors",
    "read_paths": "intake",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `penmark --help` does not wait for NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'penmark' has no attribute {name!r}")
    return resolve_name(f"penmark.{_HOMES[name]}:{name}")
