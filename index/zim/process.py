"""The parent's side of the process that runs libzim, which a damaged file can crash or stall."""

import weakref
from pathlib import Path
from typing import Any

from wikitrail.index.system.child import ChannelClosedError, Child
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.analysis import encodable
from wikitrail.index.zim.archive import require_extra

# One step is one query of the index, or one page. A cold disk needs a few seconds at worst.
STEP_SECONDS = 20.0


class ZimProcess:
    """Starts with the first request, and again after a crash."""

    def __init__(self, path: Path) -> None:
        require_extra()
        if encodable(str(path)) != str(path):
            raise WikitrailError(f"libzim cannot open {path}: the path is not UTF-8. Rename it.")
        self._path = path
        self._running: tuple[Child, weakref.finalize[[], ZimProcess]] | None = None

    def ask(self, request: str, *arguments: object) -> Any:
        """Call the method of that name of `server.OpenZim`."""
        try:
            child = self._child()
            child.send((request, arguments))
            result, failure = child.receive()
        except ChannelClosedError:
            failure = WikitrailError(
                f"The ZIM file {self._path} seems damaged: libzim crashed or stalled on it. "
                f'Download it again. To check it first: wikitrail libraries verify "{self._path}"'
            )
        except BaseException:  # The late reply would be taken for that of the next request.
            self.close()
            raise
        if not failure:
            return result
        self.close()  # libzim's caches may not have survived the failure.
        if not self._path.exists():
            raise WikitrailError(f"The ZIM file {self._path} has gone. Connect its disk again.")
        raise failure

    def close(self) -> None:
        if self._running:
            (_, end), self._running = self._running, None
            end()

    def _child(self) -> Child:
        if not self._running:
            child = Child("wikitrail.index.zim.server")
            self._running = child, weakref.finalize(self, child.close)
            try:
                child.send((self._path, STEP_SECONDS))
                child.receive()
            except ChannelClosedError as error:
                raise WikitrailError(
                    "libzim could not be loaded. In wikitrail's environment, run: "
                    "pip install --force-reinstall libzim selectolax"
                ) from error
        return self._running[0]
