"""Style change detection on the development sets, and on unseen authors' texts with and without a splice."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from penmark import Document, Segmenter, __version__
from penmark.evidence.oci import author_count_oci
from penmark.intake.corpus import held_out_authors, read_corpus
from penmark.segmentation.methods import METHODS
from penmark.segmentation.mixtures import LabelledDocument, build_mixtures, read_labelled_corpus
from penmark.segmentation.results import Segmentation
from penmark.segmentation.splices import Splicer
from penmark.verification.genres import Authors, by_author, presidents

HOST_WORDS, SPLICE_WORDS, HOSTS = 1500, 300, 300
LONG_WORDS, LONG_HOSTS = 7500, 50
Figures = Iterator[tuple[str, dict[str, float]]]


def read(
    method: str, documents: Sequence[LabelledDocument], unit: str = "line", several: bool = False
) -> list[Segmentation]:
    segmenter = Segmenter(method, unit=unit, several_authors=several)
    lines = ([one.replace("\n", " ") for one in document.segments] for document in documents)
    return [segmenter.segment(Document("", "\n".join(segments))) for segments in lines]


def found_several(results: Sequence[Segmentation]) -> np.ndarray:
    return np.array([any(result.changes) for result in results])


def boundary_f1(results: Sequence[Segmentation], documents: Sequence[LabelledDocument]) -> float:
    truth = [change for document in documents for change in document.changes or ()]
    return f1_score(truth, [change for result in results for change in result.changes], average="macro")


def mixtures(method: str, folder: Path, most: int | None) -> Figures:
    sets = {"blogs-dev-mixed": read_labelled_corpus(folder, "blogs-dev-mixed")}
    if method == "default":
        sets["aozora-dev mixtures"] = build_mixtures(read_corpus(folder, "aozora-dev"), 800)
    for name, everything in sets.items():
        documents = everything[:most]
        results = read(method, documents)
        several = np.array([document.several_authors for document in documents])
        counts = np.array(
            [(document.authors, result.authors or 1) for document, result in zip(documents, results, strict=True)]
        )
        yield (
            name,
            {
                "documents": len(documents),
                "one or several": (found_several(results) == several).mean(),
                "OCI": author_count_oci(*counts[several].T),
                "boundary F1": boundary_f1(results, documents),
            },
        )


def pan(method: str, folder: Path, most: int | None) -> Figures:
    for name in [f"pan{year}-{level}" for year in (24, 25) for level in ("easy", "medium", "hard")] + ["pan22"]:
        documents = read_labelled_corpus(folder, f"{name}-dev")[:most]
        yield (
            name,
            {"documents": len(documents), "boundary F1": boundary_f1(read(method, documents, several=True), documents)},
        )
    documents = read_labelled_corpus(folder, "pan18-dev")[:most]
    right = found_several(read(method, documents, "sentence")) == [document.several_authors for document in documents]
    yield "pan18", {"documents": len(documents), "one or several": right.mean()}


def unseen_authors(folder: Path) -> Iterator[tuple[str, Authors]]:
    for genre, corpus in (("news", "ccat50"), ("novels", "novels")):
        records = read_corpus(folder, corpus)
        reserved = held_out_authors(records)
        yield genre, by_author([one for one in records if one["author"] in reserved])
    yield "messages", presidents()[::3]
    yield "aozora", by_author(read_corpus(folder, "aozora-dev"))


def placed(result: Segmentation, document: LabelledDocument) -> bool:
    """Both edges of the splice have a marked change within one segment."""
    marked = np.flatnonzero(result.changes)
    return len(marked) > 0 and all(np.abs(marked - edge).min() <= 1 for edge in np.flatnonzero(document.changes or ()))


def splices(method: str, folder: Path, most: int | None, long: bool = False) -> Figures:
    for genre, authors in unseen_authors(folder):
        if (genre == "aozora" and method != "default") or (genre == "news" and long):
            continue
        for unit in ("paragraph", "sentence"):
            splicer = Splicer(authors, unit, seed=0)
            sizes = (LONG_WORDS, 0.7 * LONG_WORDS) if long else (HOST_WORDS,)
            hosts = [splicer.host(*sizes) for _ in range(most or (LONG_HOSTS if long else HOSTS))]
            spliced = [splicer.spliced(source, run, [SPLICE_WORDS]) for source, run in hosts]
            results = read(method, spliced)
            figures = {
                "documents": len(hosts),
                "authors": len(authors),
                "false alarms": found_several(read(method, [splicer.unbroken(run) for _, run in hosts])).mean(),
                "caught": found_several(results).mean(),
                "caught and placed": float(np.mean(list(map(placed, results, spliced)))),
            }
            yield f"{'long ' * long}{genre} by {unit}", figures


BENCHMARKS: dict[str, Callable[[str, Path, int | None], Figures]] = {
    "mixtures": mixtures,
    "pan": pan,
    "splices": splices,
    "long": partial(splices, long=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--most", type=int, help="documents in each set")
    parser.add_argument("--out", type=Path, help="also write the figures as JSON, as the page reads them")
    args = parser.parse_args()
    figures = {}
    for key in args.only:
        for name, measures in BENCHMARKS[key](args.method, args.corpora, args.most):
            figures[name] = {title: round(float(value), 3) for title, value in measures.items()}
            print(f"{name:24}", "  ".join(f"{title} {value:g}" for title, value in figures[name].items()), flush=True)
    if args.out:
        command = f"python -m benchmarks.segmentation_accuracy CORPORA --method {args.method}"
        command += f" --only {' '.join(args.only)}" + (f" --most {args.most}" if args.most else "")
        args.out.write_text(
            json.dumps({"command": command, "version": __version__, "figures": figures}, indent=1), encoding="utf-8"
        )


if __name__ == "__main__":
    main()
