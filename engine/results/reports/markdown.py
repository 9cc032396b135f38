"""A report as Markdown."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from wikitrail.engine.results.as_json import Record
from wikitrail.engine.results.reports.report import SYMBOLS, Report, web_address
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


def quotations(citations: Sequence[Record]) -> Iterator[str]:
    for citation in citations:
        section = f" › {escaped(citation['section'])}" if citation["section"] else ""
        source = page_link(citation["title"], citation["url"]) + section
        yield f"> {escaped(citation['quote'])}\n>\n> — {source}"


def as_markdown(report: Report) -> str:
    return "\n\n".join(_blocks(report)) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    words, counts = report.words, report.counts()
    yield f"# {words['title']}: {escaped(report.title)}"
    yield " · ".join(f"{SYMBOLS[kind]} {count} {words[kind]}" for kind, count in counts.items())
    if note := report.unread_note():
        yield f"**{note}**"
    yield words["caution"]
    for kind in filter(counts.get, counts):
        yield f"## {SYMBOLS[kind]} {words[kind]}"
        for number, record in report.numbered(kind):
            yield from _claim(report, number, record)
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


def _claim(report: Report, number: int, record: Record) -> Iterator[str]:
    words = report.words
    label = number if record.get("id") is None else record["id"]
    yield f"### {escaped(label)}: {escaped(record.get('claim', ''))}"
    page = f" · {words['page'].format(page=record['page'])}" if "page" in record else ""
    yield escaped(report.note_on(record)) + page
    if "verdict" in record:
        if "original" in record and record["original"].split() != record["claim"].split():
            yield f"{words['written']}: {escaped(record['original'])}"
        if record["citations"] and not record["grounded"]:
            yield f"{words['closest']}:"
        yield from quotations(record["citations"])
