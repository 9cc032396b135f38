"""The licence footer of a page, which also names the revision that the page was made from."""

import html
import re

from wikitrail.index.sources.clues import is_web_address

_MARK = "<!--htdig_noindex-->"
_END_MARK = "<!--/htdig_noindex-->"
_LONGEST_FOOTER = 2000
_ORIGIN = re.compile(r"""href=["'](https?://[^"\s<>]+?)(?:\?|&|&amp;)oldid=(\d{1,18})["']""")


def page_origin(page: str) -> tuple[str | None, int | None]:
    """The page's address on its wiki, and its revision."""
    found = _ORIGIN.search(page, *_footer_span(page))
    if not found:
        return None, None
    url = html.unescape(found[1])
    return url if is_web_address(url) else None, int(found[2])


def without_footer(page: str) -> str:
    start, end = _footer_span(page)
    return page[:start] + page[end:]


def _footer_span(page: str) -> tuple[int, int]:
    """Its words are translated, and in the oldest files only its two links give it away."""
    if (start := page.rfind(_MARK)) >= 0:
        end = page.find(_END_MARK, start)
        return start, end if end >= 0 else len(page)
    inside = page.rfind("zim-footer")
    is_marked = inside >= 0
    if not is_marked:
        inside = page.rfind("//creativecommons.org/licenses/")
    start = page.rfind("<div", max(inside - _LONGEST_FOOTER, 0), max(inside, 0))
    end = page.find("</div>", max(start, 0))
    if start >= 0 and end > inside and (is_marked or _ORIGIN.search(page, start, end)):
        return start, end + len("</div>")
    return 0, 0
