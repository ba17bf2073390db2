"""Rebuilding the shipped verifier: `penmark train encoder` and `bert-encoder`, then `penmark train verifier`."""

import hashlib
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import save_file

from penmark.features import topics
from penmark.features.encoder import ENCODED_LANGUAGES, StyleEncoder, encoder_path
from penmark.resources import MODELS
from penmark.verification.bert import head
from penmark.verification.comparer import Pair, comparer_measures, compressed
from penmark.verification.encoder_training import DESIGNS, train_encoder
from penmark.verification.familiarity import Familiarity
from penmark.verification.fusion import LONGEST_WORDS, Fusion, fit_fusion
from penmark.verification.genres import GENRES, HOME_GENRES, Authors, aozora_kinds, without_layout
from penmark.verification.measures import Measures, concatenate, measure, pair_length, select
from penmark.verification.methods import METHODS
from penmark.verification.shipped import calibration_path, topics_for
from penmark.verification.sides import MIN_WORDS
from penmark.verification.time_gap import fit_gap, unusual_gap
from penmark.verification.trials import Trials, draw_trials, varied_lengths

HOME_FOLDS = 3
TRIALS_PER_HOME_FOLD = 4000
TRIALS_PER_GENRE = 1600
# A method with a comparer of its own has few terms to fit, and is slower: it takes this share of the trials.
COMPARER_SHARE = 0.2


class _Part(NamedTuple):
    """Trials that are validated by a calibration fitted without them: a whole genre, or a third of the home authors."""

    genre: str
    pairs: Sequence[Pair]
    measures: Measures


def build_encoders(corpora: Path, out: Path) -> None:
    for language in ENCODED_LANGUAGES:
        print(f"Training the {language} encoder", file=sys.stderr)
        build_encoder(language, read_genres(language, corpora)).save(encoder_path(language, out))


def build_verifiers(corpora: Path, out: Path) -> None:
    for language in ENCODED_LANGUAGES:
        print(f"Calibrating the {language} verifier", file=sys.stderr)
        genres = read_genres(language, corpora)
        calibrate(language, genres, new_genre_trials(language, genres, corpora), out, METHODS)


def read_genres(language: str, corpora: Path) -> dict[str, Authors]:
    return {name: without_layout(genre.read(corpora)) for name, genre in GENRES.items() if genre.language == language}


def build_encoder(language: str, genres: Mapping[str, Authors]) -> StyleEncoder:
    teaching = {name: own for name, authors in genres.items() if (own := GENRES[name].split(authors)[0])}
    others = {name: authors for name, authors in genres.items() if name not in teaching}
    return train_encoder(teaching, others, DESIGNS[language])


def new_genre_trials(language: str, genres: Mapping[str, Authors], corpora: Path) -> dict[str, Measures]:
    """How each genre looks to an encoder that has never seen it: one trained on a single other genre."""
    if language == "ja":
        others = {kind: authors for kind, authors in aozora_kinds(corpora).items() if len(authors) >= 10}
        seen = others.pop(max(others, key=lambda kind: len(others[kind])))
    else:
        others = {name: authors for name, authors in genres.items() if GENRES[name].calibration_step}
        seen = GENRES["blogs"].split(others.pop("blogs"))[0]
    encoder = train_encoder({"seen": seen}, {}, DESIGNS[language])
    return {
        name: _drawn_part(language, encoder, name, authors, TRIALS_PER_GENRE, 1).measures
        for name, authors in others.items()
    }


def calibrate(
    language: str,
    genres: Mapping[str, Authors],
    new_genres: Mapping[str, Measures],
    out: Path,
    methods: Collection[str],
) -> None:
    """Fits each method on authors whom the encoder in `out` has not seen, and keeps held-out trials of each."""
    encoder, home = StyleEncoder.load(encoder_path(language, out)), HOME_GENRES[language]
    parts = _japanese_parts(genres[home]) if language == "ja" else _english_parts(encoder, genres)
    at_home = concatenate([_natural(part.measures) for part in parts if part.genre == home])
    elsewhere = [*(part.measures for part in parts if part.genre != home), *new_genres.values()]
    familiarity = Familiarity.learn(encoder.genres.index(home), at_home, list(map(_natural, elsewhere)))
    for number, (genre, _, measures) in enumerate(parts):
        measures |= familiarity.assess(measures)
        measures["authors"] = measures["authors"] + 1000 * number
        measures["genre"] = np.full(len(measures["same"]), encoder.genres.index(genre))

    arrays = {f"familiarity/{name}": array for name, array in asdict(familiarity).items()}
    for key in (key for key in methods if METHODS[key].serves(language)):
        sets, extra = [part.measures for part in parts], new_genres
        if "subject" not in METHODS[key].weighs:
            sets, extra = list(map(_natural, sets)), {name: _natural(one) for name, one in extra.items()}
        if key == "bert":  # its scores come from twin heads, since the shipped one has seen every author
            sets, extra = [one | {"score": compressed(one["bert"])} for one in sets], {}
        elif comparer := METHODS[key].build(language, (), 0):
            shares = [part.pairs[: int(len(part.pairs) * COMPARER_SHARE)] for part in parts]
            sets = [
                select(one, np.arange(len(pairs))) | comparer_measures(comparer, pairs)
                for one, pairs in zip(sets, shares, strict=True)
            ]
            extra = {}
        fitted = _fit_and_validate(key, [part.genre for part in parts], sets, extra, home)
        arrays |= {f"{key}/{name}": array for name, array in fitted.items()}
    weights = [encoder_path(language, out), MODELS / (head.FILE_NAME if language == "ja" else topics.FILE_NAME)]
    digest = hashlib.sha256(b"".join([*map(Path.read_bytes, weights), *map(np.ndarray.tobytes, arrays.values())]))
    arrays["version"] = np.frombuffer(digest.digest()[:6], np.uint8)
    save_file({name: np.array(array, order="C") for name, array in arrays.items()}, calibration_path(language, out))


