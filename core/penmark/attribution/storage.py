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
from penmark.attribution.methods import EXACT, METHODS
from penmark.attribution.model import Model
from penmark.attribution.options import Training
from penmark.errors import PenmarkError
from penmark.features.arrays import from_text, nested, part
from penmark.intake import Document
from penmark.language.tokens import tokenize

FORMAT = "penmark-attributor"
# Format 1 names no solver, and has the exact one.
FORMAT_VERSION = 2
_KEPT_FIELDS = ("id", "text", "author", "date")


def pack_model(model: Model, settings: dict[str, Any]) -> bytes:
    known = model.known
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "settings": settings | {"solver": model.solver},
        "documents": [{key: getattr(document, key) for key in _KEPT_FIELDS} for document in known.documents],
        "notes": known.notes,
    }
    arrays = {
        "manifest": from_text(json.dumps(manifest)),
        "sources": known.sources,
        "spans": np.array(known.spans),
        **nested("scorer", model.scorer.state()),
        **nested("calibration", model.calibration.to_arrays()),
    }
    return save({name: np.array(array, order="C") for name, array in arrays.items()})


def write_model(path: Path, data: bytes) -> None:
    try:
        _write_whole(path, data)
    except OSError as error:
        raise PenmarkError(f"{path}: cannot save the model: {error.strerror}") from error


def read_model(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PenmarkError(f"{path}: {error.strerror}") from error


def unpack_model(data: bytes, name: str) -> tuple[Model, dict[str, Any]]:
    try:
        arrays = load(data)
        manifest = json.loads(arrays["manifest"].tobytes())
        if manifest["format"] != FORMAT:
            raise KeyError(FORMAT)
    except (SafetensorError, KeyError, ValueError) as error:
        raise PenmarkError(f"{name}: not a Penmark attribution model, or a damaged one") from error
    settings = manifest["settings"]
    if manifest["version"] > FORMAT_VERSION or settings["method"] not in METHODS:
        raise PenmarkError(f"{name}: saved by a newer Penmark. Upgrade to open it.")

    documents = tuple(Document(**fields) for fields in manifest["documents"])
    spans = tuple((start, end) for start, end in arrays["spans"].tolist())
    tokens = tokenize(cut(documents, arrays["sources"], spans))
    known = KnownSet(documents, arrays["sources"], spans, tokens, tuple(manifest["notes"]))
    method = METHODS[settings["method"]]
    solver = method.solver_for(len(spans), len(known.authors), settings.get("solver", EXACT))
    scorer = method.build(solver)
    scorer.fit(known, settings["style_only"], Training(settings["seed"]), part("scorer", arrays))
    return Model(known, scorer, Calibration(**part("calibration", arrays)), solver), settings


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
