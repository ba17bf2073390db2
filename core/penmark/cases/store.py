"""The SQLite file: contents stored under their hashes, and a hash-chained log that refers to them.

Nothing is ever changed or removed, so every state of a case follows from its log.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import Document, LeftOut

FORMAT_VERSION = 1
NO_HASH = "0" * 64
_APPLICATION_ID = int.from_bytes(b"PENM")
_PATIENCE_SECONDS = 120
_SCHEMA = (
    "CREATE TABLE contents (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL, "
    "hash TEXT NOT NULL)",
    "CREATE INDEX log_by_kind ON log (kind)",
    *(
        f"CREATE TRIGGER no_{action}_{table} BEFORE {action} ON {table} BEGIN SELECT RAISE(ABORT, 'append only'); END"
        for table in ("contents", "log")
        for action in ("update", "delete")
    ),
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Nothing that was saved is lost; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk refused the work, and may be full. Nothing that was saved is lost",
    sqlite3.SQLITE_BUSY: "another program is writing to the case; try again",
    sqlite3.SQLITE_CANTOPEN: "there is no such case, or it cannot be opened",
    sqlite3.SQLITE_NOTADB: "not a Penmark case",
}


@dataclass(frozen=True)
class Entry:
    """One line of the log. `time` is in UTC, by the clock of the machine that wrote it."""

    number: int
    time: str
    kind: str
    body: dict[str, Any]
    hash: str


def encode(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def chained(previous: str, number: int, time: str, kind: str, body: str) -> str:
    return sha256(f"{previous}\n{number}\n{time}\n{kind}\n{body}".encode())


class Store:
    """One transaction on a case."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def append(self, kind: str, body: Mapping[str, Any]) -> int:
        last, previous = self.head()
        row = (last + 1, datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S"), kind, encode(body))
        self.connection.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", (*row, chained(previous, *row)))
        return last + 1

    def head(self) -> tuple[int, str]:
        last = self.connection.execute("SELECT number, hash FROM log ORDER BY number DESC LIMIT 1").fetchone()
        return last or (0, NO_HASH)

    def entries(self, *, after: int = 0, kind: str | None = None) -> list[Entry]:
        condition, value = ("kind = ?", kind) if kind else ("number > ?", after)
        rows = self.connection.execute(f"SELECT * FROM log WHERE {condition} ORDER BY number", (value,))
        return [Entry(number, time, name, json.loads(body), digest) for number, time, name, body, digest in rows]

    def put(self, data: bytes) -> str:
        digest = sha256(data)
        self.connection.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, data))
        return digest

    def get(self, digest: str) -> bytes:
        row = self.connection.execute("SELECT CAST(data AS BLOB) FROM contents WHERE sha256 = ?", (digest,)).fetchone()
        if row is None:
            raise PenmarkError(f"The case is damaged: it lacks the contents with the hash {digest}.")
        return row[0]

    def put_json(self, value: object) -> str:
        return self.put(encode(value).encode())

    def get_json(self, digest: str) -> Any:
        return json.loads(self.get(digest))

    def put_documents(self, documents: Iterable[Document]) -> str:
        """Each text is stored once, however many runs use it."""
        return self.put_json(
            [
                {name: value for name, value in vars(document).items() if value}
                | {
                    "id": document.id,
                    "text": self.put(document.text.encode("utf-8", "surrogatepass")),
                    "left_out": [(cut.at, cut.text, cut.reason) for cut in document.left_out],
                }
                for document in documents
            ]
        )

    def get_documents(self, digest: str) -> list[Document]:
        return [
            replace(
                Document(**record),
                text=self.get(record["text"]).decode("utf-8", "surrogatepass"),
                left_out=tuple(LeftOut(*cut) for cut in record["left_out"]),
            )
            for record in self.get_json(digest)
        ]

    def has_our_schema(self) -> bool:
        found = self.connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {sql for (sql,) in found} == set(_SCHEMA)


def new_database(first_entry: Mapping[str, Any]) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        for statement in (f"PRAGMA application_id = {_APPLICATION_ID}", f"PRAGMA user_version = {FORMAT_VERSION}"):
            connection.execute(statement)
        for statement in _SCHEMA:
            connection.execute(statement)
        Store(connection).append("create", first_entry)
        return connection.serialize()


@contextmanager
def transaction(path: Path, *, write: bool = False, name: str = "") -> Iterator[Store]:
    """All of it is saved or none. Writers take turns, so each adds to the chain's true end."""
    name = name or str(path)
    try:
        # "rw" never creates the file, so a tab cannot bring back a case that another has deleted.
        address = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, _PATIENCE_SECONDS, isolation_level=None, uri=True)) as connection:
            connection.executescript("PRAGMA trusted_schema = 0; PRAGMA temp_store = MEMORY; PRAGMA synchronous = 3")
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _check_format(connection, name)
            yield Store(connection)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
        raise PenmarkError(f"{name}: {cause}.") from error


def _check_format(connection: sqlite3.Connection, name: str) -> None:
    application, version = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != _APPLICATION_ID:
        raise PenmarkError(f"{name}: not a Penmark case.")
    if version != FORMAT_VERSION:
        raise PenmarkError(
            f"{name}: the case has format {version}, and this Penmark reads format {FORMAT_VERSION}. Update Penmark."
        )
