"""The child process that holds one ZIM open. No other process loads libzim."""

from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.sources.source import Fault, RawPage, Site
from wikitrail.index.system.child import ChannelClosedError, Watchdog, parent_channel
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.zim.about import count_pages, describe
from wikitrail.index.zim.reader import Reader
from wikitrail.index.zim.searches import Searches

# How libzim's binding reports the faults of a file.
_DAMAGE = (RuntimeError, UnicodeDecodeError, LookupError, MemoryError)


class OpenZim:
    """What the parent may ask."""

    def __init__(self, path: Path, watchdog: Watchdog) -> None:
        self._path = path
        self._watchdog = watchdog
        self._searches: Searches | None = None

    def site(self, language: str | None) -> Site:
        return describe(self._reader, self._path, language)

    def has_index(self) -> bool:
        return self._reader.searchers is not None

    def page_counts(self) -> tuple[int, int]:
        return count_pages(self._reader)

    def entry_counts(self) -> tuple[int, int]:
        """All entries, and the pictures among them."""
        return self._reader.archive.entry_count, self._reader.archive.media_count

    def raw_pages(self, start: int, stop: int) -> list[RawPage | Fault]:
        pages: list[RawPage | Fault] = []
        for number in range(start, stop):
            title = f"Entry {number}"
            try:
                entry = self._reader.numbered(number)
                title = self._reader.title(entry)
                if self._reader.is_page(entry):
                    pages.append(self._reader.raw_page(entry))
            except _DAMAGE:
                pages.append(Fault(title, "its part of the ZIM file is damaged"))
        return pages

    def search(self, info: LibraryInfo, request: str, *arguments: object) -> object:
        """Call the method of that name of `Searches`."""
        self._searches = self._searches or Searches(self._reader, info)
        return getattr(self._searches, request)(*arguments)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._path, self._watchdog.wind)


def main() -> None:
    channel = parent_channel()
    with suppress(ChannelClosedError):
        path, seconds = channel.receive()
        channel.send("started")
        watchdog = Watchdog(seconds)
        zim = OpenZim(path, watchdog)
        while True:
            request, arguments = channel.receive()
            reply: tuple[object, Exception | None]
            try:
                with closing(watchdog):
                    watchdog.wind()
                    reply = getattr(zim, request)(*arguments), None
            except _DAMAGE as error:
                cause = str(error).strip().partition("\n")[0] or type(error).__name__
                message = f"The ZIM file {path} is damaged ({cause}). Download it again."
                reply = None, WikitrailError(message)
            except Exception as error:  # noqa: BLE001 - raised again in the parent
                reply = None, error
            channel.send(reply)


if __name__ == "__main__":
    main()
