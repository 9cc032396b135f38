"""A check as it goes: the counts that filter it, the marked text, and one claim to review."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QSplitter, QWidget

from wikitrail.desktop.check.detail import ClaimDetail
from wikitrail.desktop.check.heading import ClaimHeading
from wikitrail.desktop.check.marked_text import MarkedText
from wikitrail.desktop.check.review_bar import ReviewBar
from wikitrail.desktop.check.stepper import Stepper
from wikitrail.desktop.look.controls import Scroller, button, order_tabs, progress_bar, toggle
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import STRETCH, Line, Paragraph, clear, column, row, styled
from wikitrail.desktop.words import claim_marks
from wikitrail.desktop.work.checking import Checking
from wikitrail.desktop.work.model_queue import ModelQueue
from wikitrail.engine.claims.checklist import SYMBOLS, kind_of

_NARROWEST_SIDE_BY_SIDE = 820
_ALWAYS_COUNTED = ("refutes", "unknown", "supports")


class Results(QWidget):
    """The evidence follows the claim being checked, until the user turns to one."""

    def __init__(self, checking: Checking, model: ModelQueue) -> None:
        super().__init__()
        self._checking, self._model = checking, model
        self._shown = -1
        self._detail: ClaimDetail | None = None
        self._is_following = True
        self.stop_button = button(self.tr("Stop"), checking.stop)
        self.go_on_button = button(self.tr("Go on"), checking.go_on, "primary compact")
        self.export_button = button(self.tr("Export…"))
        self.new_button = button(self.tr("New check"))
        self.progress = progress_bar(self.tr("Claims checked"))
        title = Line(checking.checklist.title, "large strong")
        buttons = self.stop_button, self.go_on_button, self.export_button, self.new_button
        layout = column(row(title, STRETCH, *buttons), margins=(24, 16, 24, 12), spacing=10)
        self.text = MarkedText(checking.checklist)
        self.stepper, self.review = Stepper(checking), ReviewBar(checking)
        layout.addLayout(self._filters())
        if pages := checking.checklist.unread_pages():
            note = self.tr(
                "Pages left unchecked, since they are scans or pictures: {}. "
                "Run OCR on the PDF to check them."
            )
            layout.addWidget(Paragraph(note.format(pages), "caution", selectable=True))
        layout.addWidget(self.progress)
        self.heading, self._evidence = ClaimHeading(), column()
        claim = column(self.heading, self._evidence, STRETCH)
        self._scroller = Scroller(self.tr("Evidence"), claim, is_wide=True)
        self._panes = styled(QSplitter(childrenCollapsible=False, handleWidth=16), "open")
        self._panes.addWidget(self.text)
        self._panes.addWidget(self._scroller)
        self._panes.setSizes([5500, 4500])
        layout.addWidget(self._panes, stretch=1)
        layout.addWidget(self.review)
        self.setLayout(layout)
        self.setFocusProxy(self.text)

        self.text.chosen.connect(self._pick)
        self.stepper.chosen.connect(self._step_to)
        self.review.engaged.connect(self._stay)
        self.review.left.connect(self.text.setFocus)
        checking.started.connect(self._started)
        checking.changed.connect(self._changed)
        checking.paused.connect(self.rest)
        self._count()

    def rest(self) -> None:
        """With nothing going on, the first refuted claim is the one to see."""
        self._count()
        wanted = next((kind for kind in SYMBOLS if self._checking.counts[kind]), None)
        if self._is_following and wanted:
            kinds = map(kind_of, self._checking.checklist.items)
            self._show(
                next(place for place, kind in enumerate(kinds) if kind == wanted), scrolls=True
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _NARROWEST_SIDE_BY_SIDE
        self._panes.setOrientation(
            Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
        )
        super().resizeEvent(event)

    def _filters(self) -> Flow:
        self.filters = {None: toggle(self.tr("All"))} | {
            kind: toggle("", f"outlined chip {mark.tone}") for kind, mark in claim_marks().items()
        }
        group = QButtonGroup(self)
        for kind, chip in self.filters.items():
            group.addButton(chip)
            chip.clicked.connect(partial(self.text.show_only, kind))
        self.filters[None].setChecked(True)
        return Flow(*self.filters.values(), self.stepper)

    def _count(self) -> None:
        counts, is_going = self._checking.counts, self._checking.run is not None
        for kind, mark in claim_marks().items():
            chip = self.filters[kind]
            chip.setText(f"{SYMBOLS[kind]} {mark.words}  {counts[kind]:,}")
            chip.setHidden(not (counts[kind] or kind in _ALWAYS_COUNTED or chip.isChecked()))
        total, waiting = counts.total() - counts["skipped"], len(self._checking.waiting)
        self.progress.setRange(0, max(total, 1))
        self.progress.setValue(total - waiting)
        self.progress.setHidden(not waiting)
        self.stepper.show_place(self._shown)
        self.stop_button.setHidden(not is_going)
        self.go_on_button.setHidden(is_going or not waiting)
        self.export_button.setEnabled(any(counts[kind] for kind in _ALWAYS_COUNTED))

    def _started(self, place: int) -> None:
        self._count()
        if self._is_following or place == self._shown:
            self._show(place, scrolls=self._is_following)

    def _changed(self, place: int) -> None:
        self.text.update_claim(place)
        self._count()
        if place != self._shown:
            return
        item = self._checking.checklist.items[place]
        if self._detail and self._detail.holds_for(item):
            self.heading.show_claim(item)
            self.review.show_claim(place)
        else:
            self._show(place, scrolls=False)

    def _stay(self) -> None:
        self._is_following = False

    def _pick(self, place: int, *, scrolls: bool = False) -> None:
        self._stay()
        self.text.setFocus()
        self._show(place, scrolls=scrolls)

    def _step_to(self, place: int) -> None:
        if not self.text.lists(place):
            self.filters[None].click()
        self._pick(place, scrolls=True)

    def _check_anyway(self) -> None:
        self._stay()
        self._checking.check_next(self._shown, self._checking.checklist.items[self._shown].text)

    def _show(self, place: int, *, scrolls: bool) -> None:
        checking = self._checking
        self.review.show_claim(place)
        self._shown, item = place, checking.checklist.items[place]
        if self._detail and self._detail.isAncestorOf(self.focusWidget()):
            self.text.setFocus()  # Or else the note would get it, and the next key with it.
        going = checking.run if place == checking.going else None
        self._detail = detail = ClaimDetail(item, going, self._model)
        detail.wanted.connect(self._check_anyway)
        clear(self._evidence)
        self._evidence.addWidget(detail)
        self.heading.show_claim(item)
        self.stepper.show_place(place)
        self._scroller.verticalScrollBar().setValue(0)
        self.text.select(place, scrolls=scrolls)
        order_tabs(self.text, detail, self.review)
