"""history.sqlite. Each step is its own transaction, so a crash loses at most that step."""

import contextlib
import json
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from wikitrail.engine.results.as_json import Record
from wikitrail.engine.results.history.saved import Entry, SavedRun
from wikitrail.engine.results.reports.report import Provenance
from wikitrail.engine.user.traces import erase_traces
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import data_home, open_privately, set_aside, shred
from wikitrail.index.text.analysis import encodable, fold

# Append only: a file of version n has had the first n.
_MIGRATIONS = (
    """
    CREATE TABLE runs (
        id TEXT PRIMARY KEY, started REAL NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
        library TEXT NOT NULL, summary TEXT NOT NULL, words TEXT NOT NULL,
        provenance TEXT NOT NULL, details TEXT NOT NULL
    );
    CREATE TABLE parts (
        run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, place INTEGER NOT NULL,
        content TEXT NOT NULL, PRIMARY KEY (run, place)
    );
    """,
)
_NAME = "history.sqlite"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class History:
    """One thread uses it. The file is made by the first run that is saved."""

    def __init__(self) -> None:
        self._path = data_home() / _NAME
        self._connection: sqlite3.Connection | None = None

    def begin(self, run: SavedRun, started: float | None = None) -> None:
        words = fold(" ".join([run.title, *(part.get("claim", "") for part in run.parts)]))
        head = (run.id, started or time.time(), run.kind, run.title, run.provenance.library)
        rest = ("{}", words, json.dumps(run.provenance._asdict()), json.dumps(run.details))
        texts = [encodable(value) if isinstance(value, str) else value for value in (*head, *rest)]
        with self._opened() as database:
            database.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", texts)
            parts = ((run.id, place, json.dumps(part)) for place, part in enumerate(run.parts))
            database.executemany("INSERT INTO parts VALUES (?, ?, ?)", parts)

    def put(self, run: str, place: int, part: Record) -> None:
        """Nothing is stored for a run that was deleted meanwhile."""
        with self._opened() as database:
            database.execute(
                "INSERT OR REPLACE INTO parts SELECT id, ?, ? FROM runs WHERE id = ?",
                (place, json.dumps(part), run),
            )

    def summarize(self, run: str, summary: Record, details: Record | None = None) -> None:
        with self._opened() as database:
            words = encodable(fold(f" {summary['text']}")) if summary.get("text") else ""
            database.execute(
                "UPDATE runs SET summary = ?, words = words || ?, details = coalesce(?, details) "
                "WHERE id = ?",
                (json.dumps(summary), words, details and json.dumps(details), run),
            )

    def search(self, text: str) -> list[Entry]:
        """The newest first, of those whose question, answer or claims hold every word."""
        if not self._path.exists():
            return []
        words = encodable(fold(text)).split()[:20]
        holding = " AND ".join(["1", *["instr(words, ?)"] * len(words)])
        with self._opened() as database:
            rows = database.execute(
                "SELECT id, started, kind, title, library, json_extract(provenance, '$.strategy'), "
                "summary FROM runs "
                f"WHERE {holding} ORDER BY started DESC",
                words,
            ).fetchall()
        return [Entry._make([*row[:-1], json.loads(row[-1])]) for row in rows]

    def load(self, run: str) -> SavedRun:
        with self._opened() as database:
            query = "SELECT kind, title, provenance, details FROM runs WHERE id = ?"
            row = database.execute(query, (run,)).fetchone()
            query = "SELECT content FROM parts WHERE run = ? ORDER BY place"
            parts = [json.loads(content) for (content,) in database.execute(query, (run,))]
        if row is None:
            raise WikitrailError("That run has been deleted. Choose another.")
        kind, title, provenance, details = row
        source = Provenance(**json.loads(provenance))
        return SavedRun(run, kind, title, source, parts, json.loads(details))

    def delete(self, run: str) -> None:
        with self._opened() as database:
            database.execute("DELETE FROM runs WHERE id = ?", (run,))

    def erase(self) -> None:
        """Every run, any damaged history that was set aside, and the other traces."""
        try:
            if self._path.exists():
                with self._opened() as database:
                    database.execute("DELETE FROM runs")
                    database.commit()
                    database.execute("VACUUM")
        except WikitrailError:
            if self._path.exists():  # Or else it has just been set aside.
                raise
        finally:
            for path in self._path.parent.glob(f"{_NAME}.damaged*"):
                shred(path)
            erase_traces()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or _connect(self._path)
            with self._connection as transaction:
                yield transaction
        except sqlite3.DatabaseError as error:
            self.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise WikitrailError(
                    f"The history is damaged. It was set aside as {set_aside(self._path)}, and a "
                    "new one begins."
                ) from error
            raise WikitrailError(
                f"The history cannot be used ({error}). Check the room and permissions of "
                f"{self._path.parent}."
            ) from error


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    os.close(open_privately(path, os.O_CREAT))
    connection = sqlite3.connect(path, timeout=10)
    try:
        # Deleted text is overwritten. The rollback journal goes with each transaction, where a
        # write-ahead log would keep old pages.
        connection.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON")
        _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # Another window may be doing the same.
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(_MIGRATIONS):
            raise WikitrailError(f"{path} was written by a newer wikitrail. Upgrade this one.")
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            for statement in [*script.split(";"), f"PRAGMA user_version = {number}"]:
                connection.execute(statement)
