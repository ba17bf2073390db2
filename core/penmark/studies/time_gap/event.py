"""Did an event change how an author writes, by more than the years between the works would anyway?"""

from typing import Any

import numpy as np

from penmark.studies.findings import Chart, shares, table
from penmark.studies.time_gap.outcome import INTERVALS, Outcome, percent, points, shown
from penmark.studies.time_gap.pairs import ACROSS, CONTROLS, WITHIN
from penmark.studies.time_gap.statistics import Resampled, average

_GROUPS = (WITHIN, CONTROLS[WITHIN], ACROSS, CONTROLS[ACROSS])


def across_event(outcome: Outcome, verifier: str, year: int) -> tuple[list[Chart], dict[str, Any]]:
    found: dict[str, Any] = {}
    lines, effects = [], []
    for subject in dict.fromkeys(outcome.subjects[~outcome.in_test_sets].tolist()):
        groups = {kind: (outcome.subjects == subject) & (outcome.kinds == kind) for kind in _GROUPS}
        own: dict[str, Any] = {kind: outcome.share_right(verifier, rows) for kind, rows in groups.items()}
        own["years_apart"] = [outcome.years[rows].mean() if rows.any() else np.nan for rows in groups.values()]
        effects.append(_effect(outcome, verifier, groups))
        own["effect"] = effects[-1].estimate
        alike = {kind: rows & outcome.same_orthography for kind, rows in groups.items()}
        own["effect_in_same_orthography"] = _effect(outcome, verifier, alike).estimate
        found[subject] = own
        cells = (
            percent(own[kind]) + f", {gap:.0f} y" * bool(np.isfinite(gap))
            for kind, gap in zip(_GROUPS, own["years_apart"], strict=True)
        )
        lines.append([shown(subject), *cells, points(own["effect"]), points(own["effect_in_same_orthography"])])
    titles = [f"On one side of {year}", "Others, at those gaps", f"Across {year}", "Others, at the gaps across"]
    series = {title: [own[kind] for own in found.values()] for kind, title in zip(_GROUPS, titles, strict=True)}
    note = (
        "Every pair is two works by one author. Beside each pair stands another author's, as many years apart as can "
        f"be found, that does not span {year}. Works of {year} itself are left out. {INTERVALS}"
    )
    chart = shares(
        f"Across {year}: {verifier}", "Pairs recognised as by one author", list(map(shown, found)), series, note
    )
    header = ["Author", *titles, "The event's effect", "In the same orthography"]
    if not outcome.same_orthography.any():
        header, lines = header[:-1], [line[:-1] for line in lines]
    note = (
        "Pairs recognised, and their mean years apart. The effect, in points, is the author's change from one side "
        "to across, less the other authors' change. Below zero, the author became harder to recognise than time "
        "alone explains; a change of genre, subject or edition would do that too."
    )
    return [chart, table(f"The effect of {year}: {verifier}", header, lines, note)], {
        "authors": found,
        "mean_effect": average(effects).estimate,
    }


def _effect(outcome: Outcome, verifier: str, groups: dict[str, np.ndarray]) -> Resampled:
    """A difference in differences."""
    means = {kind: outcome.resampler.mean(outcome.right[verifier], rows) for kind, rows in groups.items()}
    return (means[ACROSS] - means[WITHIN]) - (means[CONTROLS[ACROSS]] - means[CONTROLS[WITHIN]])
