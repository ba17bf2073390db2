"""Cutting a text into sentences, pieces and excerpts. A span is a (start, end) pair of character offsets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex

from penmark.language.tokens import Tokens

Span = tuple[int, int]

_SENTENCE_END = regex.compile(
    r"""(?<!\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Messrs|Gen|Col|Capt|Rev|Sen|Rep|No|vs|e\.g|i\.e|[A-HJ-Z]))
        \.+["'”’»)\]]*[ ]+(?=\P{Ll})
      | [!?…]+["'”’»)\]]*[ ]+(?=\P{Ll})
      | [。．！？]++(?![」』）])
      | \n\s*""",
    regex.VERBOSE,
)


_UNSPACED = r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_IDLE_SPACE = re.compile(rf"\s(?:(?<={_UNSPACED}\s)\s*|(?<=^\s)\s*|\s*(?={_UNSPACED}|\Z)|(?<=\s\s)\s*)")
_SPACE = re.compile(r"[^\S ]")


@dataclass(frozen=True)
class Passage:
    """A sentence, and how strongly it speaks for (positive) or against."""

    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class Example:
    """A feature in its context. `source` says whose text it is from, where that is not plain."""

    before: str
    match: str
    after: str
    source: str = ""


def example_at(text: str, start: int, end: int, source: str = "", context: int = 40) -> Example:
    return Example(text[max(start - context, 0) : start], text[start:end], text[end : end + context], source)


def weigh_characters(length: int, spans: Iterable[Span], weights: Iterable[float]) -> np.ndarray:
    """Each span's weight, shared evenly among its characters."""
    by_character = np.zeros(length)
    for (start, end), weight in zip(spans, weights, strict=True):
        by_character[start:end] += weight / max(end - start, 1)
    return by_character


def adding_up_to(total: float, weights: np.ndarray) -> np.ndarray:
    """The weights, with what they leave of the total spread evenly."""
    return weights + (total - weights.sum()) / max(len(weights), 1)


def weigh_sentences(text: str, by_character: np.ndarray) -> tuple[Passage, ...]:
    return tuple(Passage(start, end, float(by_character[start:end].sum())) for start, end in sentence_spans(text))


def sentence_spans(text: str) -> list[Span]:
    """Spans that tile the text, a sentence each with the white space after it."""
    cuts = [0]
    for match in _SENTENCE_END.finditer(text):
        if text[cuts[-1] : match.start()].strip():
            cuts.append(match.end())
        elif len(cuts) > 1:
            cuts[-1] = match.end()
    if cuts[-1] < len(text):
        cuts.append(len(text))
    return list(pairwise(cuts))


def word_offsets(tokens: Tokens, index: int, words: Iterable[float]) -> list[int]:
    """Where in text `index` the given numbers of words have gone by; its length, past the last word."""
    first, last = tokens.offsets[index : index + 2]
    running = tokens.words_before[first + 1 : last + 1] - tokens.words_before[first]
    places = first + np.searchsorted(running, list(words), side="right")
    origin, end = tokens.char_offsets[index : index + 2]
    return [int((tokens.starts[place] if place < last else end) - origin) for place in places]


def piece_spans(tokens: Tokens, index: int, pieces: int) -> list[Span]:
    """Spans that tile text `index` with equal numbers of words."""
    length = int(tokens.char_offsets[index + 1] - tokens.char_offsets[index])
    if pieces == 1:
        return [(0, length)]
    cuts = word_offsets(tokens, index, tokens.word_counts[index] * np.arange(1, pieces) / pieces)
    return list(pairwise([0, *cuts, length]))


def excerpt_span(tokens: Tokens, index: int, words: float, position: float) -> Span:
    """A run of `words` words of text `index`, from its start (`position` 0) to its end (1)."""
    skipped = int(max(tokens.word_counts[index] - words, 0) * position)
    start, end = word_offsets(tokens, index, [skipped, skipped + words])
    return start, end


def run_on(text: str, left_out: Iterable[Span] = ()) -> tuple[str, np.ndarray]:
    """As `blank_out`, and as one line with single spaces, so that layout counts for nothing."""
    kept, origins = blank_out(text, left_out)
    flat, places = blank_out(kept, (match.span() for match in _IDLE_SPACE.finditer(kept)))
    return _SPACE.sub(" ", flat), origins[places]


def blank_out(text: str, spans: Iterable[Span]) -> tuple[str, np.ndarray]:
    """The text without the spans, and the offset in `text` of each character left."""
    kept = np.ones(len(text), bool)
    for start, end in spans:
        kept[start:end] = False
    chars = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    return chars[kept].tobytes().decode("utf-32-le"), np.flatnonzero(kept)
