"""The measured trials on which the shipped verifier is calibrated, all by authors whom their encoder never saw."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from penmark.features import topics
from penmark.features.encoder import StyleEncoder
from penmark.features.topics import TopicVectors
from penmark.resources import MODELS
from penmark.verification.bert import head
from penmark.verification.comparer import Pair
from penmark.verification.encoder_training import DESIGNS, build_encoder, train_encoder
from penmark.verification.fusion import LONGEST_WORDS
from penmark.verification.genres import GENRES, HOME_GENRES, Authors, aozora_kinds
from penmark.verification.measures import Measures, concatenate, measure, select
from penmark.verification.shipped import subject_vectors
from penmark.verification.sides import MIN_WORDS
from penmark.verification.trials import Trials, draw_trials, varied_lengths

HOME_FOLDS = 3
TRIALS_PER_HOME_FOLD = 4000
TRIALS_PER_GENRE = 1600
REGISTER_AXES = 8


class Part(NamedTuple):
    """Trials that are validated by a calibration fitted without them: a whole genre, or a third of the home authors."""

    genre: str
    pairs: Sequence[Pair]
    measures: Measures


def new_genre_trials(language: str, genres: Mapping[str, Authors], corpora: Path) -> dict[str, Measures]:
    """How each genre looks to an encoder that has never seen it: one trained on a single other genre."""
    if language == "ja":
        others = {kind: authors for kind, authors in aozora_kinds(corpora).items() if len(authors) >= 10}
        seen = others.pop(max(others, key=lambda kind: len(others[kind])))
    else:
        others = {name: authors for name, authors in genres.items() if GENRES[name].calibration_step}
        seen = GENRES["blogs"].split(others.pop("blogs"))[0]
    encoder = train_encoder({"seen": seen}, {}, DESIGNS[language])
    subjects = subject_vectors(find_registers(genres))
    return {
        name: _drawn_part(encoder, subjects, name, authors, TRIALS_PER_GENRE, 1).measures
        for name, authors in others.items()
    }


def find_registers(genres: Mapping[str, Authors]) -> np.ndarray | None:
    """Blog posts are on every subject, so the leading axes of their topic vectors are those of register."""
    if "blogs" not in genres:
        return None
    texts = [document.text for own in GENRES["blogs"].split(genres["blogs"])[0] for document in own[:5]]
    return topics.load_topics(MODELS).leading_axes(texts, REGISTER_AXES)


def english_parts(encoder: StyleEncoder, registers: np.ndarray | None, genres: Mapping[str, Authors]) -> list[Part]:
    home, subjects = HOME_GENRES["en"], subject_vectors(registers)
    unseen = {name: own for name, authors in genres.items() if (own := GENRES[name].split(authors)[1])}
    at_home = unseen.pop(home)
    return [_drawn_part(encoder, subjects, name, authors, TRIALS_PER_GENRE, 0) for name, authors in unseen.items()] + [
        _drawn_part(encoder, subjects, home, at_home[fold::HOME_FOLDS], TRIALS_PER_HOME_FOLD, fold)
        for fold in range(HOME_FOLDS)
    ]


def japanese_parts(authors: Authors) -> list[Part]:
    """Each third of the authors is measured by a twin encoder and a twin head, trained on the other two."""
    from penmark.verification.bert.training import read_pool, twin_embeddings

    home, (pool, profiles) = HOME_GENRES["ja"], read_pool(authors)
    embeddings, parts = twin_embeddings(pool, profiles, HOME_FOLDS), []
    for fold in range(HOME_FOLDS):
        twin = build_encoder("ja", {home: [own for at, own in enumerate(authors) if at % HOME_FOLDS != fold]})
        rows = pool.pair_up(pool.owners % HOME_FOLDS == fold, TRIALS_PER_HOME_FOLD, fold)
        trials = pool.trials(rows)
        measures = _measured(twin, None, trials, False) | {"bert": head.likeness(embeddings[rows])}
        parts.append(Part(home, trials.pairs, measures))
    return parts


def _drawn_part(
    encoder: StyleEncoder, subjects: TopicVectors | None, name: str, authors: Authors, count: int, seed: int
) -> Part:
    """Where subjects can be measured, half as many trials again follow, in which they mislead."""
    neighbours = GENRES[name].neighbours if name in GENRES else None
    lengths = varied_lengths(MIN_WORDS, LONGEST_WORDS)
    trials = draw_trials(authors, count, lengths, seed, neighbours)
    sets = [_measured(encoder, subjects, trials, False)]
    if subjects:
        misleading = draw_trials(authors, count // 2, lengths, seed, neighbours, against=subjects)
        sets.append(_measured(encoder, subjects, misleading, True))
    return Part(name, trials.pairs, concatenate(sets))


def _measured(encoder: StyleEncoder, subjects: TopicVectors | None, trials: Trials, misleading: bool) -> Measures:
    labels = {"same": trials.same, "misleading": np.full(len(trials.pairs), misleading)}
    return measure(encoder, subjects, trials.pairs) | labels | {"authors": trials.authors, "years": trials.years}


def natural(measures: Measures) -> Measures:
    return select(measures, ~measures["misleading"])
