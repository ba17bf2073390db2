"""The study's answers as sentences, and as the paper's figures and tables."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from penmark.studies.findings import Chart, section
from penmark.studies.time_gap import paper, tables
from penmark.studies.time_gap.event import across_event
from penmark.studies.time_gap.figures import by_kind, by_years
from penmark.studies.time_gap.outcome import Outcome, percent, points, shown, stored
from penmark.studies.time_gap.verifiers import Contender


def report(
    outcome: Outcome, contenders: Sequence[Contender], year: int, event_leads: bool
) -> tuple[list[str], Any, list[Chart]]:
    """Statements, which are about the first verifier unless they name others; figures; and charts."""
    titles = [contender.title for contender in contenders]
    general = next(iter(outcome.sets.values()))
    charts: list[Chart] = []
    figures: dict[str, Any] = {"undecided": outcome.undecided}

    def add(key: str, name: str, made: tables.Shown, verifier: str = "") -> None:
        charts.extend(section(name, made[0], verifier))
        figures[key] = figures.get(key, {}) | ({verifier: made[1]} if verifier else made[1])

    for one in contenders:
        add(
            "correlations",
            "Years apart",
            by_years(outcome, one.title, 4 if one.method == "impostors" else 3),
            one.title,
        )
    for one in contenders:
        add("by_kind", "Kinds of pair", by_kind(outcome, one.title, 2 if one.same_document is False else 1), one.title)
    for title in titles if not outcome.in_test_sets.all() else ():
        add("event", f"Across {year}", across_event(outcome, title, year), title)
    add("accuracy", "Verifiers compared", tables.accuracies(outcome))
    heading = "Table 5: results by class"
    add("table_5", "Verifiers compared", tables.by_class(outcome, heading, titles, outcome.in_test_sets, paper.TABLE_5))
    trained = {one.title: one.same_document for one in contenders if one.same_document is not None}
    if len(set(trained.values())) == 2:
        heading = "Table 6: trained with and without same-document pairs, tested without them"
        made = tables.by_class(outcome, heading, list(trained), outcome.across_documents, paper.TABLE_6)
        add("table_6", "Same-document training", made)
    add("orthography", "Orthography", tables.orthography_control(outcome, general))

    time = [*_time_gap(outcome, titles[0], general), *_accuracy(outcome, figures["accuracy"])]
    event = list(_event(figures.get("event", {}).get(titles[0], {}), year))
    statements = [*(event + time if event_leads else time + event), *_controls(figures, titles[0])]
    if trained:
        ways = (f"{title} {'with' if same_document else 'without'} them" for title, same_document in trained.items())
        statements.append(f"Pairs from one document in training: {'; '.join(ways)}.")
    if event_leads:
        charts.sort(key=lambda chart: chart["section"] != f"Across {year}")
    return statements, stored(figures), charts


def _time_gap(outcome: Outcome, verifier: str, rows: np.ndarray) -> Iterator[str]:
    means = {
        kind: outcome.resampler.mean(outcome.right[verifier], rows & (outcome.kinds == kind))
        for kind in ("same-author-near", "same-author-far", "different-near", "different-far")
    }
    near, far = means["same-author-near"], means["same-author-far"]
    if np.isnan((change := (far - near).estimate).value):
        yield (
            f"The effect of time cannot be measured here: it takes works by one author up to {outcome.far} years "
            "apart, and others further apart. Try another limit for far apart."
        )
        return
    yield (
        f"{verifier} recognises one author in {near.estimate.value:.0%} of pairs up to {outcome.far} years apart, "
        f"and in {far.estimate.value:.0%} of those further apart."
    )
    others = points((means["different-far"] - means["different-near"]).estimate)
    yield (
        f"Beyond {outcome.far} years, accuracy changes by {points(change)} points on pairs by one author, and by "
        f"{others} on pairs by different authors. Brackets hold 95% intervals."
    )


def _accuracy(outcome: Outcome, found: dict[str, Any]) -> Iterator[str]:
    general, *single = outcome.sets
    listing = "; ".join(f"{verifier} {percent(row[general])}" for verifier, row in found.items())
    theirs = {name: paper.accuracy(row) for name, row in paper.TABLE_5["The paper's BERT"].items()}
    beside = f" The paper's BERT: {theirs[general]:.1%}." if outcome.like_paper else ""
    yield f"Accuracy on the general test set: {listing}.{beside}"
    verifier, row = next(iter(found.items()))
    if single:
        listing = ", ".join(f"{shown(name)} {row[name].value:.1%}" for name in single)
        mean = f": a mean of {np.mean([row[name].value for name in single]):.1%}" * (len(single) > 1)
        comparable = outcome.like_paper and set(single) <= set(theirs)
        beside = f" The paper's BERT: {', '.join(f'{theirs[name]:.1%}' for name in single)}." if comparable else ""
        yield f"On single authors, {verifier} scores {listing}{mean}.{beside}"


def _event(found: dict[str, Any], year: int) -> Iterator[str]:
    if not found:
        yield f"No author has works both before and after {year}, and two on one side, so that event is not tested."
        return
    effects = {author: own["effect"] for author, own in found["authors"].items()}
    if np.isnan((mean := found["mean_effect"]).value):
        yield f"No other author has two works on one side of {year}, so the event cannot be told from time passing."
        return
    who = f"{len(effects)} authors on average" if len(effects) > 1 else shown(next(iter(effects)))
    clear = [shown(author) for author, effect in effects.items() if effect.low > 0 or effect.high < 0]
    if not any(np.isfinite(effect.low) for effect in effects.values()):
        verdict = "There are too few works or authors for an interval, so this may be chance."
    else:
        verdict = (
            f"The change is beyond chance for {', '.join(clear)}." if clear else "No author's change is beyond chance."
        )
    yield (
        f"Across {year}, recognition of {who} changes by {points(mean)} points, net of the change in other "
        f"authors at the same gaps. {verdict}"
    )


def _controls(figures: dict[str, Any], verifier: str) -> Iterator[str]:
    if control := figures["orthography"].get(verifier):
        yield (
            f"On pairs from two documents, {verifier} scores {control['all'].value:.1%}, and "
            f"{control['same'].value:.1%} where both are in one orthography."
        )
