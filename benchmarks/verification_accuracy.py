"""The shipped verifier on the development pairs, and by length."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from penmark import Document, Verifier
from penmark.evidence.likelihood import cllr, cllr_min, misleading_rates
from penmark.intake.corpus import Record, read_corpus
from penmark.language.tokens import count_words
from penmark.resources import MODELS
from penmark.verification.genres import by_author
from penmark.verification.methods import METHODS
from penmark.verification.trials import draw_trials, fixed_lengths

LENGTHS = (25, 50, 100, 250, 500, 2000)
TRIALS = 1000
# BERT takes time in proportion to the text, so long Japanese trials are fewer.
JAPANESE_WORDS = 200_000
Texts = tuple[Sequence[str], str]


def log_lrs(verifier: Verifier, pairs: Iterable[Texts]) -> np.ndarray:
    """NaN for no answer. The texts are taken as given."""
    documents = (([Document("", text) for text in known], Document("", text)) for known, text in pairs)
    return np.array([result.log10_lr for result in verifier.verify_many(documents)], float)


def report(name: str, ratios: np.ndarray, same: np.ndarray) -> None:
    """Prints one line. No answer counts as a ratio of 1, which is half right."""
    answered, ratios = np.isfinite(ratios).mean(), np.nan_to_num(ratios)
    accuracy = np.where(ratios == 0, 0.5, (ratios > 0) == same).mean()
    for_one, for_two = misleading_rates(ratios, same, 100)
    print(
        f"{name:44} pairs {len(same):5}  answered {answered:.3f}  AUC {roc_auc_score(same, ratios):.3f}  "
        f"accuracy {accuracy:.3f}  Cllr {cllr(ratios, same):.3f}  Cllr_min {cllr_min(ratios, same):.3f}  "
        f"misleading past 100: {for_one:.4f} {for_two:.4f}",
        flush=True,
    )


def column(records: Sequence[Record], key: str) -> np.ndarray:
    return np.array([record[key] for record in records])


def development_pairs(verifier: Verifier, folder: Path, most: int | None) -> None:
    for name in ("blogs-dev-pairs", "aozora-dev-pairs"):
        records = read_corpus(folder, name)[:most]
        ratios, same = log_lrs(verifier, (([one["a"]], one["b"]) for one in records)), column(records, "same")
        report(name, ratios, same)
    for title, rows in (
        ("same orthography", column(records, "same_orthography")),
        ("without same-document pairs", column(records, "kind") != "same-document"),
    ):
        report(f"  {title}", ratios[rows], same[rows])
    dated = (
        (Document("", one["a"], date="1900"), Document("", one["b"], date=str(1900 + int(one["years_apart"]))))
        for one in records
    )
    ratios = np.array([one.log10_lr for one in verifier.verify_many(dated)], float)
    report("  the last, with the years apart", ratios[rows], same[rows])


def by_length(verifier: Verifier, folder: Path, most: int | None) -> None:
    """Each side joins half of an author's texts, so that long excerpts exist."""
    for name in ("blogs-dev", "aozora-dev"):
        authors = [own for own in by_author(read_corpus(folder, name)) if len(own) > 1]
        for words in LENGTHS:
            halves = [
                [Document("", "\n".join(one.text for one in own[half::2]), own[0].author) for half in (0, 1)]
                for own in authors
            ]
            pool = authors if words <= 250 else [own for own in halves if min(map(_length, own)) >= words]
            count = min(TRIALS, JAPANESE_WORDS // words) if name == "aozora-dev" else TRIALS
            trials = draw_trials(pool, most or count, fixed_lengths(words + 1, words + 1))
            ratios = log_lrs(verifier, ((pair.known, pair.questioned) for pair in trials.pairs))
            report(f"{name}, {words} words", ratios, trials.same)


def _length(document: Document) -> int:
    return count_words(document.text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--models", type=Path, default=MODELS)
    parser.add_argument("--most", type=int, help="pairs in each set")
    parser.add_argument("--by-length", action="store_true")
    args = parser.parse_args()
    (by_length if args.by_length else development_pairs)(
        Verifier(args.method, models=args.models), args.corpora, args.most
    )


if __name__ == "__main__":
    main()
