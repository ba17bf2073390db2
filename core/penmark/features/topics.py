"""What a passage is about: the sum of its words' vectors, distilled from a sentence-transformer.

Looking words up is hundreds of times quicker than running the transformer, and needs no download.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from penmark.features.encoder import dequantised, quantised, unit_rows
from penmark.features.ngrams import Stream, Vocabulary, learn_ngrams
from penmark.features.products import times_dense
from penmark.language.tokens import WORD, Tokens, tokenize

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
FILE_NAME = "topics-en.safetensors"
WORDS, DIMENSIONS = 30_000, 112
# A word with this share of all tokens counts half (Arora and others 2017).
_COMMON = 5e-4


@dataclass(frozen=True)
class TopicVectors:
    vocabulary: Vocabulary
    vectors: np.ndarray

    def embed(self, tokens: Tokens) -> np.ndarray:
        counts = self.vocabulary.count(Stream(tokens.ids, tokens.offsets))
        counts.data = np.sqrt(counts.data)
        sums = np.zeros((counts.shape[0], self.vectors.shape[1]), np.float32)
        times_dense(counts, self.vectors, sums)
        return unit_rows(sums)

    def leading_axes(self, texts: list[str], count: int) -> np.ndarray:
        return np.linalg.svd(self.embed(tokenize(texts)), full_matrices=False)[2][:count]

    def without(self, axes: np.ndarray) -> "TopicVectors":
        return TopicVectors(self.vocabulary, self.vectors - self.vectors @ axes.T @ axes)


@cache
def load_topics(folder: Path) -> TopicVectors:
    arrays = load_file(folder / FILE_NAME)
    return TopicVectors(Vocabulary(1, arrays["keys"]), dequantised("vectors", arrays))


def distil_topics(texts: list[str], out: Path) -> None:
    """Embeds the most widespread words of `texts` one by one, and keeps their principal components."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokens, joined = tokenize(texts), "".join(texts)
    stream = Stream(tokens.ids, tokens.offsets)
    vocabulary, counts = learn_ngrams(stream, 1)
    first = np.unique(vocabulary.locate(stream), return_index=True)[1]
    kept = np.argsort(-np.bincount(counts.indices) * (tokens.kinds[first] == WORD), kind="stable")[:WORDS]
    words = [joined[tokens.starts[at] : tokens.ends[at]] for at in first[kept]]

    tokenizer, teacher = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()
    parts = []
    with torch.inference_mode():
        for start in range(0, len(words), 500):
            batch = tokenizer(
                words[start : start + 500], padding=True, truncation=True, max_length=6, return_tensors="pt"
            )
            parts.append((teacher(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1).numpy())
    vectors = unit_rows(np.vstack(parts))
    shares = counts.sum(axis=0)[kept] / len(tokens.ids)
    weights = _COMMON / (_COMMON + shares)
    vectors -= np.average(vectors, axis=0, weights=shares * weights)
    _, sizes, axes = np.linalg.svd(vectors * np.sqrt(shares * weights**2)[:, None], full_matrices=False)
    reduced = vectors @ axes[:DIMENSIONS].T / np.sqrt(sizes[:DIMENSIONS] / sizes[0]) * weights[:, None]
    save_file({"keys": vocabulary.keys[kept], **quantised("vectors", reduced)}, out / FILE_NAME)
