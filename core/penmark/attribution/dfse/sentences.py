"""The semantic feature: two clusters of sentences, and how a text moves between them.

The transformer embeds a sample of the training sentences, which are clustered. Agglomerative clustering cannot
label a new sentence, so a linear model on mean word-piece vectors learns the labels, and gives them to all others.
"""

import hashlib
import heapq
import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from sklearn.cluster import AgglomerativeClustering
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from penmark.attribution.known import MAX_PIECES
from penmark.hardware import DEVICE, low_precision
from penmark.hub import fetch_model
from penmark.language.spans import sentence_spans

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
NAMES = ("sentences of the rarer kind of subject", "changes of subject between sentences")
SAMPLE = 1000
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MOST_PIECES = 128
_BATCH = 32
# A sentence is known by its word pieces.
Sentence = tuple[int, ...]


def fetch_sentence_model() -> Path:
    """The model's folder: the one that PENMARK_SENTENCE_MODEL names, else the hub's, downloaded once."""
    if folder := os.environ.get("PENMARK_SENTENCE_MODEL"):
        return Path(folder)
    return fetch_model(MODEL, _FILES)


def cluster_sample(texts: Sequence[str]) -> tuple[list[Sentence], np.ndarray]:
    """Some of the texts' sentences, and 1 for those in the smaller cluster."""
    # Taking the lowest hashes makes folds draw nearly the same sample, which is then embedded once.
    sample = heapq.nsmallest(SAMPLE, {one for text in texts for one in sentences_of(text)}, key=_digest)
    if len(sample) < 2:
        return sample, np.zeros(len(sample), int)
    labels = AgglomerativeClustering(2).fit_predict(embed(sample))
    return sample, labels ^ (labels.mean() > 0.5)


def learn_clusters(texts: Sequence[str]) -> np.ndarray:
    """A weight for each word piece. A sentence is in the smaller cluster if its mean weight is above 0."""
    sample, labels = cluster_sample(texts)
    table = _transformer().get_input_embeddings().weight.detach().cpu().numpy()
    if not labels.any():
        return np.zeros(len(table), np.float32)
    means = _averages(sample, len(table)) @ table
    spread = means.std(axis=0).mean() + 1e-9
    centre = means.mean(axis=0)
    line = LogisticRegression(C=0.03, max_iter=1000).fit((means - centre) / spread, labels)
    return ((table - centre) @ line.coef_[0] / spread + line.intercept_[0]).astype(np.float32)


def cluster_labels(sentences: Sequence[Sentence], weights: np.ndarray) -> np.ndarray:
    return np.array([weights[list(sentence)].mean() > 0 for sentence in sentences], bool)


def cluster_features(texts: Sequence[str], weights: np.ndarray) -> np.ndarray:
    """Shape (texts, `NAMES`)."""
    rows = []
    for text in texts:
        labels = cluster_labels(sentences_of(text), weights)
        rows.append(np.array([labels.sum(), np.diff(labels).sum()]) / max(len(labels), 1))
    return np.array(rows)


@lru_cache(maxsize=MAX_PIECES)
def sentences_of(text: str) -> list[Sentence]:
    text = text.encode("utf-8", "replace").decode()
    return [tuple(_tokenizer().encode(text[start:end]).ids) for start, end in sentence_spans(text)]


_embedded: dict[Sentence, np.ndarray] = {}


def embed(sentences: Sequence[Sentence]) -> np.ndarray:
    """The sentence transformer's vectors: the mean of its last layer, at length 1."""
    found = {sentence: vector for sentence in sentences if (vector := _embedded.get(sentence)) is not None}
    new = set(sentences) - found.keys()
    # Equal lengths need no padding, so a vector does not depend on what else is embedded.
    for length in set(map(len, new)):
        alike = sorted(sentence for sentence in new if len(sentence) == length)
        for first in range(0, len(alike), _BATCH):
            batch = alike[first : first + _BATCH]
            with torch.no_grad(), low_precision():
                states = _transformer()(torch.tensor(batch, device=DEVICE)).last_hidden_state
            found.update(zip(batch, normalize(states.float().mean(dim=1).cpu().numpy()), strict=True))
    _embedded.clear()
    _embedded.update(found)
    return np.array([found[sentence] for sentence in sentences])


def _averages(sentences: Sequence[Sentence], width: int) -> csr_array:
    lengths = np.array(list(map(len, sentences)))
    shares = np.repeat(1 / lengths, lengths)
    return csr_array((shares, np.concatenate(sentences), np.r_[0, lengths.cumsum()]), (len(sentences), width))


def _digest(sentence: Sentence) -> bytes:
    return hashlib.blake2s(repr(sentence).encode()).digest()


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(fetch_sentence_model() / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    return tokenizer


@cache
def _transformer() -> Any:
    from transformers import AutoModel
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    return AutoModel.from_pretrained(fetch_sentence_model(), use_safetensors=True).to(DEVICE).eval()
