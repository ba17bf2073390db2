"""Training an attributor in another process."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from penmark.attribution.attributor import Attributor
from penmark.intake import Document
from penmark.jobs.context import Context
from penmark.jobs.folders import write_whole
from penmark.jobs.job import Job

MODEL = "model.safetensors"


def training_job(known: Sequence[Document], **settings: Any) -> Job:
    """`settings` are `Attributor`'s. When the job is done, its `outputs[MODEL]` is the saved model."""
    return Job(f"{__name__}:train", {"known": [asdict(document) for document in known], "settings": settings})


def train(context: Context, known: list[dict[str, Any]], settings: dict[str, Any]) -> None:
    attributor = Attributor(**settings).fit([Document(**fields) for fields in known], context)
    write_whole(context.folder / "outputs" / MODEL, attributor.to_bytes())
