"""Rebuilding the shipped head: `penmark train bert-encoder`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from scipy.linalg import eigh

from penmark.evidence.logistic import fit_binary
from penmark.features.encoder import unit_rows
from penmark.jobs.context import Arrays, Context, batches, checkpoint_key
from penmark.verification.bert.base import BASE, LAYERS
from penmark.verification.bert.excerpts import Pool, draw_pool
from penmark.verification.bert.head import Head, likeness
from penmark.verification.bert.reader import WINDOW, load_reader
from penmark.verification.genres import GENRES, Authors, without_layout

COMPONENTS, DIMENSIONS = 1500, 384
# Added to the variance within an author, so that directions seen in few excerpts are not blown up.
_RIDGE = 3e-4
# A few hundred authors do not span every direction in which strangers differ, so the others keep some weight.
_UNSEEN_AUTHORS = 0.3
_EMPHASIS = 0.3
_COHORT_TEXTS = 2200
_SOFTMAX_PAIRS, _SOFTMAX_FOLDS = 2000, 3
_PARAGRAPH_WORDS = (130, 400)
_TEXTS_PER_CHECKPOINT = 200


def build(corpora: Path, out: Path) -> None:
    pool, profiles = read_pool(without_layout(GENRES["aozora"].read(corpora)))
    replace(fit_head(profiles, pool.owners), classifier=_fit_softmax(pool, profiles)).save(out)


def read_pool(authors: Authors) -> tuple[Pool, np.ndarray]:
    """Excerpts and their profiles. These are kept in the user's cache, since calibration needs them again."""
    pool = draw_pool(authors)
    context = Context(
        user_cache_path("penmark", appauthor=False), lambda event: print(event["message"], file=sys.stderr)
    )
    parts = context.map(
        lambda texts: checkpoint_key("bert", BASE, LAYERS, WINDOW, texts),
        _profiles,
        batches([excerpt.text for excerpt in pool.excerpts], _TEXTS_PER_CHECKPOINT),
        "BERT is reading the excerpts",
        workers=1,
    )
    return pool, np.vstack([part["profiles"] for part in parts])


def fit_head(profiles: np.ndarray, owners: np.ndarray) -> Head:
    """Regularised discriminant analysis on the principal components of standardised profiles."""
    rows = profiles.astype(np.float32)
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    spread += 0.1 * spread.mean()
    rows = unit_rows((rows - mean) / spread)
    variances, axes = (values[..., -min(COMPONENTS, len(rows) - 1) :] for values in np.linalg.eigh(rows @ rows.T))
    sizes = np.sqrt(np.maximum(variances, 1e-6))
    scores = (axes * sizes).astype(float)
    centres = np.empty_like(scores)
    for owner in np.unique(owners):
        centres[owners == owner] = scores[owners == owner].mean(axis=0)
    within, between = (part.T @ part / len(part) for part in (scores - centres, centres))
    ratios, directions = eigh(between + _UNSEEN_AUTHORS * within, within + _RIDGE * np.eye(len(within)))
    directions = directions[:, -DIMENSIONS:] * np.maximum(ratios[-DIMENSIONS:], 0) ** _EMPHASIS
    projection = rows.T @ (axes / sizes @ directions).astype(np.float32) / spread[:, None]
    cohort = scores[np.linspace(0, len(rows) - 1, min(_COHORT_TEXTS, len(rows)), dtype=int)] @ directions
    return Head(mean, projection, unit_rows(cohort).astype(np.float32), np.zeros(2))


def twin_embeddings(pool: Pool, profiles: np.ndarray, folds: int) -> np.ndarray:
    """Each excerpt, embedded by a head that was fitted without its author's fold."""
    embeddings = np.zeros((len(profiles), DIMENSIONS + 1), np.float32)
    for fold in range(folds):
        inside = pool.owners % folds == fold
        embeddings[inside] = fit_head(profiles[~inside], pool.owners[~inside]).embed(profiles[inside])
    return embeddings


def _fit_softmax(pool: Pool, profiles: np.ndarray) -> np.ndarray:
    """On paragraphs, with a third of the same-author pairs from one document, as in the paper."""
    embeddings = twin_embeddings(pool, profiles, _SOFTMAX_FOLDS)
    paragraphs = (pool.words >= _PARAGRAPH_WORDS[0]) & (pool.words <= _PARAGRAPH_WORDS[1])
    rows = np.vstack(
        [
            pool.pair_up(paragraphs & (pool.owners % _SOFTMAX_FOLDS == fold), _SOFTMAX_PAIRS, fold, same_work=1 / 3)
            for fold in range(_SOFTMAX_FOLDS)
        ]
    )
    terms = np.column_stack([np.ones(len(rows)), likeness(embeddings[rows])])
    same = pool.owners[rows[:, 0]] == pool.owners[rows[:, 1]]
    return fit_binary(terms, same * 1.0, np.ones(len(rows)), np.zeros(2), np.full(2, 0.01))


def _profiles(texts: Sequence[str]) -> Arrays:
    return {"profiles": np.array([load_reader().profile(text) for text in texts])}
