"""Attribution among the 1,300 authors of `blogs-train`, with a tenth of the posts held out."""

import argparse
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np

from penmark import Attributor, Document
from penmark.attribution.methods import METHODS, SOLVERS
from penmark.evidence.metrics import expected_calibration_error
from penmark.intake.corpus import group_by, read_corpus

TEST, VALIDATION = 0, 1
OUTSIDER_TEXTS = 1000


def tenths(folder: Path, authors: int | None) -> list[list[Document]]:
    """The first authors' posts, each author's dealt at random into ten parts."""
    parts: list[list[Document]] = [[] for _ in range(10)]
    by_author = list(group_by(read_corpus(folder, "blogs-train"), "author").values())
    for number, records in enumerate(by_author[:authors]):
        for record, turn in zip(records, np.random.default_rng(number).permutation(len(records)), strict=True):
            parts[(turn + number) % 10].append(Document(record["id"], record["text"], record["author"]))
    return parts


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(
        f"{what}: {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s of CPU); "
        f"peak memory so far {peak:.2f} GB",
        flush=True,
    )


def report_accuracy(attributor: Attributor, questioned: Sequence[Document]) -> None:
    """A text with no answer counts as a miss, and is left out of the calibration error."""
    with timed(f"{len(questioned):,} texts at once"):
        results = attributor.predict(questioned, outsider_prior=0)
    answered = [(result, text.author) for result, text in zip(results, questioned, strict=True) if result.ranking]
    right = np.array([result.author == author for result, author in answered])
    listed = sum(author in {one.author for one in result.ranking[:10]} for result, author in answered)
    error = expected_calibration_error(np.array([result.ranking[0].probability for result, _ in answered]), right)
    print(
        f"top-1 {right.sum() / len(results):.4f}, top-10 {listed / len(results):.4f}, "
        f"calibration error {error:.4f}, answered {len(answered) / len(results):.4f}"
    )


def report_queries(attributor: Attributor, questioned: Sequence[Document]) -> None:
    answers, explanations = [], []
    for text in questioned:
        started = time.perf_counter()
        (result,) = attributor.predict(text)
        answers.append(time.perf_counter() - started)
        if result.ranking:
            attributor.explain(text, result.ranking[0].author)
            explanations.append(time.perf_counter() - started)
    print(f"one query: {median(answers):.3f} s; with its explanation {median(explanations):.3f} s")


def report_open_set(attributor: Attributor, questioned: Sequence[Document], folder: Path) -> None:
    """The outsiders are the other bloggers of `blogs-dev`."""
    records = read_corpus(folder, "blogs-dev")
    strangers = [Document(one["id"], one["text"]) for one in records[:: len(records) // OUTSIDER_TEXTS]]
    for name, texts in (
        ("candidates'", questioned[:: -(-len(questioned) // OUTSIDER_TEXTS)]),
        ("outsiders'", strangers),
    ):
        pairs = [
            (result, text) for result, text in zip(attributor.predict(texts), texts, strict=True) if result.ranking
        ]
        none = np.mean([result.author is None for result, _ in pairs])
        right = np.mean([result.author is not None and result.author == text.author for result, text in pairs])
        misled = np.mean(
            [result.ranking[0].probability >= 0.9 and result.author != text.author for result, text in pairs]
        )
        print(
            f"{name} texts, outsider allowed: right {right:.4f}, none of these {none:.4f}, wrong at 0.9+ {misled:.4f}"
        )


def report_peer(known: Sequence[Document], questioned: Sequence[Document]) -> None:
    from benchmarks.attribution_speed import usual_recipe

    with timed("scikit-learn, fit"):
        peer = usual_recipe().fit([text.text for text in known], [text.author for text in known])
    leaders = peer.classes_[np.argsort(-peer.decision_function([text.text for text in questioned]))[:, :10]]
    found = leaders == np.array([text.author for text in questioned])[:, None]
    print(f"scikit-learn: top-1 {found[:, 0].mean():.4f}, top-10 {found.any(axis=1).mean():.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--authors", type=int, help="only the first so many")
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--solver", choices=SOLVERS)
    parser.add_argument("--development", action="store_true", help="test on a second tenth, and leave the first unseen")
    parser.add_argument("--validate", action="store_true", help="also run the attributor's own validation")
    parser.add_argument("--peer", action="store_true", help="also fit TfidfVectorizer and LinearSVC, which is slow")
    args = parser.parse_args()
    parts, tested = tenths(args.corpora, args.authors), VALIDATION if args.development else TEST
    known, questioned = [text for part in parts[tested + 1 :] for text in part], parts[tested]

    # Compiles the loops, if this is their first use.
    Attributor(args.method, solver=args.solver or "large").fit(known[:: len(known) // 60]).predict(questioned[0])
    with timed(f"fit on {len(known):,} posts by {len({text.author for text in known}):,} authors"):
        attributor = Attributor(args.method, solver=args.solver).fit(known)
    report_queries(attributor, questioned[:: len(questioned) // 20])
    report_accuracy(attributor, questioned)
    report_open_set(attributor, questioned, args.corpora)
    if args.validate:
        with timed("validation"):
            print(attributor.validate(250, outsider_prior=0).statement)
    if args.peer:
        report_peer(known, questioned)


if __name__ == "__main__":
    main()
