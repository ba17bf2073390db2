"""Tagging each text once, for all folds. Studies in one folder share the batches that they have in common."""

from collections.abc import Sequence

import numpy as np

from penmark.attribution.dfse.measures import NAMES, measure_set
from penmark.features.catalogue import TextSet, feature_names
from penmark.jobs.context import Arrays, Context, batches, checkpoint_key

_BATCH = 50


def measure_all(context: Context, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """DFSE's named features, and the whole catalogue."""
    message = f"Tagging and measuring, {_BATCH} texts a step"
    parts = context.map(_key, _measure_batch, batches(texts, _BATCH), message, workers=1)
    return np.vstack([part["named"] for part in parts]), np.vstack([part["catalogue"] for part in parts])


def _key(texts: Sequence[str]) -> str:
    return checkpoint_key("dfse-features", texts, NAMES, feature_names())


def _measure_batch(texts: Sequence[str]) -> Arrays:
    batch = TextSet(texts)
    return {"named": measure_set(batch), "catalogue": batch.by_document()}
