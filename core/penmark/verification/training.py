"""Rebuilding the shipped verifier: `penmark train encoder` and `bert-encoder`, then `penmark train verifier`."""

import hashlib
import sys
from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from penmark.features import topics
from penmark.features.encoder import ENCODED_LANGUAGES, StyleEncoder, encoder_path
from penmark.resources import MODELS
from penmark.verification.bert import head
from penmark.verification.calibration_trials import (
    english_parts,
    find_registers,
    japanese_parts,
    natural,
    new_genre_trials,
)
from penmark.verification.comparer import comparer_measures, compressed
from penmark.verification.encoder_training import build_encoder
from penmark.verification.familiarity import Familiarity
from penmark.verification.fusion import Fusion, fit_fusion
from penmark.verification.genres import GENRES, HOME_GENRES, Authors, without_layout
from penmark.verification.measures import Measures, concatenate, pair_length, select
from penmark.verification.methods import METHODS
from penmark.verification.shipped import calibration_path
from penmark.verification.time_gap import fit_gap, unusual_gap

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


def calibrate(
    language: str,
    genres: Mapping[str, Authors],
    new_genres: Mapping[str, Measures],
    out: Path,
    methods: Collection[str],
) -> None:
    """Fits each method on authors whom the encoder in `out` has not seen, and keeps held-out trials of each."""
    encoder, home = StyleEncoder.load(encoder_path(language, out)), HOME_GENRES[language]
    registers = find_registers(genres)
    parts = japanese_parts(genres[home]) if language == "ja" else english_parts(encoder, registers, genres)
    at_home = concatenate([natural(part.measures) for part in parts if part.genre == home])
    elsewhere = [*(part.measures for part in parts if part.genre != home), *new_genres.values()]
    familiarity = Familiarity.learn(encoder.genres.index(home), at_home, list(map(natural, elsewhere)))
    for number, (genre, _, measures) in enumerate(parts):
        measures |= familiarity.assess(measures)
        measures["authors"] = measures["authors"] + 1000 * number
        measures["genre"] = np.full(len(measures["same"]), encoder.genres.index(genre))

    arrays = {f"familiarity/{name}": array for name, array in asdict(familiarity).items()}
    arrays |= {} if registers is None else {"registers": registers}
    for key in (key for key in methods if METHODS[key].serves(language)):
        sets, extra = [part.measures for part in parts], new_genres
        if "subject" not in METHODS[key].weighs:
            sets, extra = list(map(natural, sets)), {name: natural(one) for name, one in extra.items()}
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


def _fit_and_validate(
    key: str, names: list[str], sets: list[Measures], new_genres: Mapping[str, Measures], home: str
) -> dict[str, np.ndarray]:
    def fit(without: int | None) -> Fusion:
        kept = [at for at in range(len(sets)) if at != without]
        at_home = concatenate([sets[at] for at in kept if names[at] == home])
        seen = [sets[at] for at in kept if names[at] != home]
        new = [trials for name, trials in new_genres.items() if without is None or name != names[without]]
        return fit_fusion(METHODS[key], new, seen, at_home)

    log_lrs = np.concatenate([fit(at).log_lrs(natural(trials)) for at, trials in enumerate(sets)])
    trials, fusion = natural(concatenate(sets)), fit(None)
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
