"""Did one person write both: the one interface to every verification method."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from penmark.errors import PenmarkError
from penmark.features.encoder import ENCODED_LANGUAGES
from penmark.features.overlap import OverlapIndex
from penmark.intake import Document, as_document
from penmark.intake.document import fingerprint
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.language.tokens import tokenize
from penmark.resources import MODELS
from penmark.verification.comparer import Comparer
from penmark.verification.explanation import Explanation, explain
from penmark.verification.familiarity import CAP, genres_differ, same_subject
from penmark.verification.judges import Judge, ShippedJudge
from penmark.verification.measures import Measures, select
from penmark.verification.methods import UNSEEN_KINDS, find_method
from penmark.verification.reference import Reference, ReferenceJudge
from penmark.verification.results import Provenance, Verification
from penmark.verification.shipped import Shipped, load_shipped
from penmark.verification.sides import Sides, examine
from penmark.verification.time_gap import GapBand, allow_for_gap, unusual_gap
from penmark.verification.unseen_kinds import unseen_kind
from penmark.version import __version__

Text = str | Document
Known = Text | Sequence[Text]
_PAIRS_PER_BATCH = 500
# A reference author who has this share of a side's text is taken to be its writer, and is left out.
_OWN_TEXT_SHARE = 0.2


@dataclass(frozen=True)
class _Case:
    """A pair on its way to an answer. With no `judge`, its sides have the reason."""

    known: Sequence[Document]
    questioned: Document
    sides: Sides
    judge: Judge | None = None
    unseen: str | None = None
    notes: tuple[str, ...] = ()


class Verifier:
    """Gives the likelihood ratio for "one person wrote both" against "different people did".

    Args:
        method: a key of `METHODS`, or `bert:NAME` for a model that `penmark train bert` made.
        reference: texts of the same kind by other people. The ratio is then calibrated and validated on them.
        kind: a key of `UNSEEN_KINDS`, where the analyst knows the texts to be of one.
        seed: fixes the mock trials and the methods' samples.
        models: the folder of the encoders and their calibrations.
    """

    def __init__(
        self,
        method: str = "default",
        *,
        reference: Iterable[Document] = (),
        kind: str | None = None,
        seed: int = 0,
        models: Path = MODELS,
    ) -> None:
        self._method = find_method(method)
        if kind is not None and kind not in UNSEEN_KINDS:
            raise PenmarkError(f"Unknown kind of text {kind!r}. Choose from {', '.join(UNSEEN_KINDS)}.")
        self.method, self.reference, self.kind, self.seed, self.models = method, tuple(reference), kind, seed, models
        self._judges: dict[object, Judge] = {}
        self._references: dict[object, tuple[Reference, Comparer | None]] = {}

    def verify(self, known: Known, questioned: Text) -> Verification:
        """`known` is one text or several by one person. Dates are used where both sides have one."""
        return next(self.verify_many([(known, questioned)]))

    def verify_many(self, pairs: Iterable[tuple[Known, Text]]) -> Iterator[Verification]:
        """One result a pair, in order, and much quicker than one at a time. Each has its questioned text's id."""
        remaining = iter(pairs)
        while batch := list(islice(remaining, _PAIRS_PER_BATCH)):
            cases = [self._prepare(*pair) for pair in batch]
            yield from map(self._result, *self._measured(cases))

    def explain(self, known: Known, questioned: Text) -> Explanation:
        """The evidence on both sides, from the same calibration that answers."""
        (case,), _ = self._measured([self._prepare(known, questioned)])
        if case.judge is None:
            raise PenmarkError(case.sides.reason)
        return explain(case.sides, case.judge)

    def time_gap(self, language: str) -> tuple[str, tuple[GapBand, ...]]:
        """The genres of the shipped trials that span years, and how the method fared by years apart."""
        shipped = self._shipped(language)
        return shipped.gap_bands(self.method) if shipped else ("", ())

    def _prepare(self, known: Known, questioned: Text) -> _Case:
        texts = [known] if isinstance(known, str | Document) else known
        documents = [as_document(text, f"known {number}") for number, text in enumerate(texts, 1)]
        document = as_document(questioned, "questioned")
        case = _Case(documents, document, examine(documents, document))
        if case.sides.reason:
            return case
        if not self._method.serves(language := case.sides.language):
            served = " and ".join(map(language_name, self._method.languages or ()))
            reason = f"{self._method.title} is for {served}, and the texts are in {language_name(language)}."
            return _refused(case, f"{reason} Use the default method.")
        try:
            return self._with_reference(case) if self.reference else self._without_reference(case)
        except PenmarkError as error:
            return _refused(case, str(error))

    def _without_reference(self, case: _Case) -> _Case:
        language = case.sides.language
        if not (self._shipped(language) or self._method.trained):
            return _refused(
                case,
                f"The texts are in {language_name(language)}, and Penmark is validated for English and Japanese. "
                "Add a reference population in their language.",
            )
        signs = (document.kind or unseen_kind(document.text, language) for document in (*case.known, case.questioned))
        unseen = self.kind or min(filter(None, signs), default=None)
        dates = [document.date for document in (*case.known, case.questioned) if document.date]
        if language == "ja" and not unseen and max(dates, default="") >= "1975":
            unseen = "modern-japanese"
        key = language, bool(unseen)
        if key not in self._judges:
            self._judges[key] = self._new_judge(language, bool(unseen))
        return replace(case, judge=self._judges[key], unseen=unseen)

    def _new_judge(self, language: str, unseen: bool) -> Judge:
        if self._method.trained:
            from penmark.verification.cross_encoder.judge import TrainedJudge

            return TrainedJudge(self._method.trained)
        comparer = self._method.build(language, (), self.seed)
        return ShippedJudge(load_shipped(language, self.models), self.method, comparer, unseen)

    def _with_reference(self, case: _Case) -> _Case:
        language, shipped = case.sides.language, self._shipped(case.sides.language)
        writers = self._writers_in_reference(case.sides)
        if (language, writers) not in self._references:
            usable = [
                document
                for document, spoken in zip(self.reference, self._reference_languages, strict=True)
                if spoken in (language, UNDETERMINED) and (document.author or document.id) not in writers
            ]
            reference = Reference(usable, self.seed)
            comparer = self._method.build(language, reference.documents, self.seed)
            self._references[language, writers] = reference, comparer
        reference, comparer = self._references[language, writers]
        # Lengths a factor of the root of two apart share their mock trials.
        shorter, longer = sorted(2 ** (round(2 * np.log2(words)) / 2) for words in case.sides.piece_words)
        key = language, writers, shorter, longer
        if key not in self._judges:
            self._judges[key] = ReferenceJudge(reference, self.method, shipped, comparer, (shorter, longer))
        notes = [
            f"Left out of the reference, since it holds one of the compared texts: {name}." for name in sorted(writers)
        ]
        return replace(case, judge=self._judges[key], notes=tuple(notes))

    def _writers_in_reference(self, sides: Sides) -> frozenset[str]:
        overlaps = self._reference_overlap.search(tokenize([side.text for side in sides.both]))
        return frozenset(
            self.reference[source].author or self.reference[source].id
            for side, overlap in zip(sides.both, overlaps, strict=True)
            for source in overlap.sources
            if sum(end - start for start, end in overlap.spans(source[None]))
            >= _OWN_TEXT_SHARE * min(len(side.text), len(self.reference[source].text))
        )

    def _measured(self, cases: list[_Case]) -> tuple[list[_Case], list[Measures]]:
        """Measures all of each judge's pairs at once. A pair that the reference does not fit goes on without it."""
        measured: list[Measures] = [{} for _ in cases]
        by_judge = defaultdict(list)
        for at, case in enumerate(cases):
            if case.judge:
                by_judge[case.judge].append(at)
        for judge, members in by_judge.items():
            pairs = [cases[at].sides.pairs for at in members]
            measures = judge.measure([pair for own in pairs for pair in own])
            measures["log_lr"] = judge.log_lrs(measures)
            for at, own, end in zip(members, pairs, np.cumsum(list(map(len, pairs))), strict=True):
                measured[at] = select(measures, np.arange(end - len(own), end))
                if isinstance(judge, ReferenceJudge) and judge.is_foreign(measured[at]):
                    note = "The reference is not used: both texts are unlike anything in it."
                    case = self._without_reference(replace(cases[at], judge=None, notes=(note,)))
                    (cases[at],), (measured[at],) = self._measured([case])
        return cases, measured

    def _result(self, case: _Case, measures: Measures) -> Verification:
        sides, judge = case.sides, case.judge
        result = Verification(
            id=case.questioned.id,
            log10_lr=None,
            reason=sides.reason,
            copied=sides.copied,
            language=sides.language,
            words=(sides.known.words, sides.questioned.words),
            years_apart=sides.years_apart,
            shared=(sides.known.shared, sides.questioned.shared),
            known_sha256=tuple(document.sha256 for document in case.known),
            questioned_sha256=case.questioned.sha256,
            model=Provenance(
                __version__,
                self.method,
                self._version(judge) if judge else None,
                self._reference_sha256,
                self.kind,
                self.seed,
            ),
            notes=case.notes,
        )
        return _answered(result, case, judge, measures) if judge else result

    def _version(self, judge: Judge) -> str | None:
        """BERT's last digits depend on the precision that the processor offers, so that is recorded too."""
        if self._method.trained:
            return self._method.trained.version
        if judge.shipped and (self.method == "bert" or (isinstance(judge, ShippedJudge) and judge.bert)):
            from penmark.hardware import HAS_BFLOAT16

            return f"{judge.shipped.version} ({'bfloat16' if HAS_BFLOAT16 else 'float32'})"
        return judge.shipped.version if judge.shipped else None

    def _shipped(self, language: str) -> Shipped | None:
        usable = language in ENCODED_LANGUAGES and not self._method.trained
        return load_shipped(language, self.models) if usable else None

    @cached_property
    def _reference_languages(self) -> list[str]:
        return [detect_language(document.text) for document in self.reference]

    @cached_property
    def _reference_overlap(self) -> OverlapIndex:
        return OverlapIndex(tokenize([document.text for document in self.reference]))

    @cached_property
    def _reference_sha256(self) -> str | None:
        return fingerprint(self.reference) if self.reference else None


