"""The way from one doubtful claim to the next."""

from bisect import bisect_left, bisect_right
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from wikitrail.desktop.look.controls import KeyButton
from wikitrail.desktop.look.widgets import Label, row
from wikitrail.desktop.work.checking import Checking


class Stepper(QWidget):
    """`chosen` carries an item's place. After the last comes the first again."""

    chosen = Signal(int)

    def __init__(self, checking: Checking) -> None:
        super().__init__()
        self._checking = checking
        self._place = -1
        self.position = Label("", "small muted")
        back = KeyButton(self.tr("Previous"), partial(self._step, -1), "K", "Shift+F8")
        forth = KeyButton(self.tr("Next"), partial(self._step, 1), "J", "F8")
        self.setLayout(row(self.position, back, forth, spacing=6, margins=(12, 0, 0, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip(self.tr("Claims that are refuted, undecided, disputed or uncertain"))

    def show_place(self, place: int) -> None:
        self._place, doubtful = place, self._checking.doubtful
        if place in doubtful:
            number = sum(other <= place for other in doubtful)
            words = self.tr("Doubtful: {0:,} of {1:,}").format(number, len(doubtful))
        else:
            words = self.tr("Doubtful: {:,}").format(len(doubtful))
        self.position.setText(words)
        self.setEnabled(bool(doubtful))

    def _step(self, direction: int) -> None:
        places = sorted(self._checking.doubtful)
        if direction > 0:
            self.chosen.emit(places[bisect_right(places, self._place) % len(places)])
        else:
            self.chosen.emit(places[bisect_left(places, self._place) - 1])
