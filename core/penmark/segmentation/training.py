"""Rebuilding the shipped detector: `penmark train detector`, after `penmark train encoder`."""

import gzip
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from penmark.features.encoder import StyleEncoder, load_encoder
from penmark.features.topics import distil_topics
from penmark.intake.corpus import read_corpus
from penmark.segmentation.detector import part_path
from penmark.segmentation.evidence import CATEGORICAL_COLUMNS, Window, stretch_pairs, window_row, windows
from penmark.segmentation.examples import PAN_SETS, SPLICES, Example, made_up, published, single_author_posts
from penmark.segmentation.representation import represent
from penmark.verification.encoder_training import build_encoder
from penmark.verification.genres import GENRES, without_layout

# Quiet boundaries of long documents are many and alike: a share of them is kept, and weighs for the rest.
QUIET_SHARE = 0.3
# A false alarm on ordinary, unbroken text is the costlier mistake.
UNBROKEN_WEIGHT = 4
PAN_SHARE = 0.08
TWIN_GENRES = ("novels", "news", "fan-fiction")
_SHARED: dict[str, Any] = {
    "objective": "binary",
    "verbose": -1,
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 63,
}
SETTINGS = {
    "boundaries": {
        "num_iterations": 1000,
        "learning_rate": 0.05,
        "num_leaves": 80,
        "min_data_in_leaf": 60,
        "feature_fraction": 0.17,
        "lambda_l2": 10,
    },
    "windows": {
        "num_iterations": 700,
        "learning_rate": 0.04,
        "num_leaves": 8,
        "min_data_in_leaf": 40,
        "feature_fraction": 0.3,
        "lambda_l2": 10,
    },
    "returns": {
        "num_iterations": 300,
        "learning_rate": 0.05,
        "num_leaves": 24,
        "min_data_in_leaf": 40,
        "feature_fraction": 0.4,
        "lambda_l2": 10,
    },
}


@dataclass(frozen=True)
class Studied:
    """One document's windows and the truth of its boundaries; its pairs of stretches, and which share an author."""

    source: str
    windows: list[Window]
    changes: np.ndarray
    pair_rows: np.ndarray | None
    pair_truth: np.ndarray | None


def build_detector(corpora: Path, out: Path) -> None:
    print("Distilling topic vectors", file=sys.stderr)
    build_topics(corpora, out)
    print("Measuring the training documents", file=sys.stderr)
    halves = list(map(list, study_halves(corpora, out)))
    print("Fitting", file=sys.stderr)
    fit_detector(halves, out)


def build_topics(corpora: Path, out: Path) -> None:
    texts = [
        one["text"]
        for name in ("pan24-medium-train", "pan24-easy-train", "pan18-train")
        for one in read_corpus(corpora, name)
    ]
    for name in ("blogs", "news", "novels", "messages"):
        texts += [document.text[:20_000] for own in GENRES[name].read(corpora)[:200] for document in own]
    distil_topics(texts, out)


def study_halves(corpora: Path, models: Path) -> list[Iterator[Studied]]:
    """Two sets of documents with no author in common, each measured by an encoder that has not seen its authors."""
    everyone = {name: GENRES[name].read(corpora) for name in SPLICES}
    authors = {name: GENRES[name].split(own)[1] for name, own in everyone.items()}
    # The shipped encoders leave too few authors of these genres unseen, so twins trained without them stand in.
    english = {name: without_layout(GENRES[name].read(corpora)) for name in ("blogs", "forums", "reviews")}
    encoders = dict.fromkeys(TWIN_GENRES, build_encoder("en", english))
    authors |= {name: everyone[name] for name in TWIN_GENRES}
    taught = without_layout([own for at, own in enumerate(everyone["aozora"]) if at % 3])
    authors["aozora"] = everyone["aozora"][::3]
    encoders |= {"en": load_encoder("en", models), "ja": build_encoder("ja", {"aozora": taught})}
    documents = [*published(corpora), *single_author_posts(corpora)]
    return [
        _study(
            chain(documents[half::2], made_up({name: own[half::2] for name, own in authors.items()}, half)),
            encoders,
            models,
        )
        for half in (0, 1)
    ]


