"""The SQLite file that holds a library's pages. Everything else can be made again from it."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import zstandard

from wikitrail.index.errors import WikitrailError
from wikitrail.index.page import Block, Content, Link
from wikitrail.index.sources.source import Fault

STORE_NAME = "store.sqlite"

# Rows are only ever appended, in the order of the sources, so no write gets slower with size.
_SCHEMA = """
PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS entries (
    number INTEGER PRIMARY KEY, source INTEGER NOT NULL, title TEXT NOT NULL,
    target TEXT, fragment TEXT, page_id INTEGER, revision INTEGER, timestamp TEXT, url TEXT,
    size INTEGER, is_disambiguation INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS contents (number INTEGER PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS faults (title TEXT NOT NULL, reason TEXT NOT NULL, is_kept INTEGER);
CREATE TABLE IF NOT EXISTS bookmark (state TEXT NOT NULL);
"""


class Entry(NamedTuple):
    """A redirect has a `target`. An article has a `size`: that of its text, in bytes."""

    title: str
    target: str | None
    fragment: str | None
    page_id: int | None
    revision: int | None
    timestamp: str | None
    url: str | None
    size: int | None
    is_disambiguation: bool


class Rows(NamedTuple):
    """Pages ready to be stored: each entry with its packed content, if it is an article."""

    pages: list[tuple[Entry, bytes | None]]
    faults: list[Fault]


def pack(content: Content, compressor: zstandard.ZstdCompressor) -> tuple[int, bytes]:
    """The text, then its layout as JSON. In one frame, links and cells cost little room."""
    text = "\n".join([block.text for block in content.blocks]).encode(errors="replace")
    if text.count(b"\n") > max(len(content.blocks) - 1, 0):
        raise ValueError("a block holds a line break")
    layout = [(block.kind, block.level, block.links, block.cells) for block in content.blocks]
    encoded = json.dumps(layout, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return len(text), compressor.compress(text + encoded.encode(errors="replace"))


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Takes no lock and writes no file, so it works on read-only media."""
    address = path.absolute().as_uri().replace("file://", "file:////", path.drive.startswith("\\"))
    database = sqlite3.connect(f"{address}?immutable=1&mode=ro", uri=True, check_same_thread=False)
    database.execute("PRAGMA trusted_schema = OFF")
    return database


@contextmanager
def explaining_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, zstandard.ZstdError) as error:
        raise WikitrailError(
            f"The library at {folder} is damaged, or its disk is gone ({error}). "
            f'Check it with: wikitrail libraries verify "{folder}"'
        ) from error


class StoreWriter:
    """Appends pages. They are kept from the next `commit`, together with its bookmark."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, check_same_thread=False)
        try:
            self._database.executescript(_SCHEMA)
            self._last: int = _last_number(self._database)
        except sqlite3.Error:
            self.close()
            raise

    def bookmark(self) -> str | None:
        row = self._database.execute("SELECT state FROM bookmark").fetchone()
        return row[0] if row else None

    def append(self, source: int, rows: Rows) -> None:
        numbered = list(enumerate(rows.pages, self._last + 1))
        self._last += len(numbered)
        self._database.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(number, source, *entry) for number, (entry, _) in numbered],
        )
        self._database.executemany(
            "INSERT INTO contents VALUES (?, ?)",
            [(number, content) for number, (_, content) in numbered if content],
        )
        self._database.executemany("INSERT INTO faults VALUES (?, ?, ?)", rows.faults)

    def commit(self, bookmark: str) -> None:
        self._database.execute("REPLACE INTO bookmark (rowid, state) VALUES (1, ?)", (bookmark,))
        self._database.commit()

    def close(self) -> None:
        self._database.close()


class Store:
    """A finished store. Entries are numbered from 1; the title index finds their numbers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = connect_read_only(path)
        self._decompressor = zstandard.ZstdDecompressor()

    def __len__(self) -> int:
        return _last_number(self._database)

    def entry(self, number: int) -> tuple[int, Entry]:
        """The entry, after the index of the source that it came from."""
        _, source, *fields = self._row("SELECT * FROM entries WHERE number = ?", number)
        return source, Entry(*fields)

    def blocks(self, number: int) -> tuple[Block, ...]:
        _, text, layout = self._unpacked(number)
        return tuple(
            Block(kind, line, level, tuple(map(Link._make, links)), tuple(map(tuple, cells)))
            for line, (kind, level, links, cells) in zip(
                text.split("\n"), json.loads(layout), strict=False
            )
        )

    def searchable_text(self, number: int) -> str:
        title, text, _ = self._unpacked(number)
        return f"{title}\n{text}"

    def titles(self, first: int, last: int) -> list[tuple[str, int, int | None, str, int]]:
        """Title, number, size, time and revision of a range of entries."""
        return self._database.execute(
            "SELECT title, number, size, coalesce(timestamp, ''), coalesce(revision, 0)"
            " FROM entries WHERE number BETWEEN ? AND ?",
            (first, last),
        ).fetchall()

    def article_sizes(self, after: int) -> Iterator[tuple[int, int]]:
        return self._database.execute(
            "SELECT number, size FROM entries WHERE number > ? AND size IS NOT NULL", (after,)
        )

    def faults(self, limit: int = -1) -> list[Fault]:
        rows = self._database.execute("SELECT * FROM faults LIMIT ?", (limit,))
        return [Fault(title, reason, bool(is_kept)) for title, reason, is_kept in rows]

    def close(self) -> None:
        self._database.close()

    def _unpacked(self, number: int) -> tuple[str, str, bytes]:
        title, size, content = self._row(
            "SELECT title, size, content FROM entries JOIN contents USING (number)"
            " WHERE number = ?",
            number,
        )
        data = self._decompressor.decompress(content)
        return title, data[:size].decode(errors="replace"), data[size:]

    def _row(self, query: str, number: int) -> Sequence[Any]:
        row: Sequence[Any] | None = self._database.execute(query, (number,)).fetchone()
        if row is None:
            raise sqlite3.DatabaseError(f"page {number} is missing")
        return row


def _last_number(database: sqlite3.Connection) -> int:
    return database.execute("SELECT max(number) FROM entries").fetchone()[0] or 0
