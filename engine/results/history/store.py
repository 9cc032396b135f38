"""history.sqlite. Each step is its own transaction, so a crash loses at most that step."""

import contextlib
import json
import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec

from wikitrail.engine.agent.steps import Answer, Step
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.marking import Marked
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import claim_from, stored_claim
from wikitrail.engine.results.history.saved import Entry, Gist, SavedCheck, SavedQuestion, SavedRun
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
        parts: Sequence[Step | Item[Verdict]]
        if isinstance(run, SavedCheck):
            kind, (title, parts, document) = "check", run.checklist
            words, details = [item.text for item in parts], json.dumps({"document": document})
        else:
            kind, title, parts, words, details = "question", run.title, run.steps, [], _details(run)
        head = (run.id, started or time.time(), kind, title, run.provenance.library, "{}")
        rest = (fold(" ".join([title, *words])), json.dumps(run.provenance._asdict()), details)
        texts = [encodable(value) if isinstance(value, str) else value for value in (*head, *rest)]
        with self._opened() as database:
            database.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", texts)
            rows = ((run.id, place, content) for place, content in enumerate(map(_content, parts)))
            database.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)

    def put(self, run: str, place: int, part: Step | Item[Verdict]) -> None:
        """Nothing is stored for a run that was deleted meanwhile."""
        with self._opened() as database:
            database.execute(
                "INSERT OR REPLACE INTO parts SELECT id, ?, ? FROM runs WHERE id = ?",
                (place, _content(part), run),
            )

    def count(self, check: str, counts: Mapping[str, int]) -> None:
        with self._opened() as database:
            query = "UPDATE runs SET summary = ? WHERE id = ?"
            database.execute(query, (json.dumps(counts), check))

    def conclude(self, run: SavedQuestion) -> None:
        assert run.answer
        text, is_edited = run.answer.text, any(step.by == "user" for step in run.answer.steps)
        gist = json.dumps(asdict(Gist(text, run.answer.grounded, is_edited)))
        with self._opened() as database:
            database.execute(
                "UPDATE runs SET summary = ?, words = words || ?, details = ? WHERE id = ?",
                (gist, encodable(fold(f" {text or ''}")), _details(run), run.id),
            )

    def search(self, text: str) -> list[Entry]:
        """The newest first, of those whose question, answer or claims hold every word."""
        if not self._path.exists():
            return []
        words = encodable(fold(text)).split()[:20]
        holding = " AND ".join(["1", *["instr(words, ?)"] * len(words)])
        with self._opened() as database:
            rows = database.execute(
                "SELECT id, started, title, library, json_extract(provenance, '$.strategy'), "
                "kind, summary FROM runs "
                f"WHERE {holding} ORDER BY started DESC",
                words,
            ).fetchall()
        return [Entry._make([*head, _summary(kind, stored)]) for *head, kind, stored in rows]

    def load(self, run: str) -> SavedRun:
        with self._opened() as database:
            query = "SELECT kind, title, provenance, details FROM runs WHERE id = ?"
            row = database.execute(query, (run,)).fetchone()
            query = "SELECT content FROM parts WHERE run = ? ORDER BY place"
            parts = [json.loads(content) for (content,) in database.execute(query, (run,))]
        if row is None:
            raise WikitrailError("That run has been deleted. Choose another.")
        kind, title, provenance, stored = row
        source, details = Provenance(**json.loads(provenance)), json.loads(stored)
        if kind == "check":
            document = msgspec.convert(details.get("document"), Marked | None)
            return SavedCheck(run, source, Checklist(title, [*map(claim_from, parts)], document))
        answer = details.get("answer")
        answer = answer and msgspec.convert(answer | {"steps": parts, "question": title}, Answer)
        steps = msgspec.convert(parts, tuple[Step, ...])
        return SavedQuestion(run, source, title, details.get("typed", title), steps, answer)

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


def _content(part: Step | Item[Verdict]) -> str:
    return json.dumps(asdict(part) if isinstance(part, Step) else stored_claim(part))


def _details(run: SavedQuestion) -> str:
    """The steps are stored apart."""
    answer = run.answer and asdict(replace(run.answer, steps=()))
    return json.dumps({"typed": run.typed, "answer": answer})


def _summary(kind: str, stored: str) -> Gist | dict[str, int] | None:
    summary: dict[str, Any] = json.loads(stored)
    return summary if kind == "check" else Gist(**summary) if summary else None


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
