"""The two kinds of text that dumps and JSON Lines hold."""

from dataclasses import dataclass
from functools import cache

from wikitrail.index.sources.source import RawPage
from wikitrail.index.text.controls import without_controls
from wikitrail.index.text.page import Block, Content
from wikitrail.index.wikitext.extractor import Extractor


@dataclass(frozen=True)
class Wikitext:
    language: str
    namespaces: tuple[tuple[int, str], ...] = ()

    def extract(self, page: RawPage) -> Content:
        return _extractor(self).extract(page.text, page.title)

    def extract_plainly(self, page: RawPage) -> Content:
        return _extractor(self).extract_plainly(page.text, page.title)

    def redirect_target(self, text: str) -> tuple[str, str | None] | None:
        return _extractor(self).redirect_target(text)


@cache
def _extractor(markup: Wikitext) -> Extractor:
    return Extractor(markup.language, dict(markup.namespaces))


class PlainText:
    """Each line is a paragraph, and nothing is markup."""

    def extract(self, page: RawPage) -> Content:
        lines = filter(None, map(str.strip, without_controls(page.text).split("\n")))
        return Content(tuple(Block("paragraph", line) for line in lines))

    extract_plainly = extract
