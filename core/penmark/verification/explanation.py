"""Where in the two texts a ratio comes from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from penmark.features.encoder import StyleEncoder, unit_rows
from penmark.features.space import Block, spread_over_characters, vectorize
from penmark.features.streams import Streams, View
from penmark.language.spans import Example, Passage, adding_up_to, example_at, run_on, weigh_sentences
from penmark.language.tokens import tokenize
from penmark.verification.cohort import Cohort
from penmark.verification.comparer import Pair
from penmark.verification.judges import Judge, ShippedJudge
from penmark.verification.measures import POOLS, Measures, from_nearest_cohort, pool_members, select
from penmark.verification.sides import Sides

HABITS_PER_VIEW = {View.WORDS: 3, View.FRAMES: 3, View.SHAPES: 2, View.ENDINGS: 1, View.CHARACTERS: 1}
_MOST_PIECES_SEARCHED = 4
_NUDGE = 1e-4


@dataclass(frozen=True)
class Habit:
    """A feature, its share of the log10 ratio, and its uses and an example on the known and questioned sides."""

    feature: str
    value: float
    uses: tuple[int, int]
    examples: tuple[tuple[Example, ...], ...]


@dataclass(frozen=True)
class Explanation:
    """The known and the questioned text, each with its sentences' weights.

    For the default and the encoder, either text's weights add up to the log10 ratio before its bounds and any
    allowance for the time gap. For the other methods they are on the method's own scale, with no habits.
    """

    texts: tuple[str, ...]
    passages: tuple[tuple[Passage, ...], ...]
    shared_habits: tuple[Habit, ...]
    differing_habits: tuple[Habit, ...]


@dataclass(frozen=True)
class _Shares:
    """For one block of a pair's own n-grams: each one's share of the ratio, seen from either side."""

    streams: Streams
    block: Block
    values: np.ndarray


def explain(sides: Sides, judge: Judge) -> Explanation:
    pairs = sides.pairs
    by_piece = [[np.zeros(len(piece)) for piece in side.pieces] for side in sides.both]
    habits: dict[str, Habit] = {}
    measures = {} if judge.comparer else judge.measure(pairs)
    for number, (pair, places) in enumerate(zip(pairs, sides.matches, strict=True)):
        if judge.comparer:
            weights = [judge.comparer.weigh(pair.swapped()), judge.comparer.weigh(pair)]
        else:
            own = select(measures, np.array([number]))
            shares = list(_shares(pair, own, judge))
            weights = _by_character(pair, shares, _bert_weights(pair, own, judge), float(judge.log_lrs(own)[0]))
            if number < _MOST_PIECES_SEARCHED:
                habits = {habit.feature: habit for habit in _habits(pair, shares, len(pairs))} | habits
        for side, place in enumerate(places):
            by_piece[side][place] += weights[side] / len(pairs)

    passages = []
    for text, pieces in zip(sides.both, by_piece, strict=True):
        by_character = np.zeros(len(text.text))
        by_character[run_on(text.text, text.shared)[1]] = np.concatenate(pieces)
        passages.append(weigh_sentences(text.text, by_character))
    ranked = sorted(habits.values(), key=lambda habit: -abs(habit.value))
    most = sum(HABITS_PER_VIEW.values())
    return Explanation(
        tuple(side.text for side in sides.both),
        tuple(passages),
        tuple([habit for habit in ranked if habit.value > 0][:most]),
        tuple([habit for habit in ranked if habit.value < 0][:most]),
    )


def _slope(judge: Judge, measures: Measures, name: str) -> float:
    nudged = measures | {name: measures[name] + _NUDGE}
    return float((judge.log_lrs(nudged) - judge.log_lrs(measures))[0] / _NUDGE)


def _bert_weights(pair: Pair, measures: Measures, judge: Judge) -> list[np.ndarray]:
    if isinstance(judge, ShippedJudge) and judge.bert:
        return [_slope(judge, measures, "bert") * judge.bert.weigh(turned) for turned in (pair.swapped(), pair)]
    return [np.zeros(len(text)) for text in (pair.known_text, pair.questioned)]


def _shares(pair: Pair, measures: Measures, judge: Judge) -> Iterator[_Shares]:
    """Each likeness is a sum over n-grams. Its terms, less an average partner's, times its slope in the ratio."""
    slope = partial(_slope, judge, measures)
    texts = [pair.known_text, pair.questioned]
    if judge.shipped:
        pools = {POOLS[block.view] for block in judge.shipped.encoder.blocks}
        names = ["style", "style local", *pools, *(f"{pool} rare" for pool in pools)]
        yield from _encoder_shares(texts, judge.shipped.encoder, {name: slope(name) for name in names})
    if judge.cohorts:
        # Each cohort has most of the reference, and the first stands for them all.
        seen = judge.cohorts[0].measure([pair])
        yield from _cohort_shares(
            texts, judge.cohorts[0], seen["removed"][0], slope("likeness") / seen["lengths"].prod()
        )


