"""How much does each of DFSE's three networks add, and how does it compare? After Lavanya and Sowmiya 2024."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold

from penmark.attribution.dfse.embedder import MOST_TEXTS
from penmark.attribution.dfse.texts import Texts
from penmark.attribution.known import listed
from penmark.attribution.options import Training
from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.jobs.context import Arrays, Context, Event, checkpoint_key
from penmark.studies.dfse_folds import COMBINATIONS, Fold, compare_fold, embed_fold, judge_fold
from penmark.studies.dfse_measuring import measure_all
from penmark.studies.dfse_report import Outcome, report
from penmark.studies.findings import Findings
from penmark.studies.measuring import check_english

FOLDS = 5


def run(context: Context, records: list[Record], num: int, seed: int) -> Findings:
    _check(records)
    texts = [record["text"] for record in records]
    authors, labels = np.unique([record["author"] for record in records], return_inverse=True)
    folds = list(pooled_folds(context.part(0, 0.25), texts, labels, seed))
    key = checkpoint_key("dfse", texts, labels, num, seed)
    training = context.part(0.25, 1)
    stages = enumerate(pairwise(np.linspace(0, 1, FOLDS + 1)), 1)
    settings = [Training(seed, num=num, progress=_of_fold(training.part(*stage), number)) for number, stage in stages]
    # One fold at a time in a process, since torch has one random generator for all its threads.
    results = training.map(key, _run_fold, list(zip(folds, settings, strict=True)), "Folds", workers=1)
    truths = [labels[fold.test] for fold in folds]
    return report(Outcome(results, truths, authors.tolist(), records[0].get("corpus")))


def pooled_folds(context: Context, texts: list[str], labels: np.ndarray, seed: int) -> Iterator[Fold]:
    """The paper's protocol: plain stratified folds of all texts."""
    named, catalogue = measure_all(context, texts)
    whole = Texts(texts, named)
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(texts, labels):
        yield Fold(whole, catalogue, labels, train, test)


def _run_fold(item: tuple[Fold, Training]) -> Arrays:
    fold, training = item
    embedded = dict(embed_fold(fold, replace(training, progress=training.progress.part(0, 0.7))))
    training.progress.report(0.7, "Ten kernels on each combination of the networks")
    judged = judge_fold(fold, embedded.pop("embeddings"), training.seed, COMBINATIONS)
    training.progress.report(0.9, "The catalogue and the default method")
    return {**embedded, **judged, **compare_fold(fold, judged, training.seed)}


def _of_fold(context: Context, number: int) -> Context:
    """Messages name the fold. Only the first fold draws live curves, which the others would write over."""
    if context.on_cluster:  # a worker has no way back but its result
        return Context(Path())

    def send(event: Event) -> None:
        if "message" in event:
            context.send(event | {"message": f"Fold {number} of {FOLDS}. {event['message']}"})
        elif number == 1:
            context.send(event)

    return replace(context, send=send)


def _check(records: list[Record]) -> None:
    if nameless := [record["id"] for record in records if not record["author"]]:
        raise PenmarkError(f"these texts have no author: {listed(nameless)}. Give a folder for each, or a table")
    counts = Counter(record["author"] for record in records)
    if len(counts) < 2:
        raise PenmarkError("this study needs texts by two authors or more")
    if few := sorted(author for author, count in counts.items() if count < FOLDS):
        raise PenmarkError(f"this study needs {FOLDS} texts by each author. Too few: {listed(few)}")
    if len(records) > MOST_TEXTS:
        raise PenmarkError(f"this study takes up to {MOST_TEXTS:,} texts, not {len(records):,}")
    check_english([record["text"] for record in records])
