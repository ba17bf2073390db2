"""The folders in which trained cross-encoders are kept. Nothing here loads a heavy library."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from penmark.errors import PenmarkError
from penmark.hub import fetch_model
from penmark.verification.cross_encoder.recipe import Recipe

FOLDER_VARIABLE = "PENMARK_MODELS"
PREFIX = "bert:"
FORMAT = 1
CARD, WEIGHTS, TRIALS = "card.json", "weights.safetensors", "trials.safetensors"
_CARD_FIELDS = {
    "language": str,
    "description": str,
    "training_sha256": str,
    "recipe": dict,
    "base_files": list,
    "base_sha256": str,
    "parts": dict,
    "sha256": dict,
}


@dataclass(frozen=True)
class TrainedModel:
    """`version` is a hash of the card, which holds the hashes of everything else."""

    folder: Path
    version: str
    recipe: Recipe = field(compare=False)
    card: Mapping[str, Any] = field(compare=False, repr=False)

    @property
    def title(self) -> str:
        return f"Your BERT: {self.folder.name}"

    @property
    def language(self) -> str:
        return self.card["language"]

    @property
    def training_authors(self) -> frozenset[str]:
        return frozenset(self.card["parts"]["train"]["authors"])

    def base_folder(self) -> Path:
        """A base that was given as a folder is looked for there. A relative path starts at the model's folder."""
        if self.card["base_files"]:
            return fetch_model(self.recipe.base, self.card["base_files"])
        if not (folder := self.folder / self.recipe.base).is_dir():
            raise PenmarkError(f"{self.folder} was trained on the base model in {folder}, which is not there now.")
        return folder

    def read(self, name: str) -> bytes:
        with suppress(OSError):
            data = (self.folder / name).read_bytes()
            if hashlib.sha256(data).hexdigest() == self.card["sha256"].get(name):
                return data
        raise PenmarkError(f"{self.folder / name} is missing, or has changed since the model was trained.")


def models_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_data_path("penmark", appauthor=False) / "models")


def trained_models() -> dict[str, TrainedModel]:
    """The user's models by method name. One that is unfinished or cannot be read is left out."""
    models = {}
    for card in sorted(models_folder().glob(f"*/{CARD}")):
        with suppress(PenmarkError):
            models[PREFIX + card.parent.name] = open_model(card.parent)
    return models


def find_trained(method: str) -> TrainedModel | None:
    """The model that `bert:NAME` or `bert:PATH` names, if there is such a folder. A damaged one is an error."""
    name = method.removeprefix(PREFIX)
    if not method.startswith(PREFIX) or not name:
        return None
    for folder in (models_folder() / name, Path(name)):
        with suppress(OSError, RuntimeError):  # a name that no folder can have, or an unknown ~user
            if folder.expanduser().is_dir():
                return open_model(folder.expanduser())
    return None


def run_name(name: str, split: int, repeat: int) -> str:
    return f"{name}-split{split + 1}-repeat{repeat + 1}"


def open_model(folder: Path) -> TrainedModel:
    path = folder / CARD
    try:
        data = path.read_bytes()
        card = json.loads(data)
        if card["format"] != FORMAT:
            raise PenmarkError(f"{path} has format {card['format']!r}, and this Penmark reads {FORMAT}. Upgrade it.")
        recipe = Recipe(**card["recipe"] | {"shares": tuple(card["recipe"]["shares"])})
        recipe.check()
        if not isinstance(recipe.base, str) or not all(isinstance(card[key], own) for key, own in _CARD_FIELDS.items()):
            raise TypeError
    except PenmarkError:
        raise
    except OSError as error:
        raise PenmarkError(f"{folder} holds no finished model. {CARD}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise PenmarkError(f"{path} is damaged.") from error
    return TrainedModel(folder.resolve(), hashlib.sha256(data).hexdigest()[:12], recipe, card)
