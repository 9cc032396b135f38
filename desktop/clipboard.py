"""Questions with their replies and sources, for pasting elsewhere."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from wikitrail.engine.results.history.copying import copied
from wikitrail.engine.results.history.saved import SavedQuestion, SavedRun


def copy_runs(runs: Sequence[SavedRun | None]) -> None:
    """Those that are answered questions. A plain editor gets Markdown, and others rich text."""
    if answered := [run for run in runs if isinstance(run, SavedQuestion) and run.answer]:
        forms, data = copied(answered), QMimeData()
        data.setText(forms.markdown)
        data.setHtml(forms.html)
        QApplication.clipboard().setMimeData(data)
