"""Accuracy, calibration and outsider rates of attribution on the public corpora."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from penmark import Attributor, Document
from penmark.attribution.methods import METHODS, SOLVERS
from penmark.attribution.results import Attribution
from penmark.evidence.metrics import expected_calibration_error
from penmark.intake.corpus import Record, group_by, read_corpus

Maker = Callable[..., Attributor]
Figures = Iterator[tuple[str, float]]
OUTSIDER = "<UNK>"


def documents(records: Sequence[Record]) -> list[Document]:
    return [Document(record["id"], record["text"], record["author"]) for record in records]


def halves(records: Sequence[Record], key: str, first: str) -> tuple[list[Document], list[Document]]:
    return documents([r for r in records if r[key] == first]), documents([r for r in records if r[key] != first])


def hits(results: Sequence[Attribution], questioned: Sequence[Document]) -> np.ndarray:
    """A text with no answer counts as a miss."""
    return np.array([result.author == text.author for result, text in zip(results, questioned, strict=True)])


def confidence(results: Sequence[Attribution]) -> np.ndarray:
    return np.array([result.ranking[0].probability if result.ranking else 0.0 for result in results])


def pan_f1(results: Sequence[Attribution], questioned: Sequence[Document]) -> float:
    """Macro F1 over the candidates who wrote a questioned text, as PAN's evaluator takes it."""
    truth = [text.author for text in questioned]
    given = [result.author or OUTSIDER for result in results]
    labels = sorted({author for author in truth if author and author != OUTSIDER})
    return f1_score(truth, given, labels=labels, average="macro", zero_division=0)


def official_split(name: str, folder: Path, make: Maker) -> Figures:
    known, questioned = halves(read_corpus(folder, name), "split", "train")
    attributor = make().fit(known)
    results = attributor.predict(questioned, outsider_prior=0)
    yield "accuracy", hits(results, questioned).mean()
    yield "calibration error", expected_calibration_error(confidence(results), hits(results, questioned))
    results = attributor.predict(questioned)
    yield "accuracy, outsider allowed", hits(results, questioned).mean()
    yield "none of these, outsider allowed", float(np.mean([r.outcome == "none of these" for r in results]))


def outsiders(name: str, folder: Path, make: Maker) -> Figures:
    known, questioned = halves(read_corpus(folder, name), "split", "train")
    candidates = set(sorted({str(text.author) for text in known})[::2])
    attributor = make().fit([text for text in known if text.author in candidates])
    results = attributor.predict([text for text in questioned if text.author not in candidates])
    yield "given to a candidate at 0.9 or more", (confidence(results) >= 0.9).mean()
    yield "none of these", float(np.mean([result.outcome == "none of these" for result in results]))


def pooled(ten_only: bool, folder: Path, make: Maker) -> Figures:
    texts = documents([record for record in read_corpus(folder, "ccat50") if record["c10"] or not ten_only])
    accuracies = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(texts, [t.author for t in texts]):
        questioned = [texts[at] for at in test]
        attributor = make(keep_shared=True).fit([texts[at] for at in train])
        accuracies.append(hits(attributor.predict(questioned, outsider_prior=0), questioned).mean())
    yield "accuracy", float(np.mean(accuracies))


def fan_fiction(name: str, folder: Path, make: Maker) -> Figures:
    scores, confidences, correct = [], [], []
    for records in group_by(read_corpus(folder, name), "problem").values():
        known, questioned = halves(records, "role", "known")
        attributor = make().fit(known)
        results = attributor.predict(questioned, **({"outsider_prior": 0} if name.endswith("closed") else {}))
        scores.append(pan_f1(results, questioned))
        confidences.append(confidence(results))
        correct.append(hits(results, questioned))
    yield "mean macro F1", float(np.mean(scores))
    if name.endswith("closed"):
        yield (
            "calibration error",
            expected_calibration_error(np.concatenate(confidences), np.concatenate(correct)),
        )


BENCHMARKS = {
    "ccat50": partial(official_split, "ccat50"),
    "imdb62": partial(official_split, "imdb62"),
    "fanfic-closed": partial(fan_fiction, "fanfic-closed"),
    "fanfic-open": partial(fan_fiction, "fanfic-open"),
    "ccat50-outsiders": partial(outsiders, "ccat50"),
    "imdb62-outsiders": partial(outsiders, "imdb62"),
    "ccat50-pooled": partial(pooled, False),
    "ccat10-pooled": partial(pooled, True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--style-only", action="store_true")
    parser.add_argument("--solver", choices=SOLVERS)
    args = parser.parse_args()
    make = partial(Attributor, args.method, style_only=args.style_only, solver=args.solver)
    for name in args.only:
        for measure, value in BENCHMARKS[name](args.corpora, make):
            print(f"{name:18} {measure:38} {value:.4f}", flush=True)


if __name__ == "__main__":
    main()
