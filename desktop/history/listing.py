"""Saved runs as rows. Only those scrolled to are handed to Qt, so their number costs nothing."""

from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractListModel,
    QDateTime,
    QItemSelection,
    QItemSelectionModel,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.words import claim_marks, dotted, strategy_names
from wikitrail.engine.claims.checklist import SYMBOLS
from wikitrail.engine.results.history.saved import Entry, Gist

Index: TypeAlias = QModelIndex | QPersistentModelIndex

_ROWS_AT_A_TIME = 100
_TOP = QModelIndex()
_OUTCOME = Qt.ItemDataRole.AccessibleDescriptionRole
_TIME, _FACTS = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class Listing(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._rows = 0

    def present(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries, self._rows = entries, min(len(entries), max(self._rows, _ROWS_AT_A_TIME))
        self.endResetModel()

    def reach(self, rows: int) -> None:
        """Hand over at least that many, if there are as many."""
        if (rows := min(rows, len(self.entries))) > self._rows:
            self.beginInsertRows(_TOP, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._rows

    def canFetchMore(self, parent: Index) -> bool:
        return self._rows < len(self.entries)

    def fetchMore(self, parent: Index) -> None:
        self.reach(self._rows + _ROWS_AT_A_TIME)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.title
        if role == _FACTS:
            is_edited = isinstance(entry.summary, Gist) and entry.summary.edited
            kind = self.tr("follow-up") if entry.thread != entry.id else None
            kind = self.tr("edited by you") if is_edited else kind
            return dotted(kind, strategy_names()[entry.strategy], entry.library)
        if role == _OUTCOME:
            return self._outcome(entry)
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
        if summary and summary.declined:
            return self.tr("No answer in the library")
        if not (summary and summary.text):
            return self.tr("No answer") if summary else self.tr("Unfinished")
        pattern = "✓ {}" if summary.grounded else self.tr("Not confirmed: {}")
        return pattern.format(summary.text)


class RunList(QListView):
    def __init__(self, listing: Listing) -> None:
        super().__init__(uniformItemSizes=True)
        self._listing = listing
        self.setModel(listing)
        self.setItemDelegate(_Rows(self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def selectAll(self) -> None:
        """Also those that were never scrolled to."""
        self._listing.reach(len(self._listing.entries))
        super().selectAll()

    def selected(self) -> list[Entry]:
        """Oldest first."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self._listing.entries[row] for row in sorted(rows, reverse=True)]

    def present(self, entries: list[Entry]) -> None:
        """Runs that were selected stay so. Failing that, the one in their place is."""
        wanted, row = {entry.id for entry in self.selected()}, max(self.currentIndex().row(), 0)
        self._listing.present(entries)
        count = self._listing.rowCount()
        rows = [place for place, entry in enumerate(entries[:count]) if entry.id in wanted]
        first, *others = [*map(self._listing.index, rows or [min(row, count - 1)])]
        self.setCurrentIndex(first)
        selection = QItemSelection(first, first)
        for index in others:
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class _Rows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, room = current_theme(), option.rect.adjusted(12, 7, -12, -7)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_wash))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 7, 7)
        small = QFont(option.font)
        small.setPixelSize(round(QFontInfo(small).pixelSize() * 0.87))
        place = Qt.AlignmentFlag
        for text, fact, font, colour, edge in (
            (index.data(), index.data(_TIME), option.font, theme.text, place.AlignTop),
            (index.data(_OUTCOME), index.data(_FACTS), small, theme.muted, place.AlignBottom),
        ):
            metrics, line = QFontMetrics(small), edge | Qt.TextFlag.TextSingleLine
            aside = metrics.elidedText(fact, Qt.TextElideMode.ElideRight, room.width() // 2)
            width = room.width() - metrics.horizontalAdvance(aside) - 16
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(room, line, shown)
            painter.setFont(small)
            painter.setPen(QColor(theme.muted))
            painter.drawText(room, line | place.AlignRight, aside)
        painter.restore()
