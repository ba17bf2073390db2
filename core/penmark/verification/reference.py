"""The analyst's reference population: mock trials from it, and the calibration that they give."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from penmark.errors import PenmarkError
from penmark.evidence.likelihood import LN10
from penmark.evidence.logistic import fit_binary
from penmark.evidence.validation import Validation
from penmark.intake import Document
from penmark.language.spans import piece_spans, run_on
from penmark.language.tokens import tokenize
from penmark.verification.cohort import Cohort
from penmark.verification.comparer import Comparer, Pair, comparer_measures
from penmark.verification.fusion import balanced
from penmark.verification.genres import Authors
from penmark.verification.judges import ShippedJudge
from penmark.verification.measures import Measures, concatenate, pair_length
from penmark.verification.methods import find_method
from penmark.verification.shipped import Shipped
from penmark.verification.sides import MIN_WORDS
from penmark.verification.trials import WORTH_PER_AUTHOR, draw_trials, fixed_lengths

FEWEST_AUTHORS = 4
MOST_AUTHORS = 200
MOST_TEXTS_PER_AUTHOR = 200
FOLDS, SHUFFLES = 4, 2
TRIALS = {False: 1000, True: 240}  # by whether the method is slow
# Another text by an author is about half as alike as the other half of the same text.
_SPLIT_TEXT_SHARE = 0.5
# Standard deviations below the trials' nearness to the reference at which a pair is not of its kind.
_FOREIGN = 3.5
# A small reference can be very uniform, so the log of that nearness must also fall by this much.
_LEAST_FOREIGN = 0.12


class Reference:
    """Texts by other people, of one language. A text with no author counts as by a person of its own."""

    def __init__(self, documents: Sequence[Document], seed: int) -> None:
        by_author = defaultdict(list)
        for number, document in enumerate(
            sorted({one.text: one for one in documents}.values(), key=lambda one: one.text)
        ):
            author = document.author or f"unnamed {number}"
            by_author[author].append(replace(document, author=author, text=run_on(document.text)[0]))
        chance = random.Random(seed)
        authors = [chance.sample(own, min(len(own), MOST_TEXTS_PER_AUTHOR)) for _, own in sorted(by_author.items())]
        authors = [own for own in authors if _words(own).sum() >= 2 * MIN_WORDS]
        if len(authors) < FEWEST_AUTHORS:
            raise PenmarkError(
                f"A reference needs at least {FEWEST_AUTHORS} authors with {2 * MIN_WORDS} words each in the "
                f"language of the texts, and this one has {len(authors)}."
            )
        self.authors = chance.sample(authors, min(len(authors), MOST_AUTHORS))
        self.seed = seed
        count = min(FOLDS, len(self.authors) // 2)
        orders = [chance.sample(range(len(self.authors)), len(self.authors)) for _ in range(SHUFFLES)]
        self.folds = [order[fold::count] for order in orders for fold in range(count)]
        # With too few people who have two texts, same-author trials have to come from the halves of one.
        self.split_texts = sum(len(own) > 1 for own in self.authors) < FEWEST_AUTHORS

    @property
    def documents(self) -> list[Document]:
        return [document for own in self.authors for document in own]

    @cached_property
    def fold_cohorts(self) -> list[Cohort]:
        return [Cohort([own for at, own in enumerate(self.authors) if at not in fold]) for fold in self.folds]

    def texts_for(self, words: float) -> Authors:
        """Each author's texts, joined or halved so that there are two or more, as near `words` as can be."""
        return [_halves(own[0]) if self.split_texts and len(own) == 1 else _bundles(own, words) for own in self.authors]


@dataclass(frozen=True)
class _Recalibration:
    centre: np.ndarray
    spread: np.ndarray
    coefficients: np.ndarray

    def log_lrs(self, columns: np.ndarray) -> np.ndarray:
        return (self.coefficients[0] + (columns - self.centre) / self.spread @ self.coefficients[1:]) / LN10


