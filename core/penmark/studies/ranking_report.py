"""What Experiments I and II both say and show about a ranking."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from penmark.studies import findings
from penmark.studies.drop_column import Ranking
from penmark.studies.findings import Chart, Findings

TOP = 15
CORRELATIONS = "Correlations"
FEWEST_DOCUMENTS = 10


def can_learn(labels: Sequence[object]) -> bool:
    """Whether there are enough documents, with enough outside the commonest class, for five folds."""
    counts = sorted(Counter(labels).values())
    return len(labels) >= FEWEST_DOCUMENTS and sum(counts[:-1]) >= FEWEST_DOCUMENTS / 2


def report_ranking(
    ranking: Ranking, labels: np.ndarray, task: str, papers: Sequence[str], optimal: Sequence[str]
) -> Findings:
    """`papers` are the paper's top features at this level, and `optimal` those of its conclusion."""
    commonest = np.unique(labels, return_counts=True)[1].max() / len(labels)
    total, margin = len(ranking.names), float(np.median(ranking.margins))
    clear = list(compress(ranking.names, ranking.importances > ranking.margins))
    clear_by_brier = list(compress(ranking.names, ranking.brier_rises > ranking.brier_margins))
    shared = [name for name in ranking.names[:TOP] if name in papers]
    by_chance = TOP * len(papers) / total
    by_brier = np.argsort(-ranking.brier_rises, kind="stable")
    statements = [
        f"The forest {task} in {ranking.accuracy:.1%} of {len(labels):,} documents. "
        f"Always giving the commonest answer gets {commonest:.1%}.",
        f"Of {total} features, those whose 95% interval lies above zero: {', '.join(clear) or 'none'}. "
        f"A typical interval is ±{margin:.3f}, so smaller differences in importance may be noise.",
        f"By the steadier Brier score, {ranking.names[by_brier[0]]} comes first, and these lie above zero: "
        f"{', '.join(clear_by_brier) or 'none'}. With so many features, one or two may do so by chance.",
        f"Our top {TOP} holds {len(shared)} of the paper's top {len(papers)}, where chance would give "
        f"{by_chance:.1f}: {', '.join(shared) or 'none'}.",
        f"Our ranks for the paper's optimal set: {', '.join(f'{name} {ranking.rank(name)}' for name in optimal)}.",
    ]
    figures = {
        "accuracy": ranking.accuracy,
        "commonest_answer": float(commonest),
        "ranking": ranking.names,
        "above_zero": clear,
        "above_zero_by_brier": clear_by_brier,
        "median_margin": margin,
        "shared_with_paper": shared,
        "shared_by_chance": by_chance,
    }
    star = f"★ marks the paper's top {len(papers)}."
    charts = [
        findings.bars(
            "Drop-column importance",
            "Accuracy lost without the feature",
            ranking.names,
            {"Importance": ranking.importances},
            {"Importance": ranking.margins},
            papers,
            f"Lines are 95% intervals. A feature with a close substitute scores near zero. {star}",
        ),
        findings.bars(
            "Drop-column importance, by probabilities",
            "Rise in Brier score without the feature",
            [ranking.names[at] for at in by_brier],
            {"Importance": ranking.brier_rises[by_brier]},
            {"Importance": ranking.brier_margins[by_brier]},
            papers,
            f"The same forests, scored by the squared error of their probabilities. {star}",
        ),
    ]
    return Findings(
        {"documents": len(labels), "features": total}, statements, figures, findings.section("Importance", charts)
    )


def answers_chart(title: str, labels: np.ndarray, answers: np.ndarray, classes: Sequence[str] = ()) -> list[Chart]:
    names = classes or [str(label) for label in np.unique(labels)]
    return findings.section("Answers", [findings.confusion(title, names, confusion_matrix(labels, answers))])


def correlation_chart(rows: np.ndarray, names: Sequence[str], ranking: Ranking, papers: Sequence[str]) -> list[Chart]:
    shown = [name for name in names if name in ranking.names[:TOP] or name in papers]
    values = pd.DataFrame(rows, columns=list(names))[shown].corr("spearman")
    note = f"Spearman's ρ, for our top {TOP} and the paper's."
    return findings.section(
        CORRELATIONS, [findings.correlations("Correlation of the top features", shown, values, note)]
    )
