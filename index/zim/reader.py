"""The entries of a ZIM through libzim: articles, redirects, and what it says of itself."""

import html
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from libzim.reader import Archive, Entry
from libzim.search import Query, Search, Searcher
from libzim.suggestion import SuggestionSearcher

from wikitrail.index.sources.source import RawPage
from wikitrail.index.text.analysis import encodable
from wikitrail.index.zim.footer import page_origin
from wikitrail.index.zim.links import title_in_path

_LONGEST_REDIRECT_CHAIN = 8
# A ZIM's own redirects cannot point at a section, so a tiny page does that instead.
_LARGEST_REDIRECT_PAGE = 4096
_REFRESH = re.compile(
    r"""<meta\s[^<>]*?content="\d+;\s*url=('?)([^"<>]+?)\1"[^<>]*>""", re.IGNORECASE
)
# No title of a wiki starts with an underscore, so mwoffliner keeps its own files under such names.
_OWN_FILE = re.compile(r"_[a-z]+_/|_categories_partials_")
# Its words are translated, so these are told by their markup: the stand-in for a page that could
# not be fetched, the list of all titles, and the page of a file, a template or a category.
_NO_ARTICLE = re.compile(
    rb"<(?:link\s[^<>]*download_error_placeholder\.css"
    rb"""|body\s[^<>]*["\s](?:(?:article|page)-list-home|ns-(?:6|10|14))["\s])"""
)
_NAMESAKE = re.compile(r".* \((.+)\)")
_LONGEST_HEAD = 16 * 1024


class Reader:
    """`on_step` is called as the work goes on, which tells a long request from a stalled one."""

    def __init__(self, path: Path, on_step: Callable[[], None]) -> None:
        self.archive = Archive(path)
        self._on_step = on_step
        self._prefix = "" if self.archive.has_new_namespace_scheme else "A/"

    def metadata(self, name: str) -> str:
        if name not in self.archive.metadata_keys:
            return ""
        return str(self.archive.get_metadata(name), "utf-8", "replace").strip()

    def numbered(self, number: int) -> Entry:
        self._on_step()
        # The binding has no other way to list entries.
        return self.archive._get_entry_by_id(number)

    def is_page(self, entry: Entry) -> bool:
        """Whether it is a page or leads to one. A redirect's target is not unpacked to see."""
        if not entry.path.startswith(self._prefix):
            return False
        if entry.is_redirect:
            return is_html(_end_of_redirects(entry))
        return _is_wiki_page(entry)

    def at(self, path: str) -> Entry | None:
        self._on_step()
        # Most are guesses that miss, and asking first takes half as long as a KeyError.
        archive = self.archive
        return archive.get_entry_by_path(path) if archive.has_entry_by_path(path) else None

    def titled(self, title: str) -> Entry | None:
        """Only the exact spelling. The list of titles leaves some pages out; paths have all."""
        if self.archive.has_entry_by_title(title):
            return self.archive.get_entry_by_title(title)
        path = self._prefix + title.replace(" ", "_")
        namesake = _NAMESAKE.fullmatch(title)
        entry = self.at(self._prefix + namesake[1]) if namesake else None
        if entry and self.title(entry) == title:
            return entry
        return self.at(path) or self.at(f"{path}.html")

    def title(self, entry: Entry) -> str:
        """Its path stands in for a missing title, and tells it from another page of that title."""
        title, path = entry.title, entry.path.removeprefix(self._prefix)
        if title == path or not title:
            return title_in_path(path)
        # A wiki's paths spell its titles, which so cannot be shared.
        may_share = not entry.is_redirect and title_in_path(path) != title
        if may_share and self.archive.has_entry_by_title(title):
            first = _end_of_redirects(self.archive.get_entry_by_title(title))
            title += f" ({path})" * (first.path != entry.path)
        return " ".join(title.split())

    def article(self, entry: Entry) -> Entry | None:
        """The page that the entry is, or that it leads to in the end."""
        for _ in range(_LONGEST_REDIRECT_CHAIN):
            page = _end_of_redirects(entry)
            if not _is_wiki_page(page):
                return None
            if not (address := _refresh_address(page)):
                return page
            target = self._addressed(page, address)
            if target is None:
                return None
            entry = target
        return None

    def raw_page(self, entry: Entry) -> RawPage:
        """An entry that `is_page`, as an article or as a redirect."""
        title = self.title(entry)
        if entry.is_redirect:
            return RawPage(title, target=self.title(entry.get_redirect_entry()))
        if address := _refresh_address(entry):
            path, _, fragment = address.partition("#")
            target = self._addressed(entry, path)
            return RawPage(
                title,
                target=self.title(target) if target else title_in_path(unquote(path)) or title,
                fragment=unquote(fragment).replace("_", " ") or None,
            )
        text = page_html(entry)
        url, revision = page_origin(text)
        return RawPage(title, text, revision=revision, url=url)

    def search(self, words: str) -> Search:
        return self._required_searchers()[0].search(Query().set_query(words))

    def suggested_paths(self, query: str, limit: int) -> list[str]:
        return list(self._required_searchers()[1].suggest(query).getResults(0, limit))

    @cached_property
    def searchers(self) -> tuple[Searcher, SuggestionSearcher] | None:
        """None if there is no full-text index, or one that this libzim cannot read."""
        if not self.archive.has_fulltext_index:
            return None
        with suppress(RuntimeError):
            texts, titles = Searcher(self.archive), SuggestionSearcher(self.archive)
            texts.search(Query().set_query("wikitrail")).getEstimatedMatches()
            titles.suggest("wikitrail").getEstimatedMatches()
            return texts, titles
        return None

    def _required_searchers(self) -> tuple[Searcher, SuggestionSearcher]:
        self._on_step()
        if self.searchers is None:
            raise RuntimeError("its search index cannot be read")
        return self.searchers

    def _addressed(self, base: Entry, address: str) -> Entry | None:
        relative = unquote(address.partition("#")[0])
        joined = posixpath.normpath(posixpath.join(posixpath.dirname(base.path), relative))
        return self.at(joined) or self.at(self._prefix + relative.removeprefix("./"))


def is_html(entry: Entry) -> bool:
    return not entry.is_redirect and entry.get_item().mimetype.startswith("text/html")


def page_html(entry: Entry) -> str:
    return str(entry.get_item().content, "utf-8", "replace")


def for_libzim(text: str) -> str:
    return encodable(text).replace("\0", " ")


def _end_of_redirects(entry: Entry) -> Entry:
    for _ in range(_LONGEST_REDIRECT_CHAIN):
        if entry.is_redirect:
            entry = entry.get_redirect_entry()
    return entry


def _is_wiki_page(entry: Entry) -> bool:
    if not is_html(entry) or _OWN_FILE.match(entry.path):
        return False
    head = bytes(entry.get_item().content[:_LONGEST_HEAD])
    before, body, rest = head.partition(b"<body")
    return not _NO_ARTICLE.search(before + body + rest.partition(b">")[0])


def _refresh_address(page: Entry) -> str | None:
    if page.get_item().size > _LARGEST_REDIRECT_PAGE:
        return None
    found = _REFRESH.search(page_html(page))
    return html.unescape(found[2]) if found else None
