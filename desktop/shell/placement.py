"""The window's place and the width of its panes, remembered between starts."""

import contextlib
import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from wikitrail.index.system.home import data_home, write_atomically

_FORMAT = 1


def restore_placement(window: QWidget, panes: QSplitter) -> None:
    stored = _stored()
    if stored.get("format") == _FORMAT:
        window.restoreGeometry(QByteArray.fromBase64(str(stored.get("geometry")).encode()))
        panes.restoreState(QByteArray.fromBase64(str(stored.get("panes")).encode()))


def save_placement(window: QWidget, panes: QSplitter) -> None:
    """Only a convenience, so a failure is not told. A newer file is left alone."""
    states = {"geometry": window.saveGeometry(), "panes": panes.saveState()}
    stored = {name: state.toBase64().toStdString() for name, state in states.items()}
    if _stored().get("format", _FORMAT) == _FORMAT:
        with contextlib.suppress(OSError):
            write_atomically(_path(), json.dumps({"format": _FORMAT, **stored}).encode())


def _stored() -> dict[str, Any]:
    try:
        stored = json.loads(_path().read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}


def _path() -> Path:
    return data_home() / "window.json"
