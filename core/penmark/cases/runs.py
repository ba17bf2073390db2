"""Analyses in the log: their inputs, settings, model versions and results, and how to run them again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import penmark
from penmark.cases.case import Case
from penmark.cases.state import State
from penmark.cases.store import encode
from penmark.intake import Document

Inputs = Mapping[str, Sequence[Document]]
Settings = Mapping[str, Any]
_VERSIONS = ("penmark", "models")


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Analysis:
    """`numbers` are the keys of a result that a replay must match.

    `implied` are the settings of a logged run that does not name them, from a release that had no choice.
    """

    title: str
    run: Callable[[Inputs, Settings], Sequence[Result]]
    numbers: tuple[str, ...]
    implied: Settings = field(default_factory=dict)


def _attribute(inputs: Inputs, settings: Settings) -> Sequence[Result]:
    options = dict(settings)
    prior = {"outsider_prior": options.pop("outsider_prior")} if "outsider_prior" in options else {}
    return penmark.Attributor(**options).fit(inputs["known"]).predict(inputs["questioned"], **prior)


def _verify(inputs: Inputs, settings: Settings) -> Sequence[Result]:
    verifier = penmark.Verifier(reference=inputs.get("reference", ()), **settings)
    return [verifier.verify(inputs["known"], document) for document in inputs["questioned"]]


def _segment(inputs: Inputs, settings: Settings) -> Sequence[Result]:
    return list(map(penmark.Segmenter(**settings).segment, inputs["questioned"]))


ANALYSES = {
    "attribution": Analysis(
        "Who wrote it?", _attribute, ("author", "ranking", "outsider_probability"), {"solver": "exact"}
    ),
    "verification": Analysis("Did one person write both?", _verify, ("log10_lr", "interval")),
    "segmentation": Analysis("Where does the writer change?", _segment, ("segment_authors", "probabilities")),
}


def run(case: Case, analysis: str, inputs: Inputs, **settings: Any) -> int:
    """Analyses the "questioned" texts, given any "known" and "reference" ones, and logs the run."""
    return log_run(case, analysis, inputs, ANALYSES[analysis].run(inputs, settings))


def log_run(case: Case, analysis: str, inputs: Inputs, results: Sequence[Result]) -> int:
    """The run's entry number. The same run with the same result is logged once, however often it is shown.

    The texts are stored as they were analysed, so later edits do not disturb a replay.
    """
    records = [result.to_dict() for result in results]
    # A stand-in may answer for some texts; the run is that of the method asked for.
    model = next((one["model"] for one in records if one["model"]["method"] != "default"), records[0]["model"])
    authors = sorted({one.author for one in inputs.get("known", ()) if one.author})
    subjects = _subjects(case.state(), analysis, inputs["questioned"], authors)
    with case.transaction(write=True) as store:
        body = {
            "analysis": analysis,
            "settings": {
                name: value
                for name, value in model.items()
                if value is not None and name not in _VERSIONS and not name.endswith("_sha256")
            },
            "versions": {name: model[name] for name in _VERSIONS if model.get(name)},
            "inputs": {side: store.put_documents(documents) for side, documents in inputs.items() if documents},
            "known_authors": authors,
            "subjects": store.put_json(subjects),
            "results": store.put_json(records),
        }
        earlier = (entry.number for entry in store.entries(kind="run") if entry.body == body)
        return next(earlier, None) or store.append("run", body)


def log_finding(case: Case, run_number: int, result: int, account: object) -> None:
    """Keeps the figures and validation of the run's result at that place, as the analyst saw them.

    The report gives in full the last finding on each subject, and sets the other runs beside it.
    """
    with case.transaction(write=True) as store:
        (logged,) = (entry.body for entry in store.entries(kind="run") if entry.number == run_number)
        topic = store.get_json(logged["subjects"])[result]
        body = {"run": run_number, "result": result, "subject": topic, "account": store.put_json(account)}
        if [entry.body for entry in store.entries(kind="finding") if entry.body["subject"] == topic][-1:] != [body]:
            store.append("finding", body)


def _subjects(state: State, analysis: str, questioned: Sequence[Document], authors: Sequence[str]) -> list[str]:
    """For each document, a name shared by the runs that put this question about it, whatever their settings.

    An exhibit stays the same subject when it is edited. Any other text is known by its hash.
    """
    numbers = {(one.document.id, one.document.text): one.number for one in state.exhibits}
    suspects = authors if analysis == "verification" else []
    return [encode([analysis, numbers.get((one.id, one.text)) or one.sha256, *suspects]) for one in questioned]
