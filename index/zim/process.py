"""The parent's side of the process that runs libzim, which a damaged file can crash or stall."""

from pathlib import Path
from typing import Any

from wikitrail.index.system.child import Child, ChildLostError
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.analysis import encodable
from wikitrail.index.zim.archive import require_extra

# One step is one query of the index, or one page. A cold disk needs a few seconds at worst.
STEP_SECONDS = 20.0
_HOST = "wikitrail.index.zim.open_zim"


class ZimProcess:
    """Starts with the first request, and again after a crash."""

    def __init__(self, path: Path) -> None:
        require_extra()
        if encodable(str(path)) != str(path):
            raise WikitrailError(f"libzim cannot open {path}: the path is not UTF-8. Rename it.")
        self._path = path
        self._child = Child("libzim")

    def ask(self, request: str, *arguments: object) -> Any:
        """Call the method of that name of `OpenZim`."""
        try:
            if not self._child.is_started:
                self._start()
            return self._child.call(f"{_HOST}:answer", self._path, STEP_SECONDS, request, arguments)
        except Exception as error:
            self.close()  # libzim's caches may not have survived the failure.
            if not self._path.exists():
                message = f"The ZIM file {self._path} has gone. Connect its disk again."
                raise WikitrailError(message) from error
            if not isinstance(error, ChildLostError):
                raise
            raise WikitrailError(
                f"The ZIM file {self._path} seems damaged: libzim crashed or stalled on it. "
                f'Download it again. To check it first: wikitrail libraries verify "{self._path}"'
            ) from error

    def close(self) -> None:
        self._child.close()

    def _start(self) -> None:
        try:
            self._child.call(f"{_HOST}:greet")
        except (ImportError, ChildLostError) as error:
            raise WikitrailError(
                "libzim could not be loaded. In wikitrail's environment, run: "
                "pip install --force-reinstall libzim selectolax"
            ) from error
