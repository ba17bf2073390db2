"""What an analyst does to a case. Each action is one transaction, and one entry in the log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Lock

from penmark.cases.exhibit import ROLES, measure
from penmark.cases.files import Handed
from penmark.cases.state import NOTES, State
from penmark.cases.store import Store, sha256, transaction
from penmark.errors import PenmarkError
from penmark.intake import Failure, limits
from penmark.intake.authors import clean_name
from penmark.intake.dates import iso_date
from penmark.version import __version__

_LONGEST_NAME = 200


class Case:
    """A case file. Any number of threads and processes may have it open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._state = State()
        self._lock = Lock()

    @property
    def id(self) -> str:
        return self.path.stem

    def transaction(self, *, write: bool = False) -> AbstractContextManager[Store]:
        return transaction(self.path, write=write)

    def state(self) -> State:
        """The case as it now stands. Only entries that are new since the last call are read."""
        with self._lock, self.transaction() as store:
            return self._caught_up(store)

    def original(self, digest: str) -> bytes:
        """A file as it was handed over, by its SHA-256."""
        with self.transaction() as store:
            return store.get(digest)

    def add(self, files: Iterable[Handed | Failure], role: str | None = None) -> list[Failure]:
        """Keeps each file, readable or not, and returns what could not be read.

        With no `role`, a document that has an author is known, and any other is questioned.
        """
        _check_role(role)
        failures = []
        with self._editing() as (store, state):
            count = len(state.exhibits)
            held = [entry.body for entry in state.entries("file")]
            present = {(body["name"], body["sha256"], *sorted(body["columns"].items())) for body in held}
            for file in files:
                if isinstance(file, Failure):
                    failures.append(file)
                elif (identity := (file.name, sha256(file.data), *sorted(file.columns.items()))) in present:
                    failures.append(Failure(file.name, "already in the case"))
                else:
                    present.add(identity)
                    count += len(file.batch.documents)
                    limits.check_count(count)
                    failures += file.batch.failures
                    _keep(store, file, role)
        return failures

    def label(self, numbers: Sequence[int], **labels: str | None) -> None:
        """Sets any of `author`, `date` and `role`. An empty author or date removes the label."""
        if unknown := labels.keys() - {"author", "date", "role"}:
            raise PenmarkError(f"A document has an author, a date and a role, but no {min(unknown)!r}.")
        _check_role(labels.get("role"))
        if "author" in labels:
            labels["author"] = clean_name(labels["author"] or "")
        if "date" in labels:
            labels["date"] = iso_date(date) if (date := (labels["date"] or "").strip()) else None
        with self._editing() as (store, state):
            if changed := [one.number for one in map(state.exhibit, numbers) if one.labelled(**labels) != one]:
                store.append("label", {"documents": changed, "labels": labels})

    def confirm(self, numbers: Sequence[int]) -> None:
        """Accepts the author and date that the files' metadata claim, for documents that have none."""
        with self._editing() as (store, state):
            if claiming := [number for number in numbers if state.exhibit(number).claims]:
                store.append("confirm", {"documents": claiming})

    def merge(self, name: str, into: str) -> None:
        """Two names are one person's. This holds for files that are added later, too."""
        with self._editing() as (store, state):
            if name == into or not {name, into} <= state.authors.keys():
                raise PenmarkError("Choose two different names that documents of this case have.")
            store.append("merge", {"name": name, "into": into})

    def exclude(self, numbers: Sequence[int], wording: str, reason: str) -> None:
        """Leaves the wording out, wherever it stands in these documents."""
        if not wording.strip() or not reason.strip():
            raise PenmarkError("Give the passage to leave out, and the reason.")
        with self._editing() as (store, state):
            spans = [(number, found) for number in numbers if (found := state.exhibit(number).find(wording))]
            if not spans:
                raise PenmarkError("That passage is not in the text, or is left out already. Copy it exactly.")
            store.append("exclude", {"spans": spans, "reason": reason.strip(), "wording": wording})

    def restore(self, number: int, start: int, end: int) -> None:
        """Takes back one of the exhibit's `cuts`."""
        with self._editing() as (store, state):
            exhibit = state.exhibit(number)
            if (start, end) not in {cut[:2] for cut in exhibit.cuts}:
                raise PenmarkError("That passage is no longer left out.")
            store.append("restore", {"spans": [(number, [(start, end)])], "wording": exhibit.whole[start:end]})

    def write_notes(self, **notes: str) -> None:
        """Sets any of the `NOTES`. Their earlier wording stays in the log."""
        if unknown := notes.keys() - NOTES.keys():
            raise PenmarkError(f"Unknown note {min(unknown)!r}. Choose from {', '.join(NOTES)}.")
        with self._editing() as (store, state):
            if changed := {key: text for key, text in notes.items() if text != state.notes.get(key, "")}:
                store.append("notes", changed)

    def rename(self, name: str) -> None:
        with self.transaction(write=True) as store:
            store.append("rename", {"name": case_name(name)})

    @contextmanager
    def _editing(self) -> Iterator[tuple[Store, State]]:
        """An edit is checked against the state that it will follow, whatever another tab has done meanwhile."""
        with self._lock, self.transaction(write=True) as store:
            yield store, self._caught_up(store)

    def _caught_up(self, store: Store) -> State:
        try:
            self._state = self._state.brought_up_to_date(store)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise PenmarkError(f"The case's log is damaged, and cannot be followed ({error}).") from error
        return self._state


def case_name(name: str) -> str:
    if not (cleaned := clean_name(name)) or len(cleaned) > _LONGEST_NAME:
        raise PenmarkError(f"A case needs a name of 1 to {_LONGEST_NAME} characters.")
    return cleaned


def _check_role(role: str | None) -> None:
    if role is not None and role not in ROLES:
        raise PenmarkError(f"Unknown role {role!r}. Choose from {', '.join(ROLES)}.")


def _keep(store: Store, file: Handed, role: str | None) -> None:
    documents = file.batch.documents
    body = {
        "name": file.name,
        "sha256": store.put(file.data),
        "bytes": len(file.data),
        "columns": dict(file.columns),
        "folder_author": file.folder_author,
        "role": role,
        "count": len(documents),
        "documents": store.put_documents(documents),
        "measures": store.put_json(measure(documents)),
        "failures": list(map(str, file.batch.failures)),
        "penmark": __version__,
    }
    store.append("file", body)
