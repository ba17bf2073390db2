"""Rebuilding the shipped verifier: `penmark train encoder`, then `penmark train verifier`."""

import hashlib
import sys
from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from penmark.features.encoder import ENCODED_LANGUAGES, StyleEncoder, encoder_path
from penmark.verification.comparer import comparer_scores
from penmark.verification.encoder_training import DESIGNS, train_encoder
from penmark.verification.familiarity import Familiarity
from penmark.verification.fusion import LONGEST_WORDS, Fusion, fit_fusion
from penmark.verification.genres import GENRES, HOME_GENRES, Authors, aozora_kinds, without_layout
from penmark.verification.measures import Measures, concatenate, measure, pair_length, select
from penmark.verification.methods import METHODS
from penmark.verification.shipped import calibration_path
from penmark.verification.sides import MIN_WORDS
from penmark.verification.time_gap import fit_gap, unusual_gap
from penmark.verification.trials import Trials, draw_trials, varied_lengths

HOME_FOLDS = 3
TRIALS_PER_HOME_FOLD = 4000
TRIALS_PER_GENRE = 1600
# A method with a comparer of its own has few terms to fit, and is slower: it takes this share of the trials.
COMPARER_SHARE = 0.2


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
    return {name: _measured(encoder, _draw(name, authors, TRIALS_PER_GENRE, 1)) for name, authors in others.items()}


def calibrate(
    language: str,
    genres: Mapping[str, Authors],
    new_genres: Mapping[str, Measures],
    out: Path,
    methods: Collection[str],
) -> None:
    """Fits each method on authors whom the encoder in `out` has not seen, and keeps held-out trials of each."""
    encoder, home = StyleEncoder.load(encoder_path(language, out)), HOME_GENRES[language]
    unseen = {name: own for name, authors in genres.items() if (own := GENRES[name].split(authors)[1])}
    at_home = unseen.pop(home)
    # Each part is validated by a calibration fitted without it: a whole genre, or a third of the home authors.
    parts = [(name, _draw(name, authors, TRIALS_PER_GENRE, 0)) for name, authors in unseen.items()]
    parts += [(home, _draw(home, at_home[fold::HOME_FOLDS], TRIALS_PER_HOME_FOLD, fold)) for fold in range(HOME_FOLDS)]
    encoders = [encoder] * len(parts)
    if GENRES[home].cross_fitted:
        thirds = ([own for at, own in enumerate(at_home) if at % HOME_FOLDS != fold] for fold in range(HOME_FOLDS))
        encoders[-HOME_FOLDS:] = [build_encoder(language, {home: authors}) for authors in thirds]
    measured = [_measured(twin, trials) for twin, (_, trials) in zip(encoders, parts, strict=True)]
    elsewhere = [*measured[:-HOME_FOLDS], *new_genres.values()]
    familiarity = Familiarity.learn(encoder.genres.index(home), concatenate(measured[-HOME_FOLDS:]), elsewhere)
    for number, ((name, _), measures) in enumerate(zip(parts, measured, strict=True)):
        measures["trust"] = familiarity.trust(measures)
        measures["authors"] = measures["authors"] + 1000 * number
        measures["genre"] = np.full(len(measures["same"]), encoder.genres.index(name))

    arrays = {f"familiarity/{name}": array for name, array in asdict(familiarity).items()}
    for key in methods:
        sets, extra = measured, new_genres
        if comparer := METHODS[key].build(language, (), 0):
            counts = [int(len(trials.pairs) * COMPARER_SHARE) for _, trials in parts]
            scores = [
                comparer_scores(comparer, trials.pairs[:count])
                for (_, trials), count in zip(parts, counts, strict=True)
            ]
            sets = [
                select(one, np.arange(len(score))) | {"score": score}
                for one, score in zip(measured, scores, strict=True)
            ]
            extra = {}
        fitted = _fit_and_validate(key, [name for name, _ in parts], sets, extra, home)
        arrays |= {f"{key}/{name}": array for name, array in fitted.items()}
    digest = hashlib.sha256(
        encoder_path(language, out).read_bytes() + b"".join(map(np.ndarray.tobytes, arrays.values()))
    )
    arrays["version"] = np.frombuffer(digest.digest()[:6], np.uint8)
    save_file({name: np.array(array, order="C") for name, array in arrays.items()}, calibration_path(language, out))


def _fit_and_validate(
    key: str, names: list[str], sets: list[Measures], new_genres: Mapping[str, Measures], home: str
) -> dict[str, np.ndarray]:
    def fit(without: int | None) -> Fusion:
        kept = [at for at in range(len(sets)) if at != without]
        at_home = concatenate([sets[at] for at in kept if names[at] == home])
        others = [sets[at] for at in kept if names[at] != home]
        others += [trials for name, trials in new_genres.items() if without is None or name != names[without]]
        return fit_fusion(METHODS[key], [*others, at_home], at_home)

    log_lrs = np.concatenate([fit(at).log_lrs(trials) for at, trials in enumerate(sets)])
    trials, fusion = concatenate(sets), fit(None)
    dated = np.isfinite(trials["years"])
    known = select(trials, dated)
    usual = np.bincount(known["genre"], np.log1p(known["years"])) / np.maximum(np.bincount(known["genre"]), 1)
    excess = unusual_gap(known["years"], usual[known["genre"]])
    return {
        "cautious": fusion.cautious,
        "sharp": fusion.sharp,
        "gap": fit_gap(log_lrs[dated], known["same"], known["years"], excess, known["genre"]),
        "trials/log_lrs": log_lrs.astype(np.float16),
        "trials/authors": trials["authors"].astype(np.int16),
        "trials/words": pair_length(trials["words"]).astype(np.float32),
        "trials/years": trials["years"].astype(np.float16),
        "trials/genres": trials["genre"].astype(np.int8),
    }


def _draw(name: str, authors: Authors, count: int, seed: int) -> Trials:
    neighbours = GENRES[name].neighbours if name in GENRES else None
    return draw_trials(authors, count, varied_lengths(MIN_WORDS, LONGEST_WORDS), seed, neighbours)


def _measured(encoder: StyleEncoder, trials: Trials) -> Measures:
    return measure(encoder, trials.pairs) | {"same": trials.same, "authors": trials.authors, "years": trials.years}
