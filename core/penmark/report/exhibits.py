"""The report's account of the evidence: files, documents, exclusions and flags."""

from collections import defaultdict
from collections.abc import Iterator

from penmark.cases.describing import brief
from penmark.cases.exhibit import QUESTIONED, Exhibit
from penmark.cases.flags import flags, numbered
from penmark.cases.state import State
from penmark.report.blocks import Block, heading, long_table, table, text

MOST_ROWS = 300
MOST_FILES = 2000
_ALL_DOCUMENTS = "The command “penmark case show” lists them all."
ALL_ENTRIES = "The command “penmark case log” lists them all."


def exhibits(state: State) -> Iterator[Block]:
    yield heading("Exhibits")
    if not (files := state.entries("file")):
        yield text("The case holds no files.")
        return
    yield heading("Files", 2)
    rows = [(one.number, one.body["name"], f"{one.body['bytes']:,}", one.body["sha256"]) for one in files]
    listed, *more = long_table({"Entry": 0.7, "File": 3, "Bytes": 1.2, "SHA-256": 5.7}, rows, MOST_FILES, ALL_ENTRIES)
    yield from (listed | {"hashes": 3}, *more)
    if failures := [(one.number, failure) for one in files for failure in one.body["failures"]]:
        yield from long_table({"Entry": 0.7, "Could not be read": 9.9}, failures, MOST_ROWS, ALL_ENTRIES)
    yield from _documents(state)
    yield from _exclusions(state)
    if found := [(flag.kind, flag.message) for flag in flags(state)]:
        yield heading("Flags", 2)
        yield from long_table({"Flag": 1, "Detail": 5}, found, MOST_ROWS, "The Evidence page shows them all.")


def _documents(state: State) -> Iterator[Block]:
    yield heading("Documents", 2)
    ordered = sorted(state.exhibits, key=lambda one: one.role != QUESTIONED)
    if len(ordered) > MOST_ROWS:
        groups = defaultdict(list)
        for one in ordered:
            groups[one.role, one.document.author].append(one.words)
        totals = [(*group, f"{len(words):,}", f"{sum(words):,}") for group, words in groups.items()]
        yield from long_table({"Role": 1, "Author": 4, "Documents": 1, "Words": 1}, totals, MOST_ROWS, _ALL_DOCUMENTS)
    rows = [
        (one.number, one.document.id, one.file, one.role, _author(one), one.document.date, f"{one.words:,}")
        for one in ordered
    ]
    columns = {"No.": 0.7, "Document": 3.4, "File entry": 0.8, "Role": 1.3, "Author": 2.2, "Date": 1.3, "Words": 0.9}
    yield from long_table(columns, rows, MOST_ROWS, _ALL_DOCUMENTS)


def _author(exhibit: Exhibit) -> str | None:
    claim = exhibit.claims.get("author")
    return f"{claim} (metadata, unconfirmed)" if claim else exhibit.document.author


def _exclusions(state: State) -> Iterator[Block]:
    yield heading("What was left out", 2)
    by_reason: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for exhibit in state.exhibits:
        for cut in exhibit.cuts:
            by_reason[cut.reason].append((exhibit.number, cut.end - cut.start))
    rows = [
        (reason, f"{len(cuts):,}", f"{sum(size for _, size in cuts):,}", numbered(list(dict(cuts))))
        for reason, cuts in sorted(by_reason.items())
    ]
    yield table({"Reason": 3, "Passages": 1, "Characters": 1.2, "In": 4}, rows) if rows else text("Nothing.")
    own = [
        (
            one.number,
            numbered([number for number, _ in one.body["spans"]]),
            f"Left out: {one.body['reason']}" if one.kind == "exclude" else "Restored",
            brief(one.body["wording"], 400),
        )
        for one in state.entries("exclude", "restore")
    ]
    if own:
        yield from long_table({"Entry": 0.7, "In": 1.6, "By the analyst": 2, "Passage": 6}, own, MOST_ROWS, ALL_ENTRIES)
