"""What speaks for and against a candidate."""

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.explanation import Explanation
from penmark.attribution.results import Attribution
from penmark.intake import Document
from penmark.plots.influences import influence_figure
from penmark.plots.markup import colour_key, in_context, table
from penmark.ui import display
from penmark.ui.attribution.answer import Case

_AXIS = "SHAP value: against (−) or for (+)"


def show(case: Case, document: Document, result: Attribution) -> None:
    st.header("The evidence", anchor=False, divider="gray")
    text_column, chart_column = st.columns(2, gap="large")
    with text_column:
        author = st.selectbox("For and against", [candidate.author for candidate in result.ranking])
        explanation = _explain(case.key, result.sha256, author, case.attributor, document)
        st.html(colour_key("speaks for", "speaks against"))
        display.marked_text(document.text, explanation.passages, result.shared, f"part {result.sha256}")
        if explanation.networks:
            st.caption("The colours show the Style NN's n-grams only: the other shares stand at no one place.")
            shares = explanation.networks.items()
            display.chart(influence_figure("Each network's share of the score", _AXIS, shares, 3), "networks")
    with chart_column:
        if explanation.influences:
            bars = [(f"{one.feature}, {one.amount}", one.value) for one in explanation.influences]
            display.chart(influence_figure("The strongest features of each kind", _AXIS, bars), "features")
        rest = "all the rest, with the LSTM and the CNN" if explanation.networks else "the many weaker ones"
        st.caption(
            "A SHAP value is how far one feature moves this candidate's score from that of an average known text. "
            f"The starting score ({explanation.base:.3f}), these features "
            f"({explanation.score - explanation.base - explanation.remainder:+.3f}) and {rest} "
            f"({explanation.remainder:+.3f}) add up to the score, {explanation.score:.3f}. "
            "In names, ‹word› is any uncommon word, ‹-ed› one with that ending, ␣ a space and ¶ a paragraph's end."
        )
    with st.expander("Each feature in context", expanded=True):
        rows = (
            (
                one.feature,
                f"{one.value:+.4f}",
                one.amount if one.uses is None else one.uses,
                in_context(one.examples),
                in_context(one.known_examples),
            )
            for one in explanation.influences
        )
        st.html(table(["Feature", "SHAP", "Uses", "In the questioned text", "In the known texts"], rows))
    if len(explanation.families) > 1:
        with st.expander("All features, by kind"):
            families = sorted(explanation.families.items(), key=lambda family: -family[1])
            display.chart(influence_figure("What the score rests on", _AXIS, families, 3), "kinds-of-feature")


@st.cache_resource(scope="session", max_entries=20, show_spinner="Weighing the evidence…")
def _explain(key: str, text_hash: str, author: str, _attributor: Attributor, _document: Document) -> Explanation:
    return _attributor.explain(_document, author)
