"""What differs at one boundary, and the likeness of all segments."""

import numpy as np
import streamlit as st

from penmark.attribution.results import percent
from penmark.plots.influences import influence_figure
from penmark.plots.markup import by_writer, table
from penmark.plots.similarity import similarity_figure
from penmark.segmentation.results import Segmentation
from penmark.segmentation.segmenter import Segmenter
from penmark.ui import display

_MOST_BOUNDARIES_LISTED = 300
_MOST_INFLUENCES = 12


def show(segmenter: Segmenter, result: Segmentation) -> None:
    st.header("The evidence", anchor=False, divider="gray")
    unit = result.model.unit
    likeliest = np.argsort(-np.add(result.probabilities, result.changes), kind="stable")[
        :_MOST_BOUNDARIES_LISTED
    ].tolist()
    boundary = st.selectbox(
        "Look at a boundary, the likeliest first",
        likeliest,
        format_func=lambda at: f"Between {unit}s {at + 1} and {at + 2}: {percent(result.probabilities[at])}",
    )
    with st.spinner("Weighing the evidence…"):
        explanation = segmenter.explain(result, boundary)
    left, right = st.columns(2, gap="large")
    with left:
        rows = [
            (one.habit[0].upper() + one.habit[1:], f"{one.before:.3g}", f"{one.after:.3g}")
            for one in explanation.differences
        ]
        before, after = f"Before ({explanation.start + 1}–{boundary + 1})", f"After ({boundary + 2}–{explanation.end})"
        if rows:
            st.html(table(["What differs most", before, after], rows))
        else:
            st.caption("No countable habit differs by more than chance would have it.")
        beside = slice(boundary, boundary + 2)
        st.html(by_writer(result.segments[beside], result.segment_authors[beside], boundary + 1, False))
    if explanation.influences:
        with right:
            strongest = sorted(explanation.influences.items(), key=lambda item: -abs(item[1]))
            bars = sorted(strongest[:_MOST_INFLUENCES], key=lambda item: -item[1])
            bars.append(("All other features", sum(value for _, value in strongest[_MOST_INFLUENCES:])))
            axis = "SHAP value: one writer (−) or a change (+)"
            display.chart(influence_figure("What the detector weighed here", axis, bars, 2), "boundary")
            st.caption(
                "A SHAP value is how far a feature moves the log odds of a change here from those of an average "
                "boundary. A change of subject counts too, so read the passage before you rely on it."
            )
    display.chart(similarity_figure(segmenter.similarity(result), unit), "similarity")
    st.caption("A bright square along the diagonal is a run in one style. A dark cross is a passage unlike the rest.")