def _encoder_shares(texts: list[str], encoder: StyleEncoder, slopes: dict[str, float]) -> Iterator[_Shares]:
    streams = encoder.streams(texts)
    vectors = vectorize(encoder.blocks, streams)
    embeddings = encoder.project(vectors)[0]
    local = from_nearest_cohort(encoder, unit_rows(embeddings)[None])[0]
    partners = slopes["style"] * unit_rows(embeddings)[::-1]
    partners += slopes["style local"] * local[::-1] / np.linalg.norm(local, axis=1).prod()
    partners /= np.linalg.norm(embeddings, axis=1, keepdims=True)
    members, typical = pool_members(encoder), encoder.by_block(encoder.typical)
    for at, block in enumerate(encoder.blocks):
        opened, columns, plain = block.opened(streams)
        rows, known, pool = plain.toarray(), columns >= 0, POOLS[block.view]
        values = slopes[pool] * rows * (rows[::-1] - _at(typical[at] / block.scale, columns))
        values = (values + slopes[f"{pool} rare"] * rows * rows[::-1] * ~known) / len(members[pool])
        pulls = partners @ encoder.block_projections[at][columns[known], : encoder.dimensions].T
        values[:, known] += vectors[at].toarray()[:, columns[known]] * pulls
        yield _Shares(streams, opened, values)


def _cohort_shares(texts: list[str], cohort: Cohort, removed: np.ndarray, slope: float) -> Iterator[_Shares]:
    streams = Streams(tokenize(texts), cohort.kept_words)
    for block, members in zip(cohort.blocks, cohort.vectors, strict=True):
        opened, columns, plain = block.opened(streams)
        rows = plain.toarray() * block.scale
        partners = rows - np.array([_at(members.T @ mix, columns) for mix in removed])
        yield _Shares(streams, opened, slope * rows * partners[::-1])


def _at(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.append(values, 0)[columns]


def _by_character(pair: Pair, shares: list[_Shares], by_bert: list[np.ndarray], log_lr: float) -> list[np.ndarray]:
    """What no feature accounts for, the likeness expected of any two such texts, is spread evenly."""
    weights = []
    for side, text in enumerate((pair.known_text, pair.questioned)):
        alone = {streams: streams.of_text(text) for streams in {one.streams for one in shares}}
        spread = by_bert[side] + np.sum(
            [
                spread_over_characters(alone[one.streams], one.block.view, one.block.vocabulary, one.values[side])
                for one in shares
            ],
            axis=0,
        )
        weights.append(adding_up_to(log_lr, spread))
    return weights


def _habits(pair: Pair, shares: list[_Shares], pieces: int) -> Iterator[Habit]:
    """Features that both texts have and that speak for, and those that only one has and that speak against."""
    joined, border = pair.known_text + pair.questioned, len(pair.known_text)
    for view, most in HABITS_PER_VIEW.items():
        found: dict[bool, list[tuple[float, _Shares, np.ndarray]]] = {True: [], False: []}
        for one in (one for one in shares if one.block.view == view):
            stream, vocabulary = one.streams[view], one.block.vocabulary
            in_both = vocabulary.count(stream).toarray().all(axis=0)
            values, located = one.values.mean(axis=0) / pieces, vocabulary.locate(stream)
            for shared, signed in ((True, values * in_both), (False, -values * ~in_both)):
                best = [column for column in np.argsort(-signed)[:most] if signed[column] > 0]
                found[shared] += [(float(values[column]), one, np.flatnonzero(located == column)) for column in best]
        for candidates in found.values():
            for value, one, places in sorted(candidates, key=lambda entry: -abs(entry[0]))[:most]:
                starts, ends = one.streams[view].spans(places, one.block.vocabulary.order)
                first = int(np.searchsorted(starts, border))
                examples = (
                    (example_at(joined[:border], starts[0], ends[0]),) if first else (),
                    (example_at(pair.questioned, starts[first] - border, ends[first] - border),)
                    if first < len(starts)
                    else (),
                )
                name = one.streams.describe(view, one.block.vocabulary.order, places[0])
                yield Habit(name, value, (first, len(starts) - first), examples)
