"""Mock cases made from the known texts, each scored by a model that has not seen it."""

from dataclasses import dataclass

import numpy as np

from penmark.attribution.known import MIN_WORDS, KnownSet
from penmark.attribution.scorer import Scorer, Scores
from penmark.language.spans import excerpt_span
from penmark.language.tokens import tokenize

MOST_PIECES = 1000
MOST_EXCERPTS = 400
EXCERPTS_PER_PIECE = 3
# For a large fit, the whole documents tried have this many pieces in all, and each.
MOST_DOCUMENT_PIECES, MOST_PIECES_EACH = 600, 20


@dataclass(frozen=True)
class Trials:
    """One row a trial. `insider` holds out its group; `outsider` holds out its whole author."""

    authors: np.ndarray
    groups: np.ndarray
    words: np.ndarray
    insider: Scores
    outsider: Scores


def run_trials(known: KnownSet, scorer: Scorer, seed: int) -> Trials:
    """Tries whole pieces, short excerpts, and whole documents of several pieces."""
    random = np.random.default_rng(seed)
    lengths = known.tokens.word_counts
    pieces = trial_pieces(known, scorer, MOST_PIECES, random)
    cropped = np.tile(pieces[lengths[pieces] > 1.5 * MIN_WORDS], EXCERPTS_PER_PIECE)[:MOST_EXCERPTS]
    wanted = np.exp(random.uniform(np.log(MIN_WORDS), np.log(lengths[cropped])))
    excerpts = tokenize(
        [
            known.texts[piece][slice(*excerpt_span(known.tokens, piece, words, random.random()))]
            for piece, words in zip(cropped, wanted, strict=True)
        ]
    )
    runs = _whole_documents(known, scorer, random)
    rows = np.concatenate([pieces, cropped, [run[0] for run in runs]]).astype(int)
    profiles = np.vstack(
        [
            scorer.known_profiles(pieces),
            scorer.profile(excerpts),
            *_mean_profiles(scorer, runs),
        ]
    )
    words = np.concatenate([lengths[pieces], excerpts.word_counts, [lengths[run].sum() for run in runs]])
    return Trials(
        known.labels[rows],
        known.groups[rows],
        np.maximum(words, 1),
        held_out_scores(scorer, profiles, rows, known.groups),
        held_out_scores(scorer, profiles, rows, known.labels),
    )


def _whole_documents(known: KnownSet, scorer: Scorer, random: np.random.Generator) -> list[np.ndarray]:
    """The pieces of each document that has several, as far as they are in one group."""
    testable = set(scorer.testable_.tolist())
    runs = rows_by_value(known.sources * len(known.sources) + known.groups)
    runs = [run for run in runs if len(run) > 1 and run[0] in testable]
    if not (scorer.large and runs):
        return runs
    order = spread_over_authors(known.labels[[run[0] for run in runs]], len(runs), random)
    runs = [runs[at][:MOST_PIECES_EACH] for at in order]
    return runs[: np.searchsorted(np.cumsum([len(run) for run in runs]), MOST_DOCUMENT_PIECES, "right")]


def _mean_profiles(scorer: Scorer, runs: list[np.ndarray]) -> list[np.ndarray]:
    if not runs:
        return []
    profiles = np.split(
        scorer.known_profiles(np.concatenate(runs)), np.cumsum([len(run) for run in runs[:-1]], dtype=int)
    )
    return [rows.mean(axis=0) for rows in profiles]


def held_out_scores(scorer: Scorer, profiles: np.ndarray, rows: np.ndarray, groups: np.ndarray) -> Scores:
    """Scores each profile without the known pieces in the group of its piece, `rows[i]`."""
    batches = rows_by_value(groups[rows])
    parts = [scorer.score(profiles[batch], np.flatnonzero(groups == groups[rows[batch[0]]])) for batch in batches]
    order = np.argsort(np.concatenate(batches))
    return Scores(*(np.concatenate(field)[order].astype(float) for field in zip(*parts, strict=True)))


def trial_pieces(known: KnownSet, scorer: Scorer, most: int, random: np.random.Generator) -> np.ndarray:
    return scorer.testable_[spread_over_authors(known.labels[scorer.testable_], most, random)]


def spread_over_authors(labels: np.ndarray, most: int, random: np.random.Generator) -> np.ndarray:
    """Up to `most` rows at random, taking the authors in turn."""
    turns = np.empty(len(labels))
    for rows in rows_by_value(labels):
        turns[rows] = random.permutation(len(rows)) + random.random()
    return np.argsort(turns)[:most]


def rows_by_value(values: np.ndarray) -> list[np.ndarray]:
    order = np.argsort(values, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(values[order])) + 1)
