"""The time of one DFSE fold, and of its networks' training against the same networks run layer by layer."""

import argparse
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from penmark.attribution.dfse.embedder import COURSES, fit_embedder, prepare_embedder
from penmark.attribution.dfse.training import train
from penmark.attribution.options import Training
from penmark.jobs.context import Context
from penmark.jobs.folders import working_folder
from penmark.studies.authored import from_corpus
from penmark.studies.dfse import pooled_folds
from penmark.studies.dfse_folds import COMBINATIONS, Fold, judge_fold

Result = TypeVar("Result")
# The layer-by-layer networks are too slow to time over a whole training, and every epoch costs the same.
EPOCHS = 2


def timed(name: str, work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    print(f"{name:52} {seconds:7.1f} s of CPU", flush=True)
    return result, seconds


def whole_fold(fold: Fold) -> float:
    known = fold.texts.take(fold.train)
    embedder, selection = fit_embedder(known, fold.split(0), Training())
    embeddings = np.vstack([embedder.embed(known, selection.table), embedder.embed(fold.texts.take(fold.test))])
    answers = judge_fold(fold, embeddings, 0, {"DFSE": COMBINATIONS["DFSE"]})["answers/DFSE"]
    return float(np.mean(answers == fold.labels[fold.test]))


def against_plain(fold: Fold) -> None:
    """Both sides start from the same weights, and see the same batches."""
    known, split = fold.texts.take(fold.train), fold.split(0)
    embedder, selection = prepare_embedder(known, split, Training())
    totals = {"shortcuts": 0.0, "plain": 0.0}
    for name, inputs in embedder.inputs(known, selection.table).items():
        for way in totals:
            network = deepcopy(embedder.networks[name])
            if way == "plain":
                network.plain = True
                network.requires_grad_()
            course = replace(COURSES[name], epochs=EPOCHS)
            work = partial(train, network, inputs, split, course, EPOCHS, np.random.default_rng(0), lambda *_: None)
            totals[way] += timed(f"{name}, {way}, {EPOCHS} epochs", work)[1]
    print(f"The plain networks take {totals['plain'] / totals['shortcuts']:.1f} times as long.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--corpus", choices=["ccat10", "ccat50"], default="ccat10")
    parser.add_argument("--out", type=Path, help="a study's folder, whose tagging is then reused")
    parser.add_argument("--plain", action="store_true", help="also compare with the plain networks")
    args = parser.parse_args()
    records = from_corpus(args.corpora, args.corpus, {})
    labels = np.unique([record["author"] for record in records], return_inverse=True)[1]
    with working_folder(args.out) as folder:
        folds = pooled_folds(Context(folder), [record["text"] for record in records], labels, 0)
        fold, _ = timed("Tagging and measuring, once for all folds", partial(next, folds))
    accuracy, _ = timed("One fold: features, vectors, networks and ensemble", partial(whole_fold, fold))
    print(f"Its accuracy: {accuracy:.1%}")
    if args.plain:
        against_plain(fold)


if __name__ == "__main__":
    main()
