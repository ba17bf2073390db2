"""The documents that the detector learns from."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from penmark.intake.corpus import read_corpus
from penmark.language.spans import sentence_spans
from penmark.segmentation.mixtures import LabelledDocument, build_mixtures, read_labelled_corpus
from penmark.segmentation.splices import Splicer
from penmark.segmentation.units import split
from penmark.verification.genres import GENRES, Authors

PAN_SETS = [*(f"pan{year}-{level}" for year in (24, 25) for level in ("easy", "medium", "hard")), "pan22"]
# How many documents to make from each half of a genre's authors.
MIXTURES = {"blogs": 2200, "reviews": 150, "aozora": 700}
SPLICES = {
    "news": 400,
    "novels": 800,
    "messages": 700,
    "fan-fiction": 300,
    "reviews": 100,
    "blogs": 250,
    "aozora": 600,
}
LONG_WORDS, LONG_SHARE = 6500, 0.1
Example = tuple[str, str, LabelledDocument]  # source, language, document


def published(corpora: Path) -> Iterator[Example]:
    for name in PAN_SETS:
        for document in read_labelled_corpus(corpora, f"{name}-train"):
            yield name, "en", _with_authors(document)
    for record in read_corpus(corpora, "pan18-train"):
        if record["truth"]["changes"]:
            spans = sentence_spans(text := record["text"])
            owners = np.searchsorted(record["truth"]["positions"], [(start + end) / 2 for start, end in spans])
            segments = tuple(text[start:end] for start, end in spans)
            yield (
                "pan18",
                "en",
                LabelledDocument(record["id"], segments, changes=tuple((np.diff(owners) > 0).astype(int))),
            )


def single_author_posts(corpora: Path) -> Iterator[Example]:
    """One person's answers, and the longer single comments inside PAN's documents."""
    for record in read_corpus(corpora, "pan18-train"):
        if not record["truth"]["changes"]:
            yield "pan18", "en", _alone(split(record["text"], "sentence"))
    for name in PAN_SETS:
        for document in read_labelled_corpus(corpora, f"{name}-train")[:1500]:
            runs = np.cumsum([0, *(document.changes or ())])
            longest = np.flatnonzero(runs == np.bincount(runs).argmax())
            if len(longest) >= (8 if name.startswith("pan25") else 4):
                yield name, "en", _alone(document.segments[longest[0] : longest[-1] + 1])


def made_up(authors: dict[str, Authors], seed: int) -> Iterator[Example]:
    """Mixtures whose subject changes at every line, and unbroken texts with passages spliced in."""
    chance = random.Random(seed)
    for name, count in MIXTURES.items():
        records = [{"author": one.author, "text": one.text} for own in authors[name] for one in own]
        for document in build_mixtures(records, count, seed):
            yield f"{name} mixtures", GENRES[name].language, document
    for name, count in SPLICES.items():
        units = ["sentence"] if name in ("blogs", "reviews") else ["sentence", "paragraph"]
        for unit in units:
            splicer, language = Splicer(authors[name], unit, seed), GENRES[name].language
            for _ in range(count // len(units)):
                words = LONG_WORDS if chance.random() < LONG_SHARE else 400 * 7 ** chance.random()
                lengths = [chance.triangular(100, 600, 300) for _ in range(chance.choice((1, 1, 1, 1, 2)))]
                # As long as the spliced text, or length alone would give a splice away.
                yield name, language, splicer.unbroken(splicer.host(words + sum(lengths))[1])
                nearest, at_edge = chance.random() < 0.6, chance.random() < 0.2
                yield name, language, splicer.spliced(*splicer.host(words), lengths, nearest, at_edge)


def _alone(segments: Sequence[str]) -> LabelledDocument:
    return LabelledDocument.by_authors("alone", segments, [0] * len(segments))


def _with_authors(document: LabelledDocument) -> LabelledDocument:
    """PAN's later sets give only a count, which still settles who wrote what if nobody returns, or two alternate."""
    runs = np.cumsum([0, *(document.changes or ())])
    if document.segment_authors is None and document.authors in (2, runs[-1] + 1):
        return replace(document, segment_authors=tuple((runs % document.authors).tolist()))
    return document
