"""What an analyst should look at before analysing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from penmark.cases.exhibit import KNOWN, QUESTIONED, UNUSED, Exhibit
from penmark.cases.state import State
from penmark.features.overlap import OverlapIndex
from penmark.language.detect import language_name
from penmark.language.tokens import MARK, Tokens, tokenize

KINDS = DUPLICATES, SHARED, LANGUAGES, THIN = "Duplicates", "Shared text", "Mixed languages", "Thin candidates"
THIN_WORDS = 1000
_QUOTED_CHARACTERS = 90
_CHARACTERS_PER_BATCH = 4_000_000


@dataclass(frozen=True)
class Flag:
    kind: str
    message: str
    documents: Sequence[int]


def flags(state: State) -> list[Flag]:
    used = [exhibit for exhibit in state.exhibits if exhibit.role != UNUSED]
    if not used:
        return []
    return [*_repeats(used, state.with_role(QUESTIONED)), *_languages(used), *_thin(state.with_role(KNOWN))]


def numbered(numbers: Sequence[int], most: int = 8) -> str:
    more = f" and {len(numbers) - most:,} more" if len(numbers) > most else ""
    return f"document{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:most]))}{more}"


def _batches(exhibits: Sequence[Exhibit]) -> Iterator[tuple[Sequence[Exhibit], Tokens]]:
    batch_of = np.cumsum([len(exhibit.document.text) for exhibit in exhibits]) // _CHARACTERS_PER_BATCH
    for places in np.split(np.arange(len(exhibits)), np.flatnonzero(np.diff(batch_of)) + 1):
        batch = exhibits[places[0] : places[-1] + 1]
        yield batch, tokenize([exhibit.document.text for exhibit in batch])


def _repeats(used: Sequence[Exhibit], questioned: Sequence[Exhibit]) -> Iterator[Flag]:
    """Duplicates and shared text, in one pass over the words."""
    index = OverlapIndex(tokenize([exhibit.document.text for exhibit in questioned])) if questioned else None
    same_words, sharers, samples = defaultdict(list), defaultdict(list), dict[int, str]()
    for batch, tokens in _batches(used):
        words = np.flatnonzero(tokens.kinds > MARK)
        ids, edges = tokens.ids[words], np.searchsorted(words, tokens.offsets).tolist()
        for exhibit, start, end in zip(batch, edges, edges[1:], strict=False):
            if end > start:
                same_words[ids[start:end].tobytes()].append(exhibit)
        for exhibit, overlap in zip(batch, index.search(tokens) if index else (), strict=False):
            for source in overlap.sources.tolist() if exhibit.role == KNOWN else ():
                sharers[source].append(exhibit.number)
                if source not in samples:
                    start, end = overlap.spans(np.array([source]))[0]
                    samples[source] = exhibit.document.text[start : min(end, start + _QUOTED_CHARACTERS)]
    for group in same_words.values():
        if len(group) > 1:
            numbers = [exhibit.number for exhibit in group]
            clash = ", under different authors" * (len({one.document.author for one in group} - {None}) > 1)
            yield Flag(DUPLICATES, f"The same words stand in {numbered(numbers)}{clash}.", numbers)
    for source, numbers in sorted(sharers.items()):
        own = questioned[source].number
        message = f"Questioned document {own} shares wording with known {numbered(numbers)}: “{samples[source]}…”"
        yield Flag(SHARED, message, [own, *numbers])


def _languages(used: Sequence[Exhibit]) -> Iterator[Flag]:
    words: Counter[str] = Counter()
    groups = defaultdict(list)
    for exhibit in used:
        groups[tuple(exhibit.languages)].append(exhibit.number)
        for language in exhibit.languages:
            words[language] += exhibit.words
    for main, _ in words.most_common(1):
        for languages, numbers in groups.items():
            if set(languages) - {main}:
                names = " and ".join(map(language_name, languages))
                message = f"Most of the case is in {language_name(main)}. In {names}: {numbered(numbers)}."
                yield Flag(LANGUAGES, message, numbers)


def _thin(known: Sequence[Exhibit]) -> Iterator[Flag]:
    by_author = defaultdict(list)
    for exhibit in known:
        by_author[exhibit.document.author or ""].append(exhibit)
    for author, own in sorted(by_author.items()):
        words, numbers = sum(exhibit.words for exhibit in own), [exhibit.number for exhibit in own]
        if not author:
            yield Flag(THIN, f"Known, but with no author, and so of no use: {numbered(numbers)}.", numbers)
        elif words < THIN_WORDS or len(own) == 1:
            texts = "one text" if len(own) == 1 else f"{len(own):,} texts"
            yield Flag(THIN, f"{author} has only {texts}, of {words:,} words.", numbers)
