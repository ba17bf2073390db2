"""The pretrained model that the head was trained on."""

from pathlib import Path

from penmark.hub import fetch_model

BASE = "google-bert/bert-base-multilingual-cased"
# Higher layers add nothing on held-out training authors.
LAYERS = 5
HEADS = 12
UNITS = LAYERS * 3072


def fetch_base() -> Path:
    return fetch_model(BASE, ("tokenizer.json", "model.safetensors"))
