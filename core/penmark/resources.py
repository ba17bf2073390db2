"""Where app.py, pages/, assets/ and models/ are: inside an installed package, or at a checkout's root."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parents[1]
ASSETS = ROOT / "assets"
MODELS = ROOT / "models"
