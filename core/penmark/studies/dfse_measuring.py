"""Tagging each text once, for all folds. Studies in one folder share the batches that they have in common."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from penmark.attribution.dfse.measures import NAMES, measure_set
from penmark.features.catalogue import TextSet, feature_names
from penmark.jobs.context import Arrays, Context, checkpoint_key

_BATCH = 50


def measure_all(context: Context, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """DFSE's named features, and the whole catalogue."""
    parts = []
    for first in range(0, len(texts), _BATCH):
        context.report(first / len(texts), f"Tagging and measuring: {first:,} of {len(texts):,} texts")
        batch = texts[first : first + _BATCH]
        key = checkpoint_key("dfse-features", batch, NAMES, feature_names())
        parts.append(context.checkpoint(key, partial(_measure_batch, batch)))
    return np.vstack([part["named"] for part in parts]), np.vstack([part["catalogue"] for part in parts])


def _measure_batch(texts: Sequence[str]) -> Arrays:
    batch = TextSet(texts)
    return {"named": measure_set(batch), "catalogue": batch.by_document()}
