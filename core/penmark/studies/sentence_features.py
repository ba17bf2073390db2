"""Which features of sentences tell how often the writer changes? Experiment II of Oloo, Wanzare and Otieno 2022."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import spearmanr

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.jobs.context import Context
from penmark.segmentation.forest_kmeans import SENTENCE_FEATURES
from penmark.segmentation.mixtures import LabelledDocument
from penmark.studies import findings
from penmark.studies.document_features import rank_documents, several_authors
from penmark.studies.drop_column import Forests, Ranking, rank_features
from penmark.studies.findings import Findings
from penmark.studies.measuring import SENTENCE_NAMES, Measured, draw_documents, measure
from penmark.studies.ranking_report import (
    CORRELATIONS,
    FEWEST_DOCUMENTS,
    TOP,
    answers_chart,
    can_learn,
    correlation_chart,
    report_ranking,
)
from penmark.studies.style_change_paper import TOP_SENTENCE


def run(context: Context, records: list[Record], documents: int, repeats: int, trees: int, seed: int) -> Findings:
    drawn = draw_documents(records, documents, seed)
    places, changes = change_counts(drawn)
    measured = measure(context.part(0, 0.3), drawn)
    forests = Forests(repeats, trees, seed)
    both_levels = can_learn(several_authors(drawn).tolist())
    ranking = rank_sentences(context.part(0.3, 0.65 if both_levels else 1), measured, forests)
    found = report_ranking(ranking, changes, "finds the number of changes", TOP_SENTENCE, SENTENCE_FEATURES)
    sentences = np.vstack([measured.by_sentence[place] for place in places])
    found.sample.update(sentences=len(sentences), drawn=len(drawn), available=len(records))
    found.charts.extend(answers_chart("Number of changes, by the forest", changes, ranking.answers))
    if both_levels:
        _compare_levels(found, rank_documents(context.part(0.65, 1), measured, forests), ranking)
    found.charts.extend(correlation_chart(sentences, SENTENCE_NAMES, ranking, TOP_SENTENCE))
    return found


def change_counts(documents: Sequence[LabelledDocument]) -> tuple[list[int], np.ndarray]:
    """The places of the documents that have a known change, and how many each has."""
    counts = {place: sum(one.changes) for place, one in enumerate(documents) if one.changes and any(one.changes)}
    if not can_learn(list(counts.values())):
        raise PenmarkError(
            f'this study needs {FEWEST_DOCUMENTS} documents by several authors whose truth lists the "changes", '
            f"{FEWEST_DOCUMENTS // 2} of them with other than the commonest number of changes; "
            f"{len(counts)} list any change"
        )
    return list(counts), np.array(list(counts.values()))


def rank_sentences(context: Context, measured: Measured, forests: Forests) -> Ranking:
    places, changes = change_counts(measured.documents)
    table = np.array([summarise(measured.by_sentence[place]) for place in places])
    return rank_features(context, SENTENCE_NAMES, table, changes, forests)


def summarise(sentences: np.ndarray) -> np.ndarray:
    """Shape (features, 3): the mean, the standard deviation, and the mean step from one sentence to the next."""
    steps = np.abs(np.diff(sentences, axis=0)).sum(axis=0) / max(len(sentences) - 1, 1)
    return np.column_stack([sentences.mean(axis=0), sentences.std(axis=0), steps])


def _compare_levels(found: Findings, by_document: Ranking, by_sentence: Ranking) -> None:
    ranks = np.array([[by_document.rank(name), by_sentence.rank(name)] for name in by_sentence.names])
    both = [name for name in by_sentence.names[:TOP] if by_document.rank(name) <= TOP]
    agreement = float(spearmanr(ranks).statistic)
    found.statements.append(
        f"The document and sentence ranks have a correlation of {agreement:.2f}. "
        f"In the top {TOP} at both levels: {', '.join(both) or 'none'}."
    )
    found.figures.update(level_correlation=agreement, top_at_both_levels=both)
    axes = ("Rank at document level", "Rank at sentence level")
    note = "The best are at the top left. The paper's optimal sentence features are named; hover for the others."
    chart = findings.rank_scatter(
        "Document against sentence rank", axes, by_sentence.names, ranks, SENTENCE_FEATURES, note
    )
    found.charts.extend(findings.section(CORRELATIONS, [chart]))
