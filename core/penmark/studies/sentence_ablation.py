"""Which sentence features help k-means to count the authors? Experiment III of Oloo, Wanzare and Otieno 2022."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np

from penmark.errors import PenmarkError
from penmark.evidence.oci import author_count_oci, count_confusion
from penmark.intake.corpus import Record
from penmark.jobs.context import Arrays, Context, batches, checkpoint_key
from penmark.segmentation.forest_kmeans import DOCUMENT_FEATURES, SENTENCE_FEATURES
from penmark.segmentation.sentence_clusters import MOST_CLUSTERS, cluster_counts
from penmark.studies import findings
from penmark.studies.document_features import columns, several_authors
from penmark.studies.drop_column import Forests
from penmark.studies.findings import Chart, Findings
from penmark.studies.measuring import DOCUMENT_NAMES, SENTENCE_NAMES, Measured, draw_documents, measure
from penmark.studies.ranking_report import TOP, can_learn
from penmark.studies.removal import Removals, remove_in_turn
from penmark.studies.sentence_features import change_counts, rank_sentences
from penmark.studies.style_change_paper import INFLUENCES, TOP_SENTENCE

_BATCH = 10
_MOST_AUTHORS = 20
_OURS, _PAPERS, _OPTIMAL = f"Our top {TOP}", f"The paper's top {TOP}", "The paper's optimal sets"


@dataclass(frozen=True)
class _AuthorCounter:
    """Counts by k-means in the documents that `several` marks, and answers 1 for the rest."""

    measured: Measured
    truth: np.ndarray
    several: np.ndarray
    seed: int

    def counts(self, context: Context, names: Sequence[str], subsets: np.ndarray) -> np.ndarray:
        """Shape (subsets, documents)."""
        wanted = [SENTENCE_NAMES.index(name) for name in names]
        tables = [table[:, wanted] for table in compress(self.measured.by_sentence, self.several)]
        count = partial(_count_clusters, subsets, self.seed)
        key = checkpoint_key("clusters", tables, subsets, self.seed)
        parts = context.map(key, count, batches(tables, _BATCH), f"Clustering, {_BATCH} documents a step")
        counts = np.ones((len(self.truth), len(subsets)), int)
        if parts:
            counts[self.several] = np.vstack([part["counts"] for part in parts]).clip(2)
        return counts.T

    def with_all(self, context: Context, names: Sequence[str]) -> np.ndarray:
        return self.counts(context, names, np.ones((1, len(names)), bool))[0]

    def ablate(self, context: Context, names: Sequence[str], orders: int) -> Removals:
        def errors(subsets: np.ndarray) -> np.ndarray:
            return np.array([author_count_oci(self.truth, row) for row in self.counts(context, names, subsets)])

        return remove_in_turn(len(names), orders, self.seed, errors)


def run(
    context: Context, records: list[Record], documents: int, repeats: int, trees: int, seed: int, orders: int
) -> Findings:
    drawn = draw_documents(records, documents, seed)
    change_counts(drawn)  # refuses before the slow work
    for document in drawn:
        if document.authors is None or document.authors > _MOST_AUTHORS:
            raise PenmarkError(f'{document.id}: this study needs the number of "authors", {_MOST_AUTHORS} at most')
    truth = np.array([document.authors for document in drawn])
    measured = measure(context.part(0, 0.3), drawn)
    forests = Forests(repeats, trees, seed)
    ours = rank_sentences(context.part(0.3, 0.6), measured, forests).names[:TOP]
    counter, optimal = (
        _AuthorCounter(measured, truth, _judged_several(measured, names, forests), seed)
        for names in (DOCUMENT_NAMES, DOCUMENT_FEATURES)
    )
    answers = {
        _OURS: counter.with_all(context.part(0.6, 0.6), ours),
        _PAPERS: counter.with_all(context.part(0.6, 0.6), TOP_SENTENCE),
        _OPTIMAL: optimal.with_all(context.part(0.6, 0.6), SENTENCE_FEATURES),
    }
    of_ours = counter.ablate(context.part(0.6, 0.8), ours, orders)
    of_papers = counter.ablate(context.part(0.8, 1), TOP_SENTENCE, orders)
    found = _report(truth, answers, ours, of_ours, of_papers)
    found.sample.update(sentences=sum(map(len, measured.by_sentence)), orders=orders, available=len(records))
    if not can_learn((truth > 1).tolist()):
        found.statements.append("Too few documents have one author to train the forest, so all are clustered.")
    return found


def _count_clusters(subsets: np.ndarray, seed: int, tables: Sequence[np.ndarray]) -> Arrays:
    return {"counts": np.array([cluster_counts(table, subsets, seed) for table in tables], np.int8)}


def _judged_several(measured: Measured, names: Sequence[str], forests: Forests) -> np.ndarray:
    """The silhouette is undefined for one cluster, so the document forest decides that case, out of fold."""
    several = several_authors(measured.documents)
    if not can_learn(several.tolist()):
        return np.ones(len(several), bool)
    return forests.trial(columns(measured, names), several)["answers"][0]


def _report(
    truth: np.ndarray, answers: dict[str, np.ndarray], ours: list[str], of_ours: Removals, of_papers: Removals
) -> Findings:
    scores = {name: author_count_oci(truth, counts) for name, counts in answers.items()}
    floor, constant = min((author_count_oci(truth, np.full_like(truth, k)), k) for k in range(2, MOST_CLUSTERS + 1))
    here = dict(zip(TOP_SENTENCE, of_papers.influences, strict=True))
    same_sign = [name for name, theirs in INFLUENCES.items() if here[name] * theirs > 0]
    confirmed = [name for name in SENTENCE_FEATURES if here[name] > 0]
    helpful = [name for name, low in zip(ours, of_ours.influences - of_ours.margins, strict=True) if low > 0]
    statements = [
        f"k-means counts the authors with an OCI of {scores[_OURS]:.3f} on our top {TOP} features. "
        f"Lower is better, and always answering {constant} scores {floor:.3f}.",
        f"The paper's top {TOP} score {scores[_PAPERS]:.3f}, and its optimal sets {scores[_OPTIMAL]:.3f}.",
        f"{len(same_sign)} of the paper's {len(INFLUENCES)} influences have the same sign here, where chance would "
        f"give half. Of its six optimal features, these help here too: {', '.join(confirmed) or 'none'}.",
        f"Of our top {TOP}, those whose 95% interval lies above zero: {', '.join(helpful) or 'none'}.",
    ]
    figures = {"oci": scores, "oci_of_best_constant": floor, "same_sign_as_paper": same_sign, "helpful": helpful}
    left = np.arange(TOP, 0, -1)
    curves = {_OURS: np.column_stack([left, of_ours.curve]), _PAPERS: np.column_stack([left, of_papers.curve])}
    ablation = [
        _influence_chart("Influences beside the paper's", TOP_SENTENCE, of_papers, beside_paper=True),
        _influence_chart(f"Influences of our top {TOP}", ours, of_ours, beside_paper=False),
        findings.curves("Error as features are removed", ("Features left", "Mean OCI"), curves),
    ]
    counted = (_count_chart(name, truth, counts) for name, counts in answers.items())
    charts = findings.section("Ablation", ablation) + findings.section("Answers", counted)
    sample = {"documents": len(truth), "by_several_authors": int(np.sum(truth > 1))}
    return Findings(sample, statements, figures, charts)


def _influence_chart(title: str, names: Sequence[str], removals: Removals, beside_paper: bool) -> Chart:
    order = np.argsort(-removals.influences, kind="stable")
    ranked = [names[at] for at in order]
    series = {"Here": removals.influences[order]}
    if beside_paper:
        series["The paper, on PAN 2019"] = np.array([INFLUENCES.get(name, np.nan) for name in ranked])
    note = "Lines are 95% intervals over the orders, for these documents alone. ★ marks the paper's optimal six."
    margins = {"Here": removals.margins[order]}
    return findings.bars(title, "Rise in OCI on removal", ranked, series, margins, SENTENCE_FEATURES, note)


def _count_chart(name: str, truth: np.ndarray, counts: np.ndarray) -> Chart:
    matrix = count_confusion(truth, counts)
    return findings.confusion(f"Number of authors: {name.lower()}", [str(k + 1) for k in range(len(matrix))], matrix)
