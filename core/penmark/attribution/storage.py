"""A trained attributor as one safetensors file: arrays, and JSON for the settings and the known texts."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from penmark.attribution.calibration import Calibration
from penmark.attribution.known import KnownSet, cut
from penmark.attribution.methods import METHODS
from penmark.attribution.model import Model
from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.language.tokens import tokenize

FORMAT = "penmark-attributor"
FORMAT_VERSION = 1
_KEPT_FIELDS = ("id", "text", "author", "date")


def save_model(path: Path, model: Model, settings: dict[str, Any]) -> None:
    known = model.known
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "settings": settings,
        "documents": [{key: getattr(document, key) for key in _KEPT_FIELDS} for document in known.documents],
        "notes": known.notes,
    }
    arrays = {
        "manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8),
        "sources": known.sources,
        "spans": np.array(known.spans),
        **{f"scorer/{name}": array for name, array in model.scorer.state().items()},
        **{f"calibration/{name}": array for name, array in model.calibration.to_arrays().items()},
    }
    try:
        _write_whole(path, save({name: np.array(array, order="C") for name, array in arrays.items()}))
    except OSError as error:
        raise PenmarkError(f"{path}: cannot save the model: {error.strerror}") from error


def load_model(path: Path) -> tuple[Model, dict[str, Any]]:
    try:
        arrays = load(path.read_bytes())
        manifest = json.loads(arrays["manifest"].tobytes())
        if manifest["format"] != FORMAT:
            raise KeyError(FORMAT)
    except OSError as error:
        raise PenmarkError(f"{path}: {error.strerror}") from error
    except (SafetensorError, KeyError, ValueError) as error:
        raise PenmarkError(f"{path}: not a Penmark attribution model, or a damaged one") from error
    settings = manifest["settings"]
    if manifest["version"] > FORMAT_VERSION or settings["method"] not in METHODS:
        raise PenmarkError(f"{path}: saved by a newer Penmark. Upgrade to open it.")

    def part(prefix: str) -> dict[str, np.ndarray]:
        return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}

    documents = tuple(Document(**fields) for fields in manifest["documents"])
    spans = tuple((start, end) for start, end in arrays["spans"].tolist())
    tokens = tokenize(cut(documents, arrays["sources"], spans))
    known = KnownSet(documents, arrays["sources"], spans, tokens, tuple(manifest["notes"]))
    scorer = METHODS[settings["method"]].build()
    scorer.fit(known, settings["style_only"], part("scorer/"))
    return Model(known, scorer, Calibration(**part("calibration/"))), settings


def _write_whole(path: Path, data: bytes) -> None:
    """A failed write leaves any earlier file as it was. The new one is readable by its owner alone."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "model")
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
