"""The catalogue's values for a sample of labelled documents. Studies in one folder share them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from penmark.errors import PenmarkError
from penmark.features.catalogue import Level, TextSet, feature_names
from penmark.intake.corpus import Record
from penmark.jobs.context import Arrays, Context, batches, checkpoint_key
from penmark.language.detect import detect_language
from penmark.segmentation.mixtures import LabelledDocument, labelled_document

DOCUMENT_NAMES = feature_names(Level.DOCUMENT)
SENTENCE_NAMES = feature_names(Level.SENTENCE)
_BATCH = 10
_PARTS = ("documents", "sentences", "sizes")


@dataclass(frozen=True)
class Measured:
    """`by_document` is (documents, features); `by_sentence` has a (sentences, features) table for each document."""

    documents: Sequence[LabelledDocument]
    by_document: np.ndarray
    by_sentence: Sequence[np.ndarray]


def draw_documents(records: Sequence[Record], most: int, seed: int) -> list[LabelledDocument]:
    drawn = records if len(records) <= most else random.Random(seed).sample(records, most)
    documents = [labelled_document(record) for record in drawn]
    check_english([document.text for document in documents])
    return documents


def check_english(texts: Sequence[str]) -> None:
    if (english := sum(detect_language(text) == "en" for text in texts)) < 0.9 * len(texts):
        raise PenmarkError(f"the features are for English, and only {english} of {len(texts)} texts are in it")


def measure(context: Context, documents: Sequence[LabelledDocument]) -> Measured:
    texts = [document.text for document in documents]
    key = checkpoint_key("features", texts, DOCUMENT_NAMES, SENTENCE_NAMES)
    message = f"Tagging and measuring, {_BATCH} documents a step"
    parts = context.map(key, _measure_batch, batches(texts, _BATCH), message, workers=1)
    by_document, by_sentence, sizes = (np.concatenate([part[name] for part in parts]) for name in _PARTS)
    if not sizes.all():
        raise PenmarkError(f"{documents[int(sizes.argmin())].id}: no text is left once addresses are taken out")
    return Measured(documents, by_document, np.split(by_sentence, sizes.cumsum()[:-1]))


def _measure_batch(texts: Sequence[str]) -> Arrays:
    batch = TextSet(texts)
    tables = batch.by_sentence()
    return dict(zip(_PARTS, (batch.by_document(), np.vstack(tables), np.array(list(map(len, tables)))), strict=True))
