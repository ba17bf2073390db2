"""Do years, or an event in the author's life, hide that one person wrote two texts? After Nieuwazny and others 2022."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.intake.document import fingerprint
from penmark.jobs.context import Context, batches, checkpoint_key
from penmark.studies.findings import Findings
from penmark.studies.registry import names_in
from penmark.studies.time_gap.outcome import Outcome
from penmark.studies.time_gap.pairs import Trial, event_authors, event_trials, paper_trials
from penmark.studies.time_gap.paper import ROMANISED
from penmark.studies.time_gap.report import report
from penmark.studies.time_gap.verifiers import Contender, Judge, Texts, find_contenders
from penmark.studies.time_gap.works import as_reference, read_library
from penmark.verification.dated_pairs import FAR_YEARS, Work

_BATCH = 200


def run(
    context: Context,
    records: list[Record],
    authors: str,
    year: int,
    methods: str,
    pairs: int,
    single: int,
    far: int,
    splits: int,
    repeats: int,
    seed: int,
    cache: str,
) -> Findings:
    context.report(0, "Finding paragraphs")
    library = read_library(records)
    contenders = find_contenders(methods, library.language, splits, repeats)
    chosen = [library.find(name) for name in names_in(authors)]
    named = sorted(
        {one["author"] for one in records if one.get("singled_out")}, key=lambda name: ROMANISED.get(name, name)
    )
    singled = list(dict.fromkeys([*chosen, *named]))
    parts = [
        library.split(singled, _taught(contenders, split, repeats), seed + split if splits > 1 else None)
        for split in range(splits)
    ]
    crossing = event_authors(list({work for tested, _ in parts for work in tested}), year, chosen)

    trials: list[Trial] = []
    work: list[tuple[str, Judge, list[Texts]]] = []
    for number, ((tested, rest), _) in enumerate(product(parts, range(repeats))):
        drawn = _draw(tested, singled, pairs, single, far, seed + number)
        for author in event_authors(tested, year, crossing) if crossing else ():
            drawn += event_trials(author, tested, year, single, seed + number)
        trials += drawn
        reference = as_reference(rest) if splits > 1 else ()
        for one in contenders:
            model = one.models[number] if one.models else None
            judge = Judge(one.method, library.language, reference, seed + number, model, Path(cache) if cache else None)
            work.append((one.title, judge, [_texts(trial) for trial in drawn]))
    chances: dict[str, np.ndarray] = {one.title: np.empty(0) for one in contenders}
    for number, (title, judge, texts) in enumerate(work):
        stage = context.part(number / len(work), (number + 1) / len(work))
        chances[title] = np.r_[chances[title], _judged(stage, title, judge, texts)]

    like_paper = far == FAR_YEARS and all(record.get("corpus") == "aozora" for record in records)
    outcome = Outcome(trials, chances, far, like_paper, seed)
    statements, figures, charts = report(outcome, contenders, year, event_leads=bool(chosen and crossing))
    figures["models"] = {title: sorted({judge.version for own, judge, _ in work if own == title}) for title in chances}
    used = {work for trial in trials for work in trial.pair.works}
    sample = {"authors": len({work.author for work in used}), "works": len(used), "pairs": len(trials)}
    sample |= {"paragraphs": len({text for trial in trials for text in _texts(trial)})}
    if crossing and (unable := [author for author in chosen if author not in crossing]):
        statements.append(f"Too few works before and after {year} to test that event: {', '.join(unable)}.")
    if library.language == "ja" and not all(record.get("corpus") for record in records):
        statements.append(
            "The shipped verifiers learned from most of Aozora Bunko's authors. If any of these are among them, the "
            "figures are too good."
        )
    statements += [_protocol(sample, splits, repeats), *library.left_out]
    return Findings(sample | {"splits": splits, "repeats": repeats}, statements, figures, charts)


def _taught(contenders: Sequence[Contender], split: int, repeats: int) -> set[str]:
    models = (model for one in contenders for model in one.models[split * repeats :][:repeats])
    return {author for model in models for author in model.training_authors}


def _draw(tested: list[Work], singled: Sequence[str], pairs: int, single: int, far: int, seed: int) -> list[Trial]:
    """As in the paper, authors with test sets of their own stay out of the general one, if it can do without them."""
    others = [work for work in tested if work.author not in singled]
    trials = paper_trials("", others, (), pairs, far, seed) or paper_trials("", tested, (), pairs, far, seed)
    if not trials:
        raise PenmarkError("this study needs two authors, and two dated works by one of them")
    for author in singled:
        own = [work for work in tested if work.author == author]
        if not (drawn := paper_trials(author, own, others or tested, single, far, seed)):
            raise PenmarkError(f"a test set of one author needs two dated works, and {author} has one")
        trials += drawn
    return trials


def _texts(trial: Trial) -> Texts:
    first, second = trial.pair.paragraphs
    return first.text, second.text


def _judged(context: Context, title: str, judge: Judge, pairs: list[Texts]) -> np.ndarray:
    """Checkpoints go by the pairs and the weights, so a run with one more verifier repeats no work."""
    settings = judge.model is None and judge.method, judge.version, fingerprint(judge.reference), judge.seed
    distinct = list(dict.fromkeys(pairs))
    parts = context.map(
        lambda batch: checkpoint_key("chances", settings, batch),
        judge,
        batches(distinct, _BATCH),
        f"{title}, {_BATCH} pairs a step",
        workers=1,
    )
    by_pair = dict(zip(distinct, np.concatenate([part["chances"] for part in parts]), strict=True))
    return np.array([by_pair[pair] for pair in pairs])


def _protocol(sample: dict[str, int], splits: int, repeats: int) -> str:
    counts = f"{splits} split{'s' * (splits > 1)} of the authors and {repeats} repeat{'s' * (repeats > 1)}"
    return (
        f"This used {counts} (the paper has 3 and 5): {sample['pairs']:,} pairs of paragraphs by "
        f"{sample['authors']:,} authors. No verifier was told the dates."
    )
