"""Whether a case is as it was written, and whether its work can be repeated."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from penmark.cases.case import Case
from penmark.cases.runs import ANALYSES
from penmark.cases.store import NO_HASH, Entry, Store, chained, encode, sha256
from penmark.errors import PenmarkError
from penmark.intake import read_bytes
from penmark.version import __version__

# Results are rounded to four places, and another processor may round the last one the other way.
_TOLERANCE = 2e-4


@dataclass(frozen=True)
class Check:
    """`entry` is the log entry that was repeated, or None for the hashes."""

    entry: int | None
    what: str
    ok: bool
    detail: str


def verify(case: Case, *, replay: bool = True, printed_hash: str | None = None) -> Iterator[Check]:
    """Checks the hashes; then reads each file again and replays each run. `printed_hash` is from a report."""
    with case.transaction() as store:
        faults = check_hashes(store)
        entries = [] if faults else store.entries()
    yield from (Check(None, "hashes", False, fault) for fault in faults)
    if faults:
        return
    yield Check(None, "hashes", True, f"All {len(entries):,} entries hold. The last hash is {entries[-1].hash}.")
    if printed_hash:
        at = next((entry.number for entry in entries if entry.hash == printed_hash.strip().lower()), None)
        detail = f"It is that of entry {at:,} of {len(entries):,}." if at else "No entry of this case has that hash."
        yield Check(None, "printed hash", bool(at), detail)
    for entry in entries if replay else ():
        if entry.kind == "file":
            yield _read_again(case, entry)
        elif entry.kind == "run":
            yield _replay(case, entry)


def check_hashes(store: Store) -> list[str]:
    """What is wrong, in sentences."""
    if not store.has_our_schema():
        return ["The case's tables have been altered."]
    previous, execute = NO_HASH, store.connection.execute
    for expected, (number, time, kind, body, digest) in enumerate(execute("SELECT * FROM log ORDER BY number"), 1):
        if number != expected or digest != chained(previous, number, time, kind, body):
            return [f"The chain is broken at entry {expected}: an entry was changed, removed or put in."]
        previous = digest
    if previous == NO_HASH:
        return ["The log is empty."]
    held = {key: sha256(data) for key, data in execute("SELECT sha256, CAST(data AS BLOB) FROM contents")}
    if faults := [f"The contents stored under {key} have been changed." for key in held if held[key] != key]:
        return faults
    try:
        return [
            f"Contents that entry {entry.number} refers to are missing."
            for entry in store.entries()
            if not all(digest in held for digest in _references(entry, store))
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return [f"The log cannot be followed ({error})."]


def _references(entry: Entry, store: Store) -> Iterator[str]:
    keys = {"file": ("sha256", "measures"), "run": ("results", "subjects"), "finding": ("account",)}.get(entry.kind, ())
    yield from (entry.body[key] for key in keys)
    for listing in [entry.body["documents"]] if entry.kind == "file" else entry.body.get("inputs", {}).values():
        yield listing
        yield from (record["text"] for record in store.get_json(listing))


def _read_again(case: Case, entry: Entry) -> Check:
    body = entry.body
    with case.transaction() as store:
        data, stored = store.get(body["sha256"]), store.get_documents(body["documents"])
    fresh = read_bytes(body["name"], data, columns=body["columns"]).documents
    same = [(one.text, one.author, one.date) for one in fresh] == [(one.text, one.author, one.date) for one in stored]
    versions = f"It was read by Penmark {body['penmark']}, and this is {__version__}."
    return Check(entry.number, body["name"], same, "It reads the same." if same else f"It reads otherwise. {versions}")


def _replay(case: Case, entry: Entry) -> Check:
    body = entry.body
    analysis = ANALYSES[body["analysis"]]
    what = f"{body['analysis']}, {body['settings']['method']}"
    with case.transaction() as store:
        inputs = {side: store.get_documents(digest) for side, digest in body["inputs"].items()}
        logged = store.get_json(body["results"])
    try:
        results = analysis.run(inputs, {**analysis.implied, **body["settings"]})
        fresh = json.loads(encode([result.to_dict() for result in results]))
    except PenmarkError as error:
        return Check(entry.number, what, False, f"It cannot be replayed: {error}")
    for then, now in zip(logged, fresh, strict=True):
        if not all(_alike(then[key], now[key]) for key in analysis.numbers):
            changed = "; ".join(
                f"{name} was {version} and is {now['model'].get(name)}"
                for name, version in body["versions"].items()
                if version != now["model"].get(name)
            )
            detail = f"The numbers differ ({changed or 'same versions'}). Then: {then['statement']}"
            return Check(entry.number, what, False, f"{detail} Now: {now['statement']}")
    return Check(entry.number, what, True, "The replay gives the same result.")


def _alike(then: Any, now: Any) -> bool:
    if isinstance(then, float) and isinstance(now, float):
        return math.isclose(then, now, abs_tol=_TOLERANCE)
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_alike, _by_author(then), _by_author(now)))
    if isinstance(then, dict) and isinstance(now, dict):
        return all(_alike(value, now.get(key)) for key, value in then.items())
    return then == now


def _by_author(items: list[Any]) -> list[Any]:
    """Far down a long ranking, candidates are so nearly tied that rounding decides their order."""
    ranking = all(isinstance(item, dict) and "author" in item for item in items)
    return sorted(items, key=lambda item: item["author"]) if ranking else items
