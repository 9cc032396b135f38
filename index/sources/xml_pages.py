"""Reads the <page> elements of a MediaWiki export."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wikitrail.index.sources.cutting import OMISSION
from wikitrail.index.sources.damage import LONGEST_SLIP_BYTES, is_garbled
from wikitrail.index.sources.markup import Wikitext
from wikitrail.index.sources.source import DAMAGED_HERE, TOO_LARGE, Damage, Fault, RawPage

PAGE_START = re.compile(rb"<page[\s>]")
PAGE_END = b"</page>"

_DEEPEST_NESTING = 32
_TITLE = re.compile(rb"<title>([^<]{1,1000})</title>")
_NOT_AN_ARTICLE = re.compile(rb"<page>\s*<title>[^<]*</title>\s*<ns>-?[1-9]")
_STRAY_CHARACTER = re.compile(r"[&\x01-\x08\x0b-\x1f\ufffe\uffff]")
# Between pages there are only other elements, such as the header of a dump that was appended.
_REMAINS_OF_A_PAGE = re.compile(rb"\A\s*+[^<]{20}|<page[\s>]|</?(?:revision|text)\b")


class XmlError(Exception):
    """The message completes a sentence that begins "its XML"."""


def parse_xml(data: bytes) -> Element:
    """Parse without namespaces, which only carry the schema's version, and without entities."""
    builder = TreeBuilder()
    depth = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST_NESTING:
            raise XmlError("is nested too deeply")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_doctype(*_: object) -> None:
        raise XmlError("has a DOCTYPE, which could define entities")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise XmlError(f"is faulty ({expat.ErrorString(error.code)})") from error
    return builder.close()


@dataclass(frozen=True)
class XmlBatch:
    markup: Wikitext
    data: bytes

    def pages(self) -> Iterator[RawPage | Fault]:
        for piece in self.data.split(PAGE_END)[:-1]:
            start = max((opening.start() for opening in PAGE_START.finditer(piece)), default=0)
            if holds_lost_pages(piece[:start]):
                yield Damage(_title_in(piece[:start]), DAMAGED_HERE)
            if page := self._read_page(piece[start:] + PAGE_END):
                yield page

    def _read_page(self, data: bytes) -> RawPage | Fault | None:
        """Pages of other namespaces are parsed too, since damage in them may run over articles."""
        try:
            page = parse_xml(data)
        except XmlError as error:
            if _is_damaged(data, error):
                return Damage(_title_in(data), DAMAGED_HERE)
            reason = TOO_LARGE if OMISSION in data else f"its XML {error}"
            return None if _NOT_AN_ARTICLE.match(data) else Fault(_title_in(data), reason)
        return Damage(_title_in(data), DAMAGED_HERE) if _is_spliced(page) else self._read(page)

    def _read(self, page: Element) -> RawPage | Fault | None:
        title = " ".join(page.findtext("title", "").split())
        if not self._is_article(title, page.findtext("ns")):
            return None
        if not title:
            return Fault(f"page {page.findtext('id', '?')}", "it has no title")
        # Of equal times, the later revision in the file.
        revision = max(reversed(page.findall("revision")), key=_timestamp, default=None)
        body = None if revision is None else revision.find("text")
        if revision is None or body is None or _is_withheld(body):
            return Fault(title, "the dump does not hold its text")
        text = "".join(body.itertext())
        target, fragment = self.markup.redirect_target(text) or (None, None)
        if (redirect := page.find("redirect")) is not None:
            target = redirect.get("title") or target
        return RawPage(
            title,
            "" if target else text,
            target,
            fragment,
            _number(page.findtext("id")),
            _number(revision.findtext("id")),
            _timestamp(revision) or None,
        )

    def _is_article(self, title: str, namespace: str | None) -> bool:
        if namespace and namespace.strip():
            return namespace.strip() == "0"
        prefix, colon, _ = title.partition(":")
        return not (colon and any(key and name == prefix for key, name in self.markup.namespaces))


def holds_lost_pages(between_pages: bytes) -> bool:
    if between_pages.isspace():
        return False
    return bool(_REMAINS_OF_A_PAGE.search(between_pages)) or is_garbled(between_pages)


def _is_damaged(page: bytes, error: XmlError) -> bool:
    if is_garbled(page) or not PAGE_START.match(page) or page.count(b"</title>") > 1:
        return True
    if OMISSION in page or not error.__cause__ or len(page) <= LONGEST_SLIP_BYTES:
        return False
    try:
        parse_xml(_STRAY_CHARACTER.sub("", page.decode(errors="replace")).encode())
    except XmlError:
        return True
    return False


def _is_spliced(page: Element) -> bool:
    """The start of one page and the end of another can be sound XML, but of the wrong length."""
    if len(page.findall("title")) > 1:
        return True
    for revision in page.iterfind("revision[sha1]"):
        body = revision.find("text")
        if body is None or not body.text or not (stated := _number(body.get("bytes"))):
            continue
        # Exporting changes a few characters, and so may someone who edits the file.
        if abs(len(body.text.encode()) - stated) > LONGEST_SLIP_BYTES + stated // 10:
            return True
    return False


def _title_in(piece: bytes) -> str:
    title = _TITLE.search(piece)
    return html.unescape(title[1].decode(errors="replace")) if title else "a page without a title"


def _timestamp(revision: Element) -> str:
    return revision.findtext("timestamp", "").strip()


def _is_withheld(text: Element) -> bool:
    return not text.text and ("deleted" in text.attrib or text.get("bytes", "0") != "0")


def _number(text: str | None) -> int | None:
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
