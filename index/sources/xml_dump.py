"""A MediaWiki XML dump, or one part of it."""

import re
from collections.abc import Generator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element

from wikitrail.index.sources.clues import date_in_name, guess_language, is_web_address, licence_of
from wikitrail.index.sources.cutting import Cutter
from wikitrail.index.sources.damage import is_garbled
from wikitrail.index.sources.markup import Wikitext
from wikitrail.index.sources.source import EndsEarlyError, NotASourceError, Portion, Position, Site
from wikitrail.index.sources.stream import Stream
from wikitrail.index.sources.xml_pages import (
    PAGE_END,
    PAGE_START,
    XmlBatch,
    XmlError,
    holds_lost_pages,
    parse_xml,
)
from wikitrail.index.system.errors import WikitrailError

_DUMP_END = b"</mediawiki>"
_ROOT = re.compile(rb"<mediawiki[\s>/]")
_LANGUAGE = re.compile(rb'<mediawiki [^<>]*xml:lang="([a-z-]+)"')
_TEXT = re.compile(rb"<text(?:\s[^<>]*)?(?<!/)>([^<]+)")
_STUB_TEXT = re.compile(rb"<text\s[^<>]*\b(?:id|location)=[^<>]*/>")
_REVISION_START = re.compile(rb"<revision[\s>]")
_REVISION_END = b"</revision>"
_TIMESTAMP = re.compile(rb"<timestamp>([^<]*)")
_MAIN_PAGE = re.compile(r"(.*?(?:[?&]title=|/wiki/|\.php/)|.*//.*/)")
# For an old or hand-cut file that names no namespaces.
_USUAL_NAMES = (
    "Talk,User,User talk,Wikipedia,Wikipedia talk,File,File talk,MediaWiki,MediaWiki talk,"
    "Template,Template talk,Help,Help talk,Category,Category talk"
)


def is_xml_dump(head: bytes) -> bool:
    if head.lstrip().startswith(b"<") and _ROOT.search(head):
        return True
    return _REVISION_END in head and PAGE_END in head and is_garbled(head[:64])


class XmlDump:
    def __init__(self, stream: Stream, head: bytes, language: str | None) -> None:
        root = _parse_header(stream.path, head)
        texts = _TEXT.findall(head)
        if not texts and _STUB_TEXT.search(head):
            raise NotASourceError(
                f"{stream.path} is a stub dump: its pages have no text. "
                "Use the dump named pages-articles."
            )
        stated = language or root.get("xml:lang", "").strip().lower()
        base_url = _base_url(root.findtext("siteinfo/base", "").strip())
        self.files = (stream.path,)
        self.site = Site(
            wiki=root.findtext("siteinfo/sitename", "").strip() or stream.path.name,
            language=stated or guess_language(b" ".join(texts).decode(errors="replace")),
            is_language_guessed=not stated,
            base_url=base_url,
            licence=licence_of(base_url),
            dump_date=date_in_name(stream.path),
        )
        revisions_per_page = max(head.count(_REVISION_END) // (head.count(PAGE_END) + 1), 1)
        self.disk_needed = stream.text_size // 4 // revisions_per_page
        self._stream = stream
        self._markup = Wikitext(self.site.language, _namespaces(root))

    def portions(self, start: Position, threads: int) -> Generator[Portion | None, None, None]:
        cutter = Cutter(PAGE_END, partial(XmlBatch, self._markup), _without_old_revisions)
        rest = yield from cutter.portions(self._stream.chunks(start, threads))
        before, closed, after = rest.rpartition(_DUMP_END)
        if not closed or _ROOT.search(after):
            raise EndsEarlyError("ends before its closing tag")
        if PAGE_START.search(rest):
            raise EndsEarlyError("ends in a page that is not closed")
        if holds_lost_pages(before) or is_garbled(after.rstrip(b"\0")):
            raise EndsEarlyError("is damaged after its last whole page")


def _parse_header(path: Path, head: bytes) -> Element:
    first_page = PAGE_START.search(head)
    header = head[: first_page.start()] + _DUMP_END if first_page else head
    try:
        return parse_xml(header.lstrip())
    except XmlError as error:
        if is_garbled(header):
            # The pages can still be read. The first of them tells of the damage.
            stated = _LANGUAGE.search(header)
            return Element("mediawiki", {"xml:lang": stated[1].decode() if stated else ""})
        raise WikitrailError(
            f"{path} cannot be read: before the first page, its XML {error}. "
            "Use a dump as MediaWiki wrote it."
        ) from error


def _namespaces(root: Element) -> tuple[tuple[int, str], ...]:
    named = tuple(
        (int(key), (element.text or "").strip())
        for element in root.iterfind("siteinfo/namespaces/namespace")
        if re.fullmatch(r"-?\d{1,9}", key := element.get("key", ""))
    )
    return named or tuple(enumerate(_USUAL_NAMES.split(","), start=1))


def _base_url(main_page: str) -> str | None:
    """<base> is the address of the main page, whose title may hold a slash."""
    found = _MAIN_PAGE.match(main_page) if is_web_address(main_page) else None
    return found[1] if found else None


def _without_old_revisions(page: bytearray) -> bytearray:
    """An unfinished page with only the newest of its whole revisions."""
    first = _REVISION_START.search(page)
    if not first:
        return page
    *revisions, unfinished = page[first.start() :].split(_REVISION_END)
    if not revisions:
        return page
    newest = max(reversed(revisions), key=lambda revision: _TIMESTAMP.findall(revision)[:1])
    return page[: first.start()] + newest + _REVISION_END + unfinished
