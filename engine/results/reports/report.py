"""What every form of report says."""

import functools
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from importlib import metadata, resources
from typing import NamedTuple

from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.checklist import unread_pages
from wikitrail.engine.claims.marking import Marked
from wikitrail.engine.results.as_json import Record
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.text.analysis import base_language

# The order in which a reader wants them.
SYMBOLS = {
    "refutes": "✗",
    "unknown": "?",
    "supports": "✓",
    "skipped": "–",
    "error": "!",
    "pending": "…",
}

_KINDS = {"SUPPORTS": "supports", "REFUTES": "refutes", "NOT ENOUGH INFO": "unknown"}


class Provenance(NamedTuple):
    """What the results rest on. A question does not wait for the model's checksum."""

    library: str
    wiki: str
    language: str
    dump_date: str | None
    licence: str | None
    complete: bool
    model: str
    model_sha256: str
    strategy: StrategyName
    version: str
    date: str
    library_id: str = ""

    @classmethod
    def of(
        cls, library: LibraryInfo, model: str, checksum: str, strategy: StrategyName
    ) -> "Provenance":
        wiki = (library.name, library.wiki, library.language, library.dump_date, library.licence)
        made = (metadata.version("wikitrail"), date.today().isoformat())
        return cls(*wiki, library.complete, model, checksum, strategy, *made, library.id)


class Credit(NamedTuple):
    title: str
    url: str | None
    revision: int | None


@dataclass(frozen=True, slots=True)
class Report:
    """Of a `document`, each record holds its `start` and `end`."""

    title: str
    provenance: Provenance
    records: Sequence[Record]
    document: Marked | None = None

    @property
    def words(self) -> Mapping[str, str]:
        return _words(self.provenance.language)

    def counts(self) -> dict[str, int]:
        counts = Counter(map(kind_of, self.records))
        return {kind: counts[kind] for kind in SYMBOLS if counts[kind] or kind in _KINDS.values()}

    def unread_note(self) -> str:
        pages = unread_pages(self.records)
        return pages and self.words["unread_pages"].format(pages=pages)

    def numbered(self, kind: str) -> list[tuple[int, Record]]:
        return [(n, record) for n, record in enumerate(self.records, 1) if kind_of(record) == kind]

    def facts(self) -> list[tuple[str, str]]:
        source, words = self.provenance, self.words
        incomplete = "" if source.complete else f"; {words['incomplete']}"
        return [
            (words["library"], f"{source.library} ({source.wiki}{incomplete})"),
            (words["dump_date"], source.dump_date or words["not_stated"]),
            (words["model"], source.model),
            *([(words["checksum"], source.model_sha256)] if source.model_sha256 else []),
            (words["made"], f"wikitrail {source.version}, {source.strategy}, {source.date}"),
        ]

    def attribution(self) -> str:
        pattern = self.words["credit" if self.provenance.licence else "credit_without_licence"]
        return pattern.format(wiki=self.provenance.wiki, licence=self.provenance.licence)

    def credits(self) -> list[Credit]:
        cited = (c for record in self.records for c in record.get("citations", ()))
        pages = {c["title"]: Credit(c["title"], c["url"], c["revision"]) for c in cited}
        return [pages[title] for title in sorted(pages)]

    def note_on(self, record: Record) -> str:
        """Why it has no verdict, or how far to trust the one that it has."""
        if "verdict" not in record:
            return str(record.get("error") or self.words[record.get("skipped", "pending")])
        sure = self.words["confidence"].format(percent=round(100 * record["confidence"]))
        return f"{sure}; {self.words['from_memory']}" if record["from_memory"] else sure


def kind_of(record: Record) -> str:
    if "verdict" in record:
        return _KINDS[record["verdict"]]
    return next((kind for kind in ("skipped", "error") if kind in record), "pending")


def web_address(url: str | None) -> str | None:
    """A library's base address comes from a file, so it might be a script."""
    return url if url and url.startswith(("https://", "http://")) else None


@functools.cache
def _words(language: str) -> Mapping[str, str]:
    source = resources.files(__package__).joinpath("words.toml").read_text(encoding="utf-8")
    tables: dict[str, dict[str, str]] = tomllib.loads(source)
    return tables.get(base_language(language), tables["en"])