class ReferenceJudge:
    """A method recalibrated on mock trials from a reference, at one pair of lengths."""

    def __init__(
        self,
        reference: Reference,
        method: str,
        shipped: Shipped | None,
        comparer: Comparer | None,
        words: tuple[float, float],
    ) -> None:
        self.shipped, self.comparer, self._method = shipped, comparer, method
        # A case meets the same cohorts as the trials did, since likeness depends a little on a cohort's size.
        self.cohorts = reference.fold_cohorts[: len(reference.folds) // SHUFFLES] if method == "default" else []
        # What each measure is worth beforehand, per standard deviation among different authors.
        self._prior = {"score": 0.8} if comparer else {"style": 0.8} if not self.cohorts else {"likeness": 0.9}
        if self.cohorts and shipped:
            self._prior = {"likeness": 0.8, "shipped": 0.2, "style": 0.1}
        self._worth = WORTH_PER_AUTHOR * len(reference.authors)

        trials = self._mock_trials(reference, words)
        columns, same = self._columns(trials), trials["authors"][:, 0] == trials["authors"][:, 1]
        if reference.split_texts:
            columns[same] -= (1 - _SPLIT_TEXT_SHARE) * (columns[same].mean(axis=0) - columns[~same].mean(axis=0))
        self._fitted = self._fit(columns, same)
        held_out = np.empty(len(same))
        for number, fold in enumerate(reference.folds):
            inside, strangers = trials["fold"] == number, ~np.isin(trials["authors"], fold).any(axis=1)
            held_out[inside] = self._fit(columns[strangers], same[strangers]).log_lrs(columns[inside])
        description = "your reference population"
        if reference.split_texts:
            description += " (its same-author pairs are halves of one text, so their likeness was halved)"
        self._validation = Validation(description, int(np.median(trials["trial words"])), held_out, trials["authors"])
        self._belonging = trials.get("belonging")
        self._years = trials["years"]

    def measure(self, pairs: Sequence[Pair]) -> Measures:
        return self._measure(pairs, self.cohorts)

    def log_lrs(self, measures: Measures) -> np.ndarray:
        return self._fitted.log_lrs(self._columns(measures))

    def validation(self, measures: Measures) -> Validation:
        return self._validation

    def gap_terms(self, measures: Measures) -> tuple[np.ndarray, float] | None:
        """How likeness fades is as shipped. It can be used only against the reference's own usual gap."""
        if self.shipped is None or np.isnan(self._years).all():
            return None
        return self.shipped.arrays[f"{self._method}/gap"], float(np.nanmean(np.log1p(self._years)))

    def is_foreign(self, measures: Measures) -> bool:
        """Whether both texts are so unlike the reference that it would take their kind for an author's habits."""
        if self._belonging is None:
            return False
        nearer, usual = measures["belonging"].max(axis=1).mean(), self._belonging.max(axis=1)
        return bool(nearer < usual.mean() - max(_FOREIGN * usual.std(), _LEAST_FOREIGN))

    def _measure(self, pairs: Sequence[Pair], cohorts: Sequence[Cohort]) -> Measures:
        if self.comparer:
            return comparer_measures(self.comparer, pairs)
        measures = {}
        if self.shipped:
            # The sharp Japanese calibration needs BERT, which is too slow for a thousand mock trials.
            measures = ShippedJudge(self.shipped, self._method, None, self.shipped.language == "ja").measure(pairs)
        if seen := [cohort.measure(pairs) for cohort in cohorts]:
            measures |= {name: np.mean([one[name] for one in seen], axis=0) for name in ("likeness", "belonging")}
        return measures

    def _columns(self, measures: Measures) -> np.ndarray:
        if self.shipped and "shipped" in self._prior:
            measures = measures | {"shipped": self.shipped.fusion(self._method).log_lrs(measures)}
        return np.column_stack([measures[name] for name in self._prior])

    def _mock_trials(self, reference: Reference, words: tuple[float, float]) -> Measures:
        """Each fold's authors are compared with each other, against a cohort of everyone else."""
        authors, count = reference.texts_for(max(words)), TRIALS[find_method(self._method).slow] // len(reference.folds)
        parts = []
        for number, fold in enumerate(reference.folds):
            trials = draw_trials([authors[at] for at in fold], count, fixed_lengths(*words), reference.seed + number)
            measures = self._measure(trials.pairs, [reference.fold_cohorts[number]] if self.cohorts else [])
            labels = {"authors": np.array(fold)[trials.authors], "years": trials.years, "fold": np.full(count, number)}
            parts.append(measures | labels | {"trial words": pair_length(np.maximum(trials.words, 1))})
        return concatenate(parts)

    def _fit(self, columns: np.ndarray, same: np.ndarray) -> _Recalibration:
        centre, spread = (
            columns[~same].mean(axis=0),
            np.maximum(columns[~same].std(axis=0), columns.std(axis=0) / 4 + 1e-9),
        )
        features = np.column_stack([np.ones(len(same)), (columns - centre) / spread])
        prior = np.array([-0.7, *self._prior.values()])
        weights = balanced(same) * min(self._worth, len(same))
        return _Recalibration(
            centre, spread, fit_binary(features, same * 1.0, weights, prior, np.r_[0.5, np.full(len(spread), 4)])
        )


def _words(documents: Sequence[Document]) -> np.ndarray:
    return tokenize([document.text for document in documents]).word_counts


def _halves(document: Document) -> list[Document]:
    return [
        replace(document, text=document.text[start:end]) for start, end in piece_spans(tokenize([document.text]), 0, 2)
    ]


def _bundles(documents: list[Document], words: float) -> list[Document]:
    count = min(len(documents), max(round(_words(documents).sum() / words), 2))
    return [
        replace(documents[at], text=run_on("\n".join(one.text for one in documents[at::count]))[0])
        for at in range(count)
    ]
