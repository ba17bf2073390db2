"""The pairs that one training needs, drawn and checked before any network is loaded."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from penmark.errors import PenmarkError
from penmark.features.overlap import shared_spans
from penmark.verification.cross_encoder.recipe import Recipe
from penmark.verification.dated_pairs import (
    ACROSS_DOCUMENTS,
    KINDS,
    PAPER_PAIRS,
    DatedPair,
    Split,
    Work,
    draw_pairs,
    possible_kinds,
    split_authors,
)

FEWEST_HELD_OUT = 4
_FEWEST_PAIRS = 12


@dataclass(frozen=True)
class Material:
    """`pairs` is by part of the split. `trials` pair different documents of the dev and test authors."""

    split: Split
    pairs: dict[str, list[DatedPair]]
    trials: list[DatedPair]


def draw_material(works: Sequence[Work], recipe: Recipe) -> Material:
    split = split_authors(works, recipe.seed, recipe.shares, recipe.far_years)
    held_out = split.dev + split.test
    prolific = sum(count > 1 for count in Counter(work.author for work in held_out).values())
    if prolific < FEWEST_HELD_OUT:
        raise PenmarkError(
            f"Calibration needs {FEWEST_HELD_OUT} authors with two documents each who are held out of training, and "
            f"of these {len({work.author for work in works})} authors {prolific} would be. Add authors, or hold "
            "more out, as with --shares 2 1 1."
        )
    kinds = tuple(KINDS) if recipe.same_document else ACROSS_DOCUMENTS

    def drawn(own: Sequence[Work], count: int, wanted: Sequence[str]) -> list[DatedPair]:
        """A few held-out authors may lack a kind, which is then not measured."""
        possible = [kind for kind in possible_kinds(own, far_years=recipe.far_years) if kind in wanted]
        return draw_pairs(own, count, recipe.seed, kinds=possible, far_years=recipe.far_years) if possible else []

    try:
        pairs = {"train": draw_pairs(split.train, recipe.pairs, recipe.seed, kinds=kinds, far_years=recipe.far_years)}
    except PenmarkError as error:
        raise PenmarkError(f"{error} Add documents, or see --far-years and --no-same-document.") from error
    for name, own, count in zip(split._fields[1:], split[1:], PAPER_PAIRS[1:], strict=True):
        pairs[name] = drawn(own, max(recipe.pairs * count // PAPER_PAIRS[0], _FEWEST_PAIRS), kinds)
    distinct = {frozenset(pair.paragraphs): pair for pair in drawn(held_out, recipe.trials, ACROSS_DOCUMENTS)}
    trials = [pair for pair in distinct.values() if not shared_spans(*(one.text for one in pair.paragraphs))[0]]
    if min(sum(pair.same == side for pair in trials) for side in (True, False)) < FEWEST_HELD_OUT:
        raise PenmarkError("The held-out authors' documents share too much wording to calibrate on. Add other authors.")
    return Material(split, pairs, trials)
