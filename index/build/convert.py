"""A batch of pages to rows for the store. No single page can stop this."""

from collections.abc import Iterable
from contextlib import closing, suppress

import zstandard

from wikitrail.index.library.store import Entry, Rows, pack
from wikitrail.index.sources.source import (
    LARGEST_PAGE_BYTES,
    TOO_LARGE,
    Batch,
    Fault,
    Markup,
    RawPage,
)
from wikitrail.index.system.watchdog import Watchdog
from wikitrail.index.system.workers import WorkerLostError, Workers

PAGE_SECONDS = 10.0
# Twice what Wikipedia accepts. Beyond it, the tokenizer's output would take too much memory.
_LONGEST_FULLY_READ = 4 * 1024 * 1024
_LONGEST_TITLE = 1000
_LOST = "it took too long, or crashed the extractor"


def convert(workers: Workers, batch: Batch, seconds: float = PAGE_SECONDS) -> Rows:
    """Called in the parent. If the worker dies, each page is tried alone to find the cause."""
    with suppress(WorkerLostError):
        return workers.call(_convert_batch, batch, seconds)
    rows = Rows([], [])
    for page in workers.call(_list_pages, batch):
        single = _convert_alone(workers, batch.markup, page, seconds)
        rows.pages.extend(single.pages)
        rows.faults.extend(single.faults)
    return rows


def _convert_alone(workers: Workers, markup: Markup, page: RawPage | Fault, seconds: float) -> Rows:
    for trouble in (None, _LOST):
        with suppress(WorkerLostError):
            return workers.call(_convert_pages, markup, [page], seconds, trouble)
    return Rows([], [Fault(page.title, _LOST)])


def _list_pages(batch: Batch) -> list[RawPage | Fault]:
    return list(batch.pages())


def _convert_batch(batch: Batch, seconds: float) -> Rows:
    return _convert_pages(batch.markup, batch.pages(), seconds, None)


def _convert_pages(
    markup: Markup, pages: Iterable[RawPage | Fault], seconds: float, trouble: str | None
) -> Rows:
    rows = Rows([], [])
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    with closing(Watchdog(seconds)) as watchdog:
        for page in pages:
            watchdog.wind()
            if isinstance(page, Fault):
                rows.faults.append(page)
            elif len(page.title) > _LONGEST_TITLE:
                rows.faults.append(Fault(f"{page.title[:60]}…", "its title is too long"))
            elif len(page.text) > LARGEST_PAGE_BYTES:
                rows.faults.append(Fault(page.title, TOO_LARGE))
            elif page.target:
                rows.pages.append((_entry(page, None, False), None))
            else:
                _add_article(rows, markup, page, compressor, trouble)
    return rows


def _add_article(
    rows: Rows,
    markup: Markup,
    page: RawPage,
    compressor: zstandard.ZstdCompressor,
    trouble: str | None,
) -> None:
    """With `trouble`, the reason why the page cannot be read fully, it is read plainly."""
    if len(page.text) > _LONGEST_FULLY_READ:
        trouble = f"it has more than {_LONGEST_FULLY_READ:,} characters"
    try:
        content = markup.extract_plainly(page) if trouble else markup.extract(page)
        size, packed = pack(content, compressor)
    except Exception as error:  # noqa: BLE001 - recorded as a fault of this page
        reason = f"the extractor failed ({type(error).__name__})"
        if trouble:
            rows.faults.append(Fault(page.title, reason))
        else:
            _add_article(rows, markup, page, compressor, reason)
        return
    rows.pages.append((_entry(page, size, content.is_disambiguation), packed))
    if trouble:
        rows.faults.append(Fault(page.title, trouble, is_kept=True))


def _entry(page: RawPage, size: int | None, is_disambiguation: bool) -> Entry:
    title, _, target, fragment, page_id, revision, timestamp, url = page
    return Entry(
        title, target, fragment, page_id, revision, timestamp, url, size, is_disambiguation
    )
