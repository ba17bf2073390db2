"""Why a text scored as it did for one candidate: SHAP values, put into words and onto the text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from penmark.attribution.known import KnownSet
from penmark.attribution.questioned import Questioned
from penmark.attribution.scorer import NO_PIECES, Scorer, Shares
from penmark.features.space import spread_over_characters
from penmark.features.streams import FAMILIES, Streams, View
from penmark.language.spans import Example, Passage, blank_out, example_at, weigh_sentences
from penmark.language.tokens import tokenize

EXAMPLES = 2
_PIECES_PER_SEARCH = 60
_NAMED = "Named stylistic features"


@dataclass(frozen=True)
class Influence:
    """One feature. A positive `value` speaks for the candidate; `above_usual` compares with all known texts.

    `uses` is None for a measure of the whole text, such as sentence length.
    """

    feature: str
    value: float
    uses: int | None
    above_usual: bool
    examples: tuple[Example, ...]
    known_examples: tuple[Example, ...]

    @property
    def amount(self) -> str:
        if self.uses is None:
            return "above usual" if self.above_usual else "below usual"
        if not self.uses:
            return "absent"
        return f"used {self.uses}×" if self.above_usual else f"only {self.uses}×"


@dataclass(frozen=True)
class Explanation:
    """`base + values.sum()` is `score`, as are `base + remainder` plus the `influences`.

    `values` has the SHAP value of every feature, and `families` their sums by kind. The weights of the
    `passages` leave out `absent`, the part due to features that the text lacks or that stand at no one place.
    `networks` has each network's share, if the method has several.
    """

    id: str
    author: str
    score: float
    base: float
    influences: tuple[Influence, ...]
    remainder: float
    families: dict[str, float]
    passages: tuple[Passage, ...]
    absent: float
    values: np.ndarray = field(repr=False, compare=False)
    networks: dict[str, float] = field(default_factory=dict)


def explain(text: Questioned, author: int, scorer: Scorer, known: KnownSet, top: int) -> Explanation:
    tokens = tokenize(text.pieces)
    shares = scorer.shares(tokens, author, text.twins)
    streams = Streams(tokens, scorer.kept_words_)
    full = text.document.text
    origins = blank_out(full, text.shared)[1]
    bounds = np.cumsum([0, *(len(vocabulary) for _, vocabulary in scorer.vocabularies)])

    families: dict[str, float] = defaultdict(float)
    by_character = np.zeros(len(full))
    located = []
    for (view, vocabulary), first in zip(scorer.vocabularies, bounds, strict=False):
        values = shares.values[first : first + len(vocabulary)]
        families[FAMILIES[view]] += float(values.sum())
        by_character[origins] += spread_over_characters(streams, view, vocabulary, values)
        located.append(vocabulary.locate(streams[view]))

    features = _strongest(shares.values, bounds, [view for view, _ in scorer.vocabularies], top)
    in_known = _find_in_known(features, author, text.twins, scorer, known, shares)
    merged: dict[str, Influence] = {}
    for block, column in features:
        view, vocabulary = scorer.vocabularies[block]
        places = np.flatnonzero(located[block] == column)
        name, known_examples = in_known.get((block, column), ("", ()))
        name = name or streams.describe(view, vocabulary.order, places[0])
        spans = zip(*streams[view].spans(places[:EXAMPLES], vocabulary.order), strict=True)
        examples = tuple(example_at(full, origins[start], origins[end - 1] + 1) for start, end in spans)
        value, excess = shares.values[bounds[block] + column], shares.excess[bounds[block] + column]
        # One word can be a feature of two views. An analyst sees it once.
        first_seen = merged.get(name, Influence(name, 0, len(places), bool(excess > 0), examples, known_examples))
        merged[name] = replace(first_seen, value=first_seen.value + float(value))

    named, above = shares.values[bounds[-1] :], shares.excess[bounds[-1] :] > 0
    for at in _extremes(named, -(-top // 2)):
        merged[shares.named[at]] = Influence(shares.named[at], float(named[at]), None, bool(above[at]), (), ())
    if shares.named:
        families[_NAMED] = float(named.sum())

    influences = sorted(merged.values(), key=lambda influence: -influence.value)
    values = np.append(shares.values, list(shares.unsplit.values()))
    total = float(values.sum())
    return Explanation(
        id=text.document.id,
        author=known.authors[author],
        score=shares.base + total,
        base=shares.base,
        influences=tuple(influences),
        remainder=total - sum(influence.value for influence in influences),
        families=dict(families) | shares.unsplit,
        passages=weigh_sentences(full, by_character),
        absent=total - float(by_character.sum()),
        values=values,
        networks=shares.networks,
    )


def _strongest(values: np.ndarray, bounds: np.ndarray, views: list[View], top: int) -> list[tuple[int, int]]:
    """The (block, column) of the strongest features on each side, taken evenly from the views.

    A view with few features gives each a large value, and would otherwise crowd out the words.
    """
    found = []
    for view in dict.fromkeys(views):
        own = [block for block, other in enumerate(views) if other == view]
        candidates = [
            (block, int(at)) for block in own for at in _extremes(values[bounds[block] : bounds[block + 1]], top)
        ]
        strengths = np.array([values[bounds[block] + column] for block, column in candidates])
        found += [candidates[at] for at in _extremes(strengths, -(-top // len(set(views))))]
    return found


def _extremes(values: np.ndarray, count: int) -> Iterator[int]:
    """Up to `count` of the largest positive values, then as many of the negative, the strongest first."""
    for signed in (values, -values):
        best = np.argpartition(-signed, count)[:count] if len(values) > count else np.arange(len(values))
        yield from (at for at in best[np.argsort(-signed[best], kind="stable")] if signed[at] > 0)


def _find_in_known(
    features: list[tuple[int, int]], author: int, twins: np.ndarray, scorer: Scorer, known: KnownSet, shares: Shares
) -> dict[tuple[int, int], tuple[str, tuple[Example, ...]]]:
    """Each feature's name, and examples from the candidate's texts or, failing those, from another's."""
    found: dict[tuple[int, int], tuple[str, tuple[Example, ...]]] = {}
    pieces = np.setdiff1d(np.arange(len(known.labels)), twins)
    own = known.labels[pieces] == author
    # Shuffled, the others' texts turn up a common feature sooner.
    queue = np.concatenate([pieces[own], np.random.default_rng(0).permutation(pieces[~own]), twins])
    # A rare feature could stand at the far end of the queue, so pieces that are known to hold one go first.
    turns = np.argsort(queue)
    holders = [np.sort(turns[shares.holders(*feature)])[:1] for feature in features]
    first = np.arange(len(queue)) < min(own.sum(), _PIECES_PER_SEARCH // 2)
    first[np.concatenate([NO_PIECES, *holders])] = True
    queue = np.concatenate([queue[first], queue[~first]])
    for batch in np.split(queue, range(_PIECES_PER_SEARCH, len(queue), _PIECES_PER_SEARCH)):
        if not (missing := [feature for feature in features if feature not in found]):
            break
        streams = Streams(tokenize([known.texts[piece] for piece in batch]), scorer.kept_words_)
        offsets = streams.tokens.char_offsets
        for block in {block for block, _ in missing}:
            view, vocabulary = scorer.vocabularies[block]
            columns = vocabulary.locate(streams[view])
            for column in (column for wanted, column in missing if wanted == block):
                if len(places := np.flatnonzero(columns == column)[:EXAMPLES]):
                    examples = []
                    for start, end in zip(*streams[view].spans(places, vocabulary.order), strict=True):
                        at = np.searchsorted(offsets, start, "right") - 1
                        text, source = known.texts[batch[at]], known.authors[known.labels[batch[at]]]
                        examples.append(example_at(text, start - offsets[at], end - offsets[at], source))
                    found[block, column] = (
                        streams.describe(view, vocabulary.order, places[0]),
                        tuple(examples),
                    )
    return found
