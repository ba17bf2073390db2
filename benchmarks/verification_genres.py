"""The verifier on genres that it has never seen, at 500 words a side, with and without a reference.

For each genre the encoder and calibration are retrained without it, into a work folder, which takes some
minutes each and resumes. PAN's verification problems are never trained on, so they use the shipped models.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.verification_accuracy import log_lrs, report
from penmark import Document, Verifier
from penmark.evidence.likelihood import cllr
from penmark.features.encoder import encoder_path
from penmark.intake.corpus import group_by, held_out_authors, read_corpus
from penmark.language.spans import excerpt_span
from penmark.language.tokens import tokenize
from penmark.resources import MODELS
from penmark.verification.calibration_trials import new_genre_trials
from penmark.verification.encoder_training import build_encoder
from penmark.verification.genres import Authors, by_author, fan_fiction_authors
from penmark.verification.measures import Measures
from penmark.verification.shipped import calibration_path
from penmark.verification.training import calibrate, read_genres
from penmark.verification.trials import draw_trials, fixed_lengths

WORDS, TRIALS, REFERENCE_AUTHORS = 500, 1000, 20
CORPORA = {"news": "ccat50", "reviews": "imdb62", "novels": "novels"}
DRAWN_FROM = {"speech": "novels"}
Problem = tuple[list[tuple[list[str], str]], np.ndarray, Authors]


def retrained_without(genre: str, folder: Path, work: Path) -> Path:
    out = work / genre
    if not calibration_path("en", out).exists():
        out.mkdir(parents=True, exist_ok=True)
        everything, new_genres = _training_data(folder)
        kept = {name: authors for name, authors in everything.items() if genre != DRAWN_FROM.get(name, name)}
        if not encoder_path("en", out).exists():
            build_encoder("en", kept).save(encoder_path("en", out))
        calibrate("en", kept, {name: new_genres[name] for name in new_genres if name != genre}, out, ["default"])
    return out


@cache
def _training_data(folder: Path) -> tuple[dict[str, Authors], dict[str, Measures]]:
    genres = read_genres("en", folder)
    return genres, new_genre_trials("en", genres, folder)


def drawn(tested: Authors, reference: Authors) -> Problem:
    trials = draw_trials(tested, TRIALS, fixed_lengths(WORDS, WORDS))
    return [(list(pair.known), pair.questioned) for pair in trials.pairs], trials.same, reference


def opening(text: str) -> str:
    return text[slice(*excerpt_span(tokenize([text]), 0, WORDS, 0))]


def problems(folder: Path, work: Path) -> Iterator[tuple[str, Path, Problem]]:
    for genre, corpus in CORPORA.items():
        records = read_corpus(folder, corpus)
        reserved = held_out_authors(records)
        tested, others = (
            by_author([one for one in records if (one["author"] in reserved) == kept]) for kept in (True, False)
        )
        yield genre, retrained_without(genre, folder, work), drawn(tested, others)

    english = [one for one in read_corpus(folder, "fanfic-closed") if one["language"] == "en"]
    tested = fan_fiction_authors([one for one in english if one["problem"] == english[0]["problem"]])
    others = read_genres("en", folder)["fan-fiction"]
    yield "fan fiction", retrained_without("fan-fiction", folder, work), drawn(tested, others)

    for corpus in ("pan14-verification", "pan15-verification"):
        for genre, records in group_by(read_corpus(folder, corpus), "genre").items():
            # PAN names no authors. The last same-author problems stand in for a reference, and go untested.
            lent = [one for one in records if one["same"]][-REFERENCE_AUTHORS:]
            others = [
                [Document(one["id"], text, one["id"]) for text in (*one["known"], one["unknown"])] for one in lent
            ]
            rest = [one for one in records if one not in lent]
            pairs = [([opening("\n".join(one["known"]))], opening(one["unknown"])) for one in rest]
            yield f"{corpus[:5]}, {genre}", MODELS, (pairs, np.array([one["same"] for one in rest]), others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("work", type=Path, help="a folder for the retrained models")
    args = parser.parse_args()
    by_corpus: dict[str, list[np.ndarray]] = defaultdict(list)
    for name, models, (pairs, same, others) in problems(args.corpora, args.work):
        reference = [document for own in others[:REFERENCE_AUTHORS] for document in own]
        ratios = [log_lrs(Verifier(models=models, reference=texts), pairs) for texts in ([], reference)]
        report(name, ratios[0], same)
        report("  with a reference", ratios[1], same)
        by_corpus[name.split(",")[0]].append(np.nan_to_num([*ratios, same]))
    pooled = {name: np.hstack(parts) for name, parts in by_corpus.items()}
    for row, title in enumerate(("no reference", "with a reference")):
        costs = {name: round(cllr(table[row], table[2] > 0), 3) for name, table in pooled.items()}
        print(f"{title}: Cllr by corpus {costs}, worst {max(costs.values())}, mean {mean(costs.values()):.3f}")


if __name__ == "__main__":
    main()