def _refused(case: _Case, reason: str) -> _Case:
    return replace(case, judge=None, sides=replace(case.sides, reason=reason))


def _answered(result: Verification, case: _Case, judge: Judge, measures: Measures) -> Verification:
    log_lr, notes = measures["log_lr"].mean(keepdims=True), list(case.notes)
    if case.sides.known.shared:
        notes.append("Wording that both texts share is left out of both.")
    if result.years_apart is not None:
        if terms := judge.gap_terms(measures):
            log_lr = allow_for_gap(log_lr, unusual_gap(np.array(result.years_apart), terms[1]), terms[0])
        else:
            notes.append("The dates are not used: that takes a reference with dates, in English or Japanese.")
    validation = judge.validation(measures)
    lower, upper = validation.bounds
    if not isinstance(judge, ReferenceJudge) and (why := _why_capped(case, measures)):
        lower, upper = max(lower, -np.log10(CAP)), min(upper, np.log10(CAP))
        notes.append(f"{why}, so the ratio is capped at {CAP} either way until you add a reference of their kind.")
    elif isinstance(judge, ShippedJudge) and log_lr[0] > 0 and same_subject(measures):
        upper = min(upper, np.log10(CAP))
        notes.append(
            f"The texts share a subject, which makes any two writers look alike, so the ratio is capped at {CAP} "
            "until you add a reference on that subject."
        )
    bounded = round(float(np.clip(log_lr[0], lower, upper)), 4) + 0.0
    if not lower <= log_lr[0] <= upper:
        notes.append("The ratio is at its bound: the validation cannot support a stronger one.")
    if judge.comparer:
        notes.append(judge.comparer.reference_note)
    low, high = np.clip(validation.interval(bounded), min(lower, bounded), max(upper, bounded)).round(4).tolist()
    bounds = round(float(lower), 4), round(float(upper), 4)
    return replace(
        result,
        log10_lr=bounded,
        interval=(low, high),
        bounds=bounds,
        softmax=round(float(measures["softmax"].mean()), 4) if "softmax" in measures else None,
        notes=tuple(notes),
        validation=validation,
    )


def _why_capped(case: _Case, measures: Measures) -> str | None:
    if case.unseen:
        return f"Penmark has not been validated on {UNSEEN_KINDS[case.unseen]}"
    if "genres" in measures and genres_differ(measures["genres"].mean(axis=0)):
        return "The two texts seem to be of different genres"
    return None
