"""What a case holds after some entries of its log."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from penmark.cases.exhibit import KNOWN, QUESTIONED, Exhibit
from penmark.cases.store import Entry, Store
from penmark.errors import PenmarkError
from penmark.intake import Document

NOTES = {
    "analyst": "Analyst",
    "question": "The question put to the analyst",
    "first_proposition": "First proposition",
    "second_proposition": "Alternative proposition",
    "notes": "Analyst's notes",
}


@dataclass
class State:
    """Read it and leave it as it is: tabs share one. `revision` is the last entry that changed a document."""

    name: str = ""
    log: list[Entry] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    revision: int = 0

    @property
    def last_hash(self) -> str:
        return self.log[-1].hash

    @property
    def authors(self) -> Counter[str]:
        return Counter(one.document.author for one in self.exhibits if one.document.author)

    def entries(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.log if entry.kind in kinds]

    def exhibit(self, number: int) -> Exhibit:
        if not 1 <= number <= len(self.exhibits):
            raise PenmarkError(f"There is no document {number}: the case has {len(self.exhibits):,}.")
        return self.exhibits[number - 1]

    def with_role(self, role: str) -> list[Exhibit]:
        return [exhibit for exhibit in self.exhibits if exhibit.role == role]

    def documents(self, role: str) -> list[Document]:
        return [exhibit.document for exhibit in self.with_role(role)]

    def brought_up_to_date(self, store: Store) -> "State":
        if not (entries := store.entries(after=len(self.log))):
            return self
        state = replace(self, log=self.log + entries, exhibits=self.exhibits.copy())
        for entry in entries:
            state._apply(entry, store)
        return state

    def _apply(self, entry: Entry, store: Store) -> None:
        body = entry.body
        changed: Sequence[Exhibit] = ()
        match entry.kind:
            case "create" | "rename":
                self.name = body["name"]
            case "notes":
                self.notes = self.notes | body
            case "file":
                self._add(entry, store)
            case "label":
                changed = [self.exhibit(number).labelled(**body["labels"]) for number in body["documents"]]
            case "confirm":
                changed = [one.labelled(**one.claims) for one in map(self.exhibit, body["documents"])]
            case "merge":
                name, into = body["name"], body["into"]
                self.aliases = {old: into if new == name else new for old, new in self.aliases.items()} | {name: into}
                changed = [one.labelled(author=into) for one in self.exhibits if one.document.author == name]
            case "exclude" | "restore":
                changed = [self.exhibit(number).recut(spans, body.get("reason")) for number, spans in body["spans"]]
        for exhibit in changed:
            self.exhibits[exhibit.number - 1] = exhibit
        if changed or entry.kind == "file":
            self.revision = entry.number

    def _add(self, entry: Entry, store: Store) -> None:
        body = entry.body
        documents, measures = store.get_documents(body["documents"]), store.get_json(body["measures"])
        for as_read, (words, languages) in zip(documents, measures, strict=True):
            author = as_read.author or body["folder_author"]
            author = self.aliases.get(author, author)
            document = as_read if author == as_read.author else replace(as_read, author=author)
            role = body["role"] or (KNOWN if author else QUESTIONED)
            number = len(self.exhibits) + 1
            self.exhibits.append(Exhibit(number, entry.number, as_read, document, role, words, languages))