def _study(examples: Iterable[Example], encoders: dict[str, StyleEncoder], models: Path) -> Iterator[Studied]:
    for source, language, document in examples:
        if len(document.segments) < 2:
            continue
        text, changes = (
            represent(document.segments, language, encoders.get(source, encoders[language]), models),
            np.array(document.changes, bool),
        )
        rows = truth = None
        if document.segment_authors and changes.sum() >= 2:
            cuts = np.r_[0, np.flatnonzero(changes) + 1, len(text)]
            pairs, rows = stretch_pairs(text, cuts)
            truth = np.equal(*np.array(document.segment_authors)[cuts[pairs.T]])
        yield Studied(source, windows(text), changes, rows, truth)


def fit_detector(halves: list[list[Studied]], out: Path) -> None:
    everything = [document for half in halves for document in half]
    _save("boundaries", fit_boundaries(everything), out)
    # The window model must see the boundary model as it is on strangers, so each half is read by the other's.
    tables = [window_table(half, fit_boundaries(other, quick=True)) for half, other in (halves, halves[::-1])]
    rows, truths, weights = map(np.concatenate, zip(*tables, strict=True))
    _save("windows", _fit("windows", lightgbm.Dataset(rows, truths, weight=weights)), out)
    paired = [(one.pair_rows, one.pair_truth) for one in everything if one.pair_rows is not None]
    rows, truths = map(np.concatenate, zip(*paired, strict=True))
    _save("returns", _fit("returns", lightgbm.Dataset(rows, truths)), out)


def fit_boundaries(documents: list[Studied], quick: bool = False) -> lightgbm.Booster:
    random, parts = np.random.default_rng(0), []
    for _, window, truth in _labelled_windows(documents):
        if truth.any():
            share = np.where((np.convolve(truth, np.ones(5))[2:-2] > 0) | (len(truth) < 25), 1, QUIET_SHARE)
            kept = random.random(len(truth)) < share
            parts.append((window.boundaries[kept], truth[kept], 1 / share[kept]))
    rows, truths, weights = map(np.concatenate, zip(*parts, strict=True))
    data = lightgbm.Dataset(rows, truths, weight=weights, categorical_feature=CATEGORICAL_COLUMNS)
    return _fit("boundaries", data, {"num_iterations": 350, "learning_rate": 0.08} if quick else {})


def window_table(documents: list[Studied], boundaries: lightgbm.Booster) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    random, rows, truths, weights = np.random.default_rng(0), [], [], []
    for source, window, truth in _labelled_windows(documents):
        # PAN's documents all have several authors, so only a share is used, lest their genre decide.
        if source in PAN_SETS and truth.any() and random.random() > PAN_SHARE:
            continue
        rows.append(window_row(window, np.asarray(boundaries.predict(window.boundaries, num_threads=1))))
        truths.append(truth.any())
        weights.append(UNBROKEN_WEIGHT if source in SPLICES and not truth.any() else 1)
    return np.array(rows), np.array(truths), np.array(weights)


def _labelled_windows(documents: list[Studied]) -> Iterator[tuple[str, Window, np.ndarray]]:
    for document in documents:
        for window in document.windows:
            yield document.source, window, document.changes[window.start : window.end - 1]


def _fit(part: str, data: lightgbm.Dataset, changes: dict[str, Any] | None = None) -> lightgbm.Booster:
    return lightgbm.train(_SHARED | SETTINGS[part] | (changes or {}), data)


def _save(part: str, booster: lightgbm.Booster, out: Path) -> None:
    part_path(part, out).write_bytes(gzip.compress(booster.model_to_string().encode(), mtime=0))
