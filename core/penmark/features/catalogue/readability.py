"""textstat's measures, kept off the network."""

from functools import cache
from importlib import import_module
from typing import Any

from penmark.features.catalogue.feature import Measure, ratio


@cache
def _textstat() -> Any:
    # textstat would download the CMU dictionary. Without one, it counts syllables by Pyphen's hyphenation.
    syllables: Any = import_module("textstat.backend.counts._count_syllables")
    syllables.get_cmudict = lambda language: None
    return import_module("textstat")


def textstat_score(name: str) -> Measure:
    return lambda text: getattr(_textstat(), name)(text.written)


def textstat_per_word(name: str) -> Measure:
    count = textstat_score(name)
    return lambda text: ratio(count(text), len(text.words))
