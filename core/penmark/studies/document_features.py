"""Which features of a whole document tell one author from several? Experiment I of Oloo, Wanzare and Otieno 2022."""

from collections.abc import Sequence

import numpy as np

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.jobs.context import Context
from penmark.segmentation.forest_kmeans import DOCUMENT_FEATURES
from penmark.segmentation.mixtures import LabelledDocument
from penmark.studies.drop_column import Forests, Ranking, rank_features
from penmark.studies.findings import Findings
from penmark.studies.measuring import DOCUMENT_NAMES, Measured, draw_documents, measure
from penmark.studies.ranking_report import FEWEST_DOCUMENTS, answers_chart, can_learn, correlation_chart, report_ranking
from penmark.studies.style_change_paper import TOP_DOCUMENT


def run(context: Context, records: list[Record], documents: int, repeats: int, trees: int, seed: int) -> Findings:
    drawn = draw_documents(records, documents, seed)
    several = several_authors(drawn)
    if not can_learn(several.tolist()):
        raise PenmarkError(
            f"this study needs {FEWEST_DOCUMENTS // 2} documents by one author and as many by several; "
            f"there are {np.sum(~several)} and {several.sum()}"
        )
    measured = measure(context.part(0, 0.4), drawn)
    forests = Forests(repeats, trees, seed)
    ranking = rank_documents(context.part(0.4, 1), measured, forests)
    found = report_ranking(ranking, several, "tells one author from several", TOP_DOCUMENT, DOCUMENT_FEATURES)
    alone = float(forests.trial(columns(measured, DOCUMENT_FEATURES), several)["accuracies"].mean())
    found.statements.append(f"With the paper's three optimal features alone, the accuracy is {alone:.1%}.")
    found.figures["accuracy_of_optimal_set"] = alone
    found.sample.update(available=len(records))
    found.charts.extend(answers_chart("Authors, by the forest", several, ranking.answers, ["One", "Several"]))
    found.charts.extend(correlation_chart(measured.by_document, DOCUMENT_NAMES, ranking, TOP_DOCUMENT))
    return found


def several_authors(documents: Sequence[LabelledDocument]) -> np.ndarray:
    return np.array([document.several_authors for document in documents], bool)


def columns(measured: Measured, names: Sequence[str]) -> np.ndarray:
    return measured.by_document[:, [DOCUMENT_NAMES.index(name) for name in names], None]


def rank_documents(context: Context, measured: Measured, forests: Forests) -> Ranking:
    table = columns(measured, DOCUMENT_NAMES)
    return rank_features(context, DOCUMENT_NAMES, table, several_authors(measured.documents), forests)