def _english_parts(encoder: StyleEncoder, genres: Mapping[str, Authors]) -> list[_Part]:
    home = HOME_GENRES["en"]
    unseen = {name: own for name, authors in genres.items() if (own := GENRES[name].split(authors)[1])}
    at_home = unseen.pop(home)
    return [_drawn_part("en", encoder, name, authors, TRIALS_PER_GENRE, 0) for name, authors in unseen.items()] + [
        _drawn_part("en", encoder, home, at_home[fold::HOME_FOLDS], TRIALS_PER_HOME_FOLD, fold)
        for fold in range(HOME_FOLDS)
    ]


def _japanese_parts(authors: Authors) -> list[_Part]:
    """Each third of the authors is measured by a twin encoder and a twin head, trained on the other two."""
    from penmark.verification.bert.training import read_pool, twin_embeddings

    home, (pool, profiles) = HOME_GENRES["ja"], read_pool(authors)
    embeddings, parts = twin_embeddings(pool, profiles, HOME_FOLDS), []
    for fold in range(HOME_FOLDS):
        twin = build_encoder("ja", {home: [own for at, own in enumerate(authors) if at % HOME_FOLDS != fold]})
        rows = pool.pair_up(pool.owners % HOME_FOLDS == fold, TRIALS_PER_HOME_FOLD, fold)
        trials = pool.trials(rows)
        measures = _measured("ja", twin, trials, False) | {"bert": head.likeness(embeddings[rows])}
        parts.append(_Part(home, trials.pairs, measures))
    return parts


def _drawn_part(language: str, encoder: StyleEncoder, name: str, authors: Authors, count: int, seed: int) -> _Part:
    """Where subjects can be measured, half as many trials again follow, in which they mislead."""
    neighbours = GENRES[name].neighbours if name in GENRES else None
    lengths = varied_lengths(MIN_WORDS, LONGEST_WORDS)
    trials = draw_trials(authors, count, lengths, seed, neighbours)
    sets = [_measured(language, encoder, trials, False)]
    if subjects := topics_for(language):
        misleading = draw_trials(authors, count // 2, lengths, seed, neighbours, against=subjects)
        sets.append(_measured(language, encoder, misleading, True))
    return _Part(name, trials.pairs, concatenate(sets))


def _fit_and_validate(
    key: str, names: list[str], sets: list[Measures], new_genres: Mapping[str, Measures], home: str
) -> dict[str, np.ndarray]:
    def fit(without: int | None) -> Fusion:
        kept = [at for at in range(len(sets)) if at != without]
        at_home = concatenate([sets[at] for at in kept if names[at] == home])
        seen = [sets[at] for at in kept if names[at] != home]
        new = [trials for name, trials in new_genres.items() if without is None or name != names[without]]
        return fit_fusion(METHODS[key], new, seen, at_home)

    log_lrs = np.concatenate([fit(at).log_lrs(_natural(trials)) for at, trials in enumerate(sets)])
    trials, fusion = _natural(concatenate(sets)), fit(None)
    dated = np.isfinite(trials["years"])
    known = select(trials, dated)
    usual = np.bincount(known["genre"], np.log1p(known["years"])) / np.maximum(np.bincount(known["genre"]), 1)
    excess = unusual_gap(known["years"], usual[known["genre"]])
    return {
        "cautious": fusion.cautious,
        "broad": fusion.broad,
        "sharp": fusion.sharp,
        "gap": fit_gap(log_lrs[dated], known["same"], known["years"], excess, known["genre"]),
        "trials/log_lrs": log_lrs.astype(np.float16),
        "trials/authors": trials["authors"].astype(np.int16),
        "trials/words": pair_length(trials["words"]).astype(np.float32),
        "trials/years": trials["years"].astype(np.float16),
        "trials/genres": trials["genre"].astype(np.int8),
    }


def _measured(language: str, encoder: StyleEncoder, trials: Trials, misleading: bool) -> Measures:
    labels = {"same": trials.same, "misleading": np.full(len(trials.pairs), misleading)}
    return (
        measure(encoder, topics_for(language), trials.pairs)
        | labels
        | {"authors": trials.authors, "years": trials.years}
    )


def _natural(measures: Measures) -> Measures:
    return select(measures, ~measures["misleading"])
