"""How history.sqlite has changed from one release to the next."""

import json
import sqlite3
from pathlib import Path

from wikitrail.engine.results.history.words import words_of_claim, words_of_quotes
from wikitrail.index.system.errors import WikitrailError


def _create_tables(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY, started REAL NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
            library TEXT NOT NULL, summary TEXT NOT NULL, words TEXT NOT NULL,
            provenance TEXT NOT NULL, details TEXT NOT NULL
        )"""
    )
    database.execute(
        """CREATE TABLE parts (
            run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, place INTEGER NOT NULL,
            content TEXT NOT NULL, PRIMARY KEY (run, place)
        )"""
    )


def _add_threads(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE runs ADD COLUMN thread TEXT NOT NULL DEFAULT ''")
    database.execute("UPDATE runs SET thread = id")
    database.execute("CREATE INDEX runs_by_thread ON runs (thread)")


def _make_quotes_searchable(database: sqlite3.Connection) -> None:
    def of_question(details: str) -> str:
        return words_of_quotes(json.loads(details).get("answer") or {})

    database.create_function("of_question", 1, of_question)
    database.create_function("of_claim", 1, lambda content: words_of_claim(json.loads(content)))
    database.execute("ALTER TABLE parts ADD COLUMN words TEXT NOT NULL DEFAULT ''")
    database.execute(
        "UPDATE runs SET words = words || ' ' || of_question(details) "
        "WHERE kind = 'question' AND json_valid(details)"
    )
    database.execute(
        "UPDATE parts SET words = of_claim(content) "
        "WHERE run IN (SELECT id FROM runs WHERE kind = 'check') AND json_valid(content)"
    )


def _admit_reviews(database: sqlite3.Connection) -> None:
    """Only the version changes: an older release would show an edited claim as the draft's own."""


# Append only: a file of version n has had the first n.
_MIGRATIONS = (_create_tables, _add_threads, _make_quotes_searchable, _admit_reviews)


def migrate(database: sqlite3.Connection, path: Path) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")  # Another window may be doing the same.
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(_MIGRATIONS):
            raise WikitrailError(f"{path} was written by a newer wikitrail. Upgrade this one.")
        for number, migration in enumerate(_MIGRATIONS[version:], version + 1):
            migration(database)
            database.execute(f"PRAGMA user_version = {number}")
