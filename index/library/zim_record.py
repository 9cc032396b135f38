"""The manifest of a library that only points at a ZIM."""

from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec

from wikitrail.index.library.manifest import (
    FORMAT_VERSION,
    MANIFEST_NAME,
    is_library,
    manifest_fields,
)
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.system.home import write_atomically
from wikitrail.index.system.stored import encode_stored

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
    return encode_stored({"backend": BACKEND, **asdict(record)}, FORMAT_VERSION)


def write_record(folder: Path, record: ZimRecord) -> None:
    write_atomically(folder / MANIFEST_NAME, encode_record(record))


def read_record(folder: Path) -> ZimRecord | None:
    """None for a library of another kind, and for what is no library."""
    if not is_library(folder):
        return None
    with manifest_fields(folder) as fields:
        return msgspec.convert(fields, ZimRecord) if fields["backend"] == BACKEND else None
