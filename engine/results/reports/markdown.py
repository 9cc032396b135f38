"""A report as Markdown."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.claims.checklist import SYMBOLS
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.reports.report import Report, web_address
from wikitrail.index.text.controls import without_controls

# Anywhere: inline marks, and what a renderer would turn into a link. At the start: block marks.
_MARKS = re.compile(r"[\\`*_\[\]|~$@#!]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escaped(text: object) -> str:
    """On one line, and with nothing that a renderer would act on."""
    line = " ".join(without_controls(str(text)).split())
    return _MARKS.sub(r"\\\g<0>", line).translate(_ENTITIES)


def page_link(title: str, url: str | None) -> str:
    address = web_address(url)
    return f"[{escaped(title)}]({quote(address, safe=':/%?=&#')})" if address else escaped(title)


def quotations(citations: Sequence[Citation]) -> Iterator[str]:
    for citation in citations:
        section = f" › {escaped(citation.section)}" if citation.section else ""
        source = page_link(citation.title, citation.url) + section
        yield f"> {escaped(citation.quote)}\n>\n> — {source}"


def as_markdown(report: Report) -> str:
    return "\n\n".join(_blocks(report)) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    words, counts = report.words, report.counts()
    yield f"# {words['title']}: {escaped(report.checklist.title)}"
    yield " · ".join(f"{SYMBOLS[kind]} {count} {words[kind]}" for kind, count in counts.items())
    if note := report.unread_note():
        yield f"**{note}**"
    yield words["caution"]
    for kind in filter(counts.get, counts):
        yield f"## {SYMBOLS[kind]} {words[kind]}"
        for number, item in report.numbered(kind):
            yield from _claim(report, number, item)
    yield from about(report)


def about(report: Report) -> Iterator[str]:
    words = report.words
    yield f"## {words['about']}"
    yield "\n".join(f"- {label}: {escaped(value)}" for label, value in report.facts())
    yield escaped(report.attribution())
    yield "\n".join(
        f"- {page_link(title, url)}" + (f" ({words['revision']} {revision})" if revision else "")
        for title, url, revision in report.credits()
    )


def _claim(report: Report, number: int, item: Item[Verdict]) -> Iterator[str]:
    words, place, verdict = report.words, item.place, item.result
    yield f"### {escaped(number if item.id is None else item.id)}: {escaped(item.text)}"
    page = f" · {words['page'].format(page=place.page)}" if place and place.page else ""
    yield escaped(report.note_on(item)) + page
    if verdict:
        if place and place.original.split() != item.text.split():
            yield f"{words['written']}: {escaped(place.original)}"
        if verdict.citations and not verdict.grounded:
            yield f"{words['closest']}:"
        yield from quotations(verdict.citations)
