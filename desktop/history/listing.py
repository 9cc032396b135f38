"""Saved runs as rows. Only those scrolled to are handed to Qt, so their number costs nothing."""

from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractListModel,
    QDateTime,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.words import claim_marks, dotted, strategy_names
from wikitrail.engine.claims.checklist import SYMBOLS
from wikitrail.engine.results.history.saved import Entry, Gist

Index: TypeAlias = QModelIndex | QPersistentModelIndex

_ROWS_AT_A_TIME = 100
_TOP = QModelIndex()
_DETAIL, _TIME = Qt.ItemDataRole.AccessibleDescriptionRole, Qt.ItemDataRole.UserRole


class Listing(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._rows = 0

    def present(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries, self._rows = entries, min(len(entries), max(self._rows, _ROWS_AT_A_TIME))
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._rows

    def canFetchMore(self, parent: Index) -> bool:
        return self._rows < len(self.entries)

    def fetchMore(self, parent: Index) -> None:
        rows = min(self._rows + _ROWS_AT_A_TIME, len(self.entries))
        self.beginInsertRows(_TOP, self._rows, rows - 1)
        self._rows = rows
        self.endInsertRows()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.title
        if role == _DETAIL:
            is_edited = isinstance(entry.summary, Gist) and entry.summary.edited
            edited = self.tr("edited by you") if is_edited else None
            return dotted(
                self._outcome(entry), edited, strategy_names()[entry.strategy], entry.library
            )
        if role == _TIME:
            started = QDateTime.fromSecsSinceEpoch(int(entry.started))
            return QLocale().toString(started, QLocale.FormatType.ShortFormat)
        return None

    def _outcome(self, entry: Entry) -> str:
        summary = entry.summary
        if isinstance(summary, dict):
            marks = claim_marks().items()
            return "   ".join(
                f"{SYMBOLS[k]} {m.words} {summary[k]:,}" for k, m in marks if summary.get(k)
            )
        if not (summary and summary.text):
            return self.tr("No answer") if summary else self.tr("Unfinished")
        pattern = "✓ {}" if summary.grounded else self.tr("{} (not confirmed)")
        return pattern.format(summary.text)


class Rows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, room = current_theme(), option.rect.adjusted(12, 7, -12, -7)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_wash))
            painter.drawRoundedRect(option.rect, 7, 7)
        small = QFont(option.font)
        small.setPixelSize(round(QFontInfo(small).pixelSize() * 0.87))
        place = Qt.AlignmentFlag
        time = index.data(_TIME)
        width = room.width() - QFontMetrics(small).horizontalAdvance(time) - 16
        for text, font, colour, corner in (
            (index.data(), option.font, theme.text, place.AlignTop),
            (index.data(_DETAIL), small, theme.muted, place.AlignBottom),
            (time, small, theme.muted, place.AlignRight | place.AlignVCenter),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.drawText(room, corner | Qt.TextFlag.TextSingleLine, shown)
        painter.restore()
