"""The probability of each candidate, and of an outsider."""

import plotly.graph_objects as go

from penmark.attribution.results import Attribution, percent
from penmark.plots.style import NEUTRAL, author_colours, bar_figure

MOST_BARS = 10


def probability_figure(result: Attribution) -> go.Figure:
    colours = author_colours([candidate.author for candidate in result.ranking])
    bars = [(one.author, one.probability, colours[one.author]) for one in result.ranking[:MOST_BARS]]
    if rest := result.ranking[MOST_BARS:]:
        bars.append((f"The other {len(rest):,} together", sum(one.probability for one in rest), NEUTRAL))
    if result.outsider_probability:
        bars.append(("None of these", result.outsider_probability, NEUTRAL))
    names, values, shades = zip(*bars, strict=True)
    figure = bar_figure("Who is the author?", "Probability", names, values, shades, list(map(percent, values)))
    return figure.update_xaxes(range=[0, 1.12], tickformat=".0%", tickvals=[0, 0.25, 0.5, 0.75, 1])
