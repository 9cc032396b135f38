"""The manifest of a library that only points at a ZIM."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from wikitrail.index.library.manifest import (
    FORMAT_VERSION,
    MANIFEST_NAME,
    checked,
    is_library,
    manifest_fields,
)
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.system.home import write_atomically

BACKEND = "zim"


@dataclass(frozen=True, slots=True)
class ZimRecord:
    """`library_was` is where the record lay, so that it can follow a ZIM that moved with it."""

    zim: str
    uuid: str
    library_was: str
    wiki: str
    language: str
    base_url: str | None
    licence: str | None
    dump_date: str | None
    articles: int
    redirects: int

    def info(self, place: Path) -> LibraryInfo:
        return LibraryInfo(
            name=place.name,
            path=place,
            wiki=self.wiki,
            language=self.language,
            articles=self.articles,
            redirects=self.redirects,
            backend=BACKEND,
            dump_date=self.dump_date,
            licence=self.licence,
            base_url=self.base_url,
            id=self.uuid,
        )


def encode_record(record: ZimRecord) -> bytes:
    text = json.dumps({"format": FORMAT_VERSION, "backend": BACKEND, **asdict(record)}, indent=2)
    return f"{text}\n".encode()


def write_record(folder: Path, record: ZimRecord) -> None:
    write_atomically(folder / MANIFEST_NAME, encode_record(record))


def read_record(folder: Path) -> ZimRecord | None:
    """None for a library of another kind, and for what is no library."""
    if not is_library(folder):
        return None
    with manifest_fields(folder) as fields:
        return checked(ZimRecord, fields) if fields["backend"] == BACKEND else None
