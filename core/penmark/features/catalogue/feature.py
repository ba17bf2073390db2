"""What a feature is, and the few ways in which most of them count."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import regex

from penmark.features.catalogue.excerpt import Excerpt

Measure = Callable[[Excerpt], float]


class Family(StrEnum):
    LEXICAL = "lexical"
    CHARACTER = "character"
    SYNTACTIC = "syntactic"
    STRUCTURAL = "structural"
    CONTENT = "content"


class Level(StrEnum):
    DOCUMENT = "document"
    SENTENCE = "sentence"


DOCUMENT_ONLY = (Level.DOCUMENT,)


@dataclass(frozen=True)
class Feature:
    """`tagged` features read tags or lemmas, and so need spaCy."""

    name: str
    family: Family
    definition: str
    measure: Measure
    levels: tuple[Level, ...] = (Level.DOCUMENT, Level.SENTENCE)
    tagged: bool = False


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def matches_per_word(pattern: str) -> Measure:
    find = regex.compile(pattern).findall
    return lambda text: ratio(len(find(text.written)), len(text.words))


def share_of_characters(character_class: str) -> Measure:
    find = regex.compile(f"{character_class}+").findall
    return lambda text: ratio(sum(map(len, find(text.written))), len(text.written))


def share_of_words(test: Callable[[str], bool]) -> Measure:
    return lambda text: ratio(sum(map(test, text.words)), len(text.words))


def share_of_sentences(test: Callable[[Excerpt], bool]) -> Measure:
    return lambda text: ratio(sum(map(test, text.sentences)), len(text.sentences))


def lemmas_per_word(lemmas: Collection[str]) -> Measure:
    return lambda text: ratio(sum(lemma in lemmas for lemma in text.lemmas), len(text.words))


def share_of_commonest(counts: Counter[Any], top: int) -> float:
    return ratio(sum(sorted(counts.values())[-top:]), counts.total())
