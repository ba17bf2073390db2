"""The text coloured by writer, what differs at one boundary, and the likeness of all segments."""

import json
from collections.abc import Sequence

import numpy as np
import streamlit as st

from penmark.attribution.results import percent
from penmark.plots.change_strip import change_figure
from penmark.plots.influences import influence_figure
from penmark.plots.markup import Markup, by_writer, table
from penmark.plots.similarity import similarity_figure
from penmark.plots.style import Hand
from penmark.segmentation.explanation import BoundaryExplanation, Similarity
from penmark.segmentation.results import Segmentation
from penmark.segmentation.segmenter import Segmenter
from penmark.ui import display
from penmark.ui.frame import part

_SEGMENTS_PER_PART = {"paragraph": 80, "sentence": 400}
_MOST_BOUNDARIES_LISTED = 300
_MOST_INFLUENCES = 12


@part
def writers(result: Segmentation, hands: Sequence[Hand]) -> None:
    unit = result.model.unit
    display.chart(change_figure(result, hands), "changes")
    first_change = result.changes.index(1) if any(result.changes) else 0
    shown = display.part_shown(len(result.segments), _SEGMENTS_PER_PART[unit], f"part {result.sha256}", first_change)
    st.html(_coloured(result, hands, shown))
    display.download("Download JSON", "style-change.json", lambda: json.dumps(result.to_dict(), indent=2))


@part
def boundary(segmenter: Segmenter, result: Segmentation, hands: Sequence[Hand]) -> None:
    unit, key = result.model.unit, f"{result.sha256} {result.model}"
    likeliest = np.argsort(-np.add(result.probabilities, result.changes), kind="stable")[:_MOST_BOUNDARIES_LISTED]
    st.subheader("One boundary, closer up", anchor=False)
    left, right = st.columns(2, gap="large")
    with left:
        at = st.selectbox(
            "Look at a boundary, the likeliest first",
            likeliest.tolist(),
            format_func=lambda at: f"Between {unit}s {at + 1} and {at + 2}: {percent(result.probabilities[at])}",
            key=f"boundary {key}",
        )
        explanation = _explain(key, at, segmenter, result)
        _differences(explanation, at)
        st.html(_coloured(result, hands, slice(at, at + 2)))
    with right:
        if explanation.influences:
            _influences(explanation)
        display.chart(
            similarity_figure(_similarity(key, segmenter, result), unit),
            "similarity",
            "The cosine of each two parts' style. A yellow square along the diagonal is a run in one style, "
            "and a blue cross is a passage unlike the rest.",
        )


def _coloured(result: Segmentation, hands: Sequence[Hand], shown: slice) -> Markup:
    by_segment = [hand for hand, one in zip(hands, result.stretches, strict=True) for _ in range(one.start, one.end)]
    return by_writer(result.segments[shown], by_segment[shown], shown.start + 1, result.model.unit == "sentence")


def _differences(explanation: BoundaryExplanation, at: int) -> None:
    rows = [
        (one.habit[0].upper() + one.habit[1:], f"{one.before:.3g}", f"{one.after:.3g}")
        for one in explanation.differences
    ]
    sides = (("Before", explanation.start + 1, at + 1), ("After", at + 2, explanation.end))
    titles = [f"{side} ({first})" if first == last else f"{side} ({first}–{last})" for side, first, last in sides]
    if rows:
        st.html(table(["What differs most", *titles], rows))
    else:
        display.small("No countable habit differs by more than chance would have it.")


def _influences(explanation: BoundaryExplanation) -> None:
    strongest = sorted(explanation.influences.items(), key=lambda item: -abs(item[1]))
    bars = sorted(strongest[:_MOST_INFLUENCES], key=lambda item: -item[1])
    bars.append(("All other features", sum(value for _, value in strongest[_MOST_INFLUENCES:])))
    axis = "SHAP value, in log odds: one writer (−), a change (+)"
    display.chart(influence_figure("What the detector weighed here", axis, bars, 2), "boundary")


@st.cache_resource(scope="session", max_entries=40, show_spinner="Weighing the evidence…", show_time=True)
def _explain(key: str, at: int, _segmenter: Segmenter, _result: Segmentation) -> BoundaryExplanation:
    return _segmenter.explain(_result, at)


@st.cache_resource(scope="session", max_entries=8, show_spinner="Comparing all the parts…", show_time=True)
def _similarity(key: str, _segmenter: Segmenter, _result: Segmentation) -> Similarity:
    return _segmenter.similarity(_result)
