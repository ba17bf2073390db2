"""What a report says, and in what order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from penmark.attribution.known import listed
from penmark.attribution.methods import METHODS as ATTRIBUTORS
from penmark.cases import Case
from penmark.cases.checking import check_hashes
from penmark.cases.describing import describe, settings_text
from penmark.cases.runs import ANALYSES
from penmark.cases.state import NOTES, State
from penmark.cases.store import Entry, Store
from penmark.errors import PenmarkError
from penmark.report import standing
from penmark.report.blocks import Block, Report, heading, long_table, showable, table, text
from penmark.report.drawing import to_svg
from penmark.report.exhibits import ALL_ENTRIES, MOST_FILES, MOST_ROWS, exhibits
from penmark.segmentation.methods import METHODS as DETECTORS
from penmark.verification.methods import available_methods
from penmark.version import __version__


@dataclass(frozen=True)
class _Run:
    """`current` says that the case holds every text of the run, as it was analysed."""

    entry: Entry
    results: Sequence[dict[str, Any]]
    subjects: Sequence[str]
    current: bool

    @property
    def analysis(self) -> str:
        return self.entry.body["analysis"]

    @property
    def method(self) -> str:
        key = self.entry.body["settings"]["method"]
        methods: dict[str, Any] = {"attribution": ATTRIBUTORS, "segmentation": DETECTORS}
        return getattr((methods.get(self.analysis) or available_methods()).get(key), "title", key)

    @property
    def how(self) -> str:
        settings = {name: value for name, value in self.entry.body["settings"].items() if name != "method"}
        reference = ["with a reference population"] if "reference" in self.entry.body["inputs"] else []
        return "; ".join([self.method, settings_text(settings), *reference])

    @property
    def against(self) -> str:
        authors = self.entry.body["known_authors"]
        return f", against {listed(authors)}" if authors else ""


def describe_case(case: Case) -> Report:
    state = case.state()
    with case.transaction() as store:
        if faults := check_hashes(store):
            raise PenmarkError(f"No report can be made of this case. {faults[0]}")
        runs = _runs(state, store)
        latest = {entry.body["subject"]: entry.body for entry in state.entries("finding")}
        findings = [body | {"account": store.get_json(body["account"])} for body in latest.values()]
    blocks = [
        *_opening(state),
        *_summary(findings, runs),
        *_question(state, list(runs.values())),
        *exhibits(state),
        *_method(list(runs.values())),
        *_findings(findings, runs),
        *standing.limits(),
        heading(NOTES["notes"]),
        text(state.notes.get("notes") or "None."),
        *standing.terms([block for finding in findings for block in finding["account"]]),
        *_log(state, list(runs.values())),
    ]
    drawn = [
        {"kind": "figure", "text": block["text"], "svg": to_svg(block["plotly"])} if "plotly" in block else block
        for block in blocks
    ]
    return Report(showable(f"Authorship report: {state.name}"), f"Last hash of the log: {state.last_hash}", drawn)


def _runs(state: State, store: Store) -> dict[int, _Run]:
    held = {
        (one.document.id, one.document.author, one.document.date, one.document.text, one.role) for one in state.exhibits
    }
    in_any_role = {labels[:-1] for labels in held}
    current: dict[tuple[str, str], bool] = {}
    runs = {}
    for entry in state.entries("run"):
        inputs = entry.body["inputs"].items()
        for side, digest in inputs - current.keys():
            texts = [(one.id, one.author, one.date, one.text) for one in store.get_documents(digest)]
            current[side, digest] = all(
                one in in_any_role if side == "questioned" else (*one, side) in held for one in texts
            )
        results, subjects = (store.get_json(entry.body[key]) for key in ("results", "subjects"))
        runs[entry.number] = _Run(entry, results, subjects, all(map(current.get, inputs)))
    return runs


def _opening(state: State) -> Iterator[Block]:
    by = f" by {analyst}" if (analyst := state.notes.get("analyst")) else ""
    yield text(f"Prepared{by} with Penmark {__version__}, from the case as it stood at {state.log[-1].time} UTC.")


def _summary(findings: Sequence[dict[str, Any]], runs: dict[int, _Run]) -> Iterator[Block]:
    rows = []
    for finding in findings:
        run = runs[finding["run"]]
        result = run.results[finding["result"]]
        rows.append((f"{ANALYSES[run.analysis].title} {result['id']}{run.against}", result["statement"]))
    if rows:
        yield table({"Question": 2, "Finding": 3}, rows)
        yield text("Read each finding with its notes, its validation and the other runs, and with the limits.", "small")


def _question(state: State, runs: Sequence[_Run]) -> Iterator[Block]:
    yield heading("Question and propositions")
    yield text(state.notes.get("question") or "The analyst has not recorded the question.")
    for key in ("first_proposition", "second_proposition"):
        if state.notes.get(key):
            yield text(f"{NOTES[key]}: {state.notes[key]}")
    if used := dict.fromkeys(run.analysis for run in runs):
        rows = ((ANALYSES[name].title, standing.PROPOSITIONS[name]) for name in used)
        yield table({"Analysis": 1.1, "The propositions that it weighs": 3}, rows)


def _method(runs: Sequence[_Run]) -> Iterator[Block]:
    yield heading("Method")
    yield text(
        "Each file was kept as it was received. Only the writer's own words were analysed: quotations, signatures "
        "and the like were left out, as the exhibits show. Spelling, case and punctuation were left as written."
    )
    for name in dict.fromkeys(run.analysis for run in runs):
        methods = "; ".join(dict.fromkeys(run.method for run in runs if run.analysis == name))
        yield text(f"{ANALYSES[name].title} {standing.METHODS[name]} Methods run: {methods}.")
    yield from standing.verbal_scale()


def _findings(findings: Sequence[dict[str, Any]], runs: dict[int, _Run]) -> Iterator[Block]:
    yield heading("Findings")
    yield text(
        "For each question about each document, this gives the last result that the analyst looked at in full, and "
        "then every other run on it, whether or not it agreed."
        if findings
        else "No result has been looked at in full. The log lists any runs."
    )
    answers = defaultdict(list)
    for run in runs.values():
        for subject, result in zip(run.subjects, run.results, strict=True):
            answers[subject].append((run, result))
    for finding in findings:
        run = runs[finding["run"]]
        result = run.results[finding["result"]]
        yield heading(f"{ANALYSES[run.analysis].title} {result['id']}", 2)
        yield text(f"Log entry {run.entry.number}{run.against}. {run.how}.", "small")
        if not run.current:
            yield text("This run used texts that are not exhibits, or that were edited or relabelled later.", "note")
        yield from finding["account"]
        rows = [
            (
                other.entry.number,
                other.how,
                "agrees" if _verdict(one) == _verdict(result) else "DIFFERS",
                one["statement"],
            )
            for other, one in answers[finding["subject"]]
            if other is not run
        ]
        if rows:
            yield heading("Other runs on this question", 3)
            yield table({"Entry": 0.7, "Method and settings": 3, "Direction": 1.1, "Answer": 6}, rows)


def _verdict(result: dict[str, Any]) -> object:
    """Who is named, which proposition is supported, or where the changes are."""
    if result["reason"]:
        return "no answer"
    if "support" in result:
        return result["support"].partition("support")[2]
    return result["changes"] if "changes" in result else result["author"]


def _log(state: State, runs: Sequence[_Run]) -> Iterator[Block]:
    yield heading("Log of runs")
    rows = []
    for run in runs:
        answers = [f"{one['id']}: {one['statement']}" for one in run.results[:MOST_ROWS]]
        if more := len(run.results) - len(answers):
            answers.append(f"The case holds {more:,} more answers of this run.")
        versions = ", ".join(f"{name} {version[:12]}" for name, version in run.entry.body["versions"].items())
        how = f"{run.analysis.capitalize()}{run.against}: {run.how}\nVersions: {versions}"
        rows.append((run.entry.number, run.entry.time, how, "\n".join(answers)))
    yield table({"Entry": 0.7, "Time (UTC)": 1.35, "Run": 3.4, "Answer": 5.2}, rows) if rows else text("None.")
    yield heading("Everything else that was done", 2)
    others = [(entry.number, entry.time, describe(entry)) for entry in state.log if entry.kind not in ("run", "file")]
    yield from long_table({"Entry": 0.7, "Time (UTC)": 2.1, "Action": 7.9}, others, MOST_FILES, ALL_ENTRIES)
    yield heading("The chain's last hash", 2)
    yield text(state.last_hash, "hash")
    yield text(
        f"Each of the log's {len(state.log):,} entries is hashed together with the one before, so this SHA-256 "
        "covers every file, edit and run above, and changing or removing one would change it. It covers this "
        "case's runs only: it cannot show analyses made in another case, in a copy of this one, or with no case "
        "open. Times are by the analyst's own clock. To check a case against this report, run "
        "“penmark case verify CASE --hash HASH”."
    )
