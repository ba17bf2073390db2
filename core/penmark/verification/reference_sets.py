"""The reference texts of LambdaG and Impostors: what ships, how it is built, and who is left out of a trial."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np
import regex
from scipy.sparse import csr_array

from penmark.errors import PenmarkError
from penmark.features.ngrams import Stream, learn_ngrams
from penmark.intake import Document
from penmark.intake.corpus import Record, group_by, held_out_authors, read_corpus
from penmark.language.detect import language_name
from penmark.language.pos_masks import END, PosMasker
from penmark.resources import MODELS

BIGRAM_FEATURES = 50_000
_GENRES = {"en": "blog posts, news, film reviews and novels", "ja": "Aozora Bunko works, mostly from before 1950"}
# How many texts each corpus gives, and the fewest and most characters of each.
_SOURCES = {"en": {"blogs-train": 300, "ccat50": 100, "imdb62": 100, "novels": 40}, "ja": {"aozora-train": 300}}
_CHARACTERS = {"en": (2000, 5000), "ja": (2000, 2000)}
_BLANK = regex.compile(r"\s")
_SPACE_BEFORE_MARK = regex.compile(r" (?=[.,;:!?)])|(?<=\() ")


@cache
def shipped_reference(language: str) -> dict[str, np.ndarray]:
    if language not in _GENRES:
        raise PenmarkError(
            f"No reference texts ship for {language_name(language)}. Add texts by other people in that language."
        )
    with np.load(MODELS / f"references-{language}.npz") as arrays:
        return dict(arrays)


def describe_reference(language: str, reference: Sequence[Document], shipped_form: str) -> str:
    if reference:
        return f"Uses your reference population ({len(reference):,} {'text' if len(reference) == 1 else 'texts'})."
    return f"Uses Penmark's own reference: {shipped_form} of {_GENRES[language]}."


def by_others(reference: Sequence[Document], own_authors: frozenset[str]) -> np.ndarray:
    """True at each reference text that a trial by `own_authors` may use."""
    return np.array([document.author not in own_authors for document in reference], bool)


def character_stream(texts: Sequence[str]) -> Stream:
    """Every kind of white space reads as a space, so that line ends make no 2-grams of their own."""
    joined = _BLANK.sub(" ", "".join(texts))
    return Stream(np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32), np.cumsum([0, *map(len, texts)]))


def bigram_weights(counts: csr_array) -> np.ndarray:
    """Smoothed inverse document frequency for the commonest 2-grams, and 0 for the rest."""
    totals = counts.sum(axis=0)
    texts = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = (np.log((1 + counts.shape[0]) / (1 + texts)) + 1) * (totals > 0)
    if np.count_nonzero(totals) > BIGRAM_FEATURES:
        weights[np.argsort(-totals, kind="stable")[BIGRAM_FEATURES:]] = 0
    return weights


def build(corpora: Path, out: Path) -> None:
    for language, sources in _SOURCES.items():
        rng = np.random.default_rng(0)
        shortest, longest = _CHARACTERS[language]
        texts, background = [], []
        for name, count in sources.items():
            usable = _take_turns(_usable_records(corpora, name), shortest, rng)
            if name == "imdb62":  # it comes tokenised, which no writer's text does
                usable = [_SPACE_BEFORE_MARK.sub("", text) for text in usable]
            texts += [text[:longest] for text in usable[:count]]
            background += [text[:longest] for text in usable[: 6 * count]]
        arrays = _shuffled_sentences(texts, language, rng) | _bigram_vectors(texts, background)
        np.savez_compressed(out / f"references-{language}.npz", allow_pickle=False, **arrays)


def _usable_records(corpora: Path, name: str) -> list[Record]:
    records = read_corpus(corpora, name)
    tested = set() if name.endswith("-train") else held_out_authors(records)
    records = [record for record in records if record["author"] not in tested]
    calibrating = held_out_authors(records)  # every third of those who remain
    return [r for r in records if r["author"] not in calibrating and r.get("split", "train") == "train"]


def _take_turns(records: list[Record], shortest: int, rng: np.random.Generator) -> list[str]:
    """Texts in an order that gives every author one before any has two."""
    authors = list(group_by((r for r in records if len(r["text"]) >= shortest), "author").values())
    shuffled = [[authors[a][at] for at in rng.permutation(len(authors[a]))] for a in rng.permutation(len(authors))]
    return [record["text"] for record in chain.from_iterable(zip_longest(*shuffled)) if record]


def _shuffled_sentences(texts: list[str], language: str, rng: np.random.Generator) -> dict[str, np.ndarray]:
    # A text's last sentence was cut short.
    sentences = [
        sentence
        for masked in PosMasker(language).mask(texts)
        for sentence in np.split(masked.symbols, np.flatnonzero(masked.symbols == END) + 1)[:-2]
    ]
    shuffled = np.concatenate([sentences[at] for at in rng.permutation(len(sentences))])
    symbols, codes = np.unique(shuffled, return_inverse=True)
    return {"symbols": symbols, "sentences": codes.astype(np.uint16)}


def _bigram_vectors(texts: list[str], background: list[str]) -> dict[str, np.ndarray]:
    vocabulary, counts = learn_ngrams(character_stream(background), 2)
    weights = bigram_weights(counts)
    # Commonest first: the order of first use would spell out the texts.
    columns = np.lexsort((vocabulary.keys, weights))[np.count_nonzero(weights == 0) :]
    vectors = vocabulary.count(character_stream(texts))[:, columns].sorted_indices()
    return {
        "bigrams": vocabulary.keys[columns],
        "weights": weights[columns].astype(np.float16),
        "lengths": np.array([len(text) for text in texts]),
        "offsets": vectors.indptr,
        "columns": vectors.indices.astype(np.uint16),
        "counts": vectors.data.astype(np.uint16),
    }
