"""The candidates' probabilities, and what speaks for and against one of them."""

import streamlit as st

from penmark.attribution.attributor import Attributor
from penmark.attribution.explanation import Explanation
from penmark.attribution.results import Attribution, percent, to_csv, to_json
from penmark.intake import Document
from penmark.plots.glossary import NOTATION
from penmark.plots.influences import FOR_OR_AGAINST, feature_figure, influence_figure
from penmark.plots.markup import author_mark, colour_key, in_context, table
from penmark.plots.probabilities import probability_figure
from penmark.plots.style import author_colours
from penmark.ui import display
from penmark.ui.attribution.fitting import Answers
from penmark.ui.frame import part

_MOST_EXPLAINED = 100


@part
def show(answers: Answers, chosen: int) -> None:
    document, result = answers.questioned[chosen], answers.results[chosen]
    display.section("The evidence")
    text_column, chart_column = st.columns(2, gap="large")
    with chart_column:
        display.chart(probability_figure(result), "probabilities")
    with text_column:
        leading = [candidate.author for candidate in result.ranking[:_MOST_EXPLAINED]]
        # A key that follows the answer goes back to the likeliest candidate when the text changes.
        author = st.selectbox("What speaks for and against", leading, key=f"explained {answers.key} {result.sha256}")
        explanation = _explain(answers.key, result.sha256, author, answers.attributor, document)
        st.html(colour_key("speaks for", "speaks against", bool(result.shared)))
        display.marked_text(document.text, explanation.passages, result.shared, f"part {result.sha256}")
        if explanation.networks:
            display.small("The colours show the Style NN's n-grams only: the other shares stand at no one place.")
            shares = influence_figure("Each network's share of the score", FOR_OR_AGAINST, explanation.networks.items())
            display.chart(shares, "networks")
            display.terms(*explanation.networks)
        with st.container(horizontal=True):
            display.download("Download CSV", "attribution.csv", lambda: to_csv(answers.results))
            display.download("Download JSON", "attribution.json", lambda: to_json(answers.results))
    if explanation.influences:
        with chart_column:
            display.chart(feature_figure(explanation), "features", f"{_sum(explanation)} {NOTATION}")
        _in_context(explanation)
    _folded(result, explanation)


def _sum(explanation: Explanation) -> str:
    rest = "all the rest, with the LSTM and the CNN" if explanation.networks else "the many weaker ones"
    return (
        f"The starting score ({explanation.base:.3f}), these features "
        f"({explanation.score - explanation.base - explanation.remainder:+.3f}) and {rest} "
        f"({explanation.remainder:+.3f}) add up to the score, {explanation.score:.3f}."
    )


def _in_context(explanation: Explanation) -> None:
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
    with st.expander("Each feature in context", expanded=True):
        st.html(table(["Feature", "SHAP", "Uses", "In the questioned text", "In the known texts"], rows))


def _folded(result: Attribution, explanation: Explanation) -> None:
    left, right = st.columns(2, gap="large")
    with left.expander("Every candidate's probability"):
        colours = author_colours([one.author for one in result.ranking])
        display.long_table(
            ["Candidate", "Probability", "Score"],
            result.ranking,
            lambda one: (author_mark(one.author, colours), percent(one.probability), f"{one.score:+.3f}"),
            "ranking",
        )
    if len(explanation.families) > 1:
        with right.expander("All features, by kind", key="by_kind", on_change="rerun") as folded:
            if folded.open:
                families = sorted(explanation.families.items(), key=lambda family: -family[1])
                display.chart(influence_figure("What the score rests on", FOR_OR_AGAINST, families), "kinds")


@st.cache_resource(scope="session", max_entries=20, show_spinner="Weighing the evidence…", show_time=True)
def _explain(key: str, text_hash: str, author: str, _attributor: Attributor, _document: Document) -> Explanation:
    return _attributor.explain(_document, author)
