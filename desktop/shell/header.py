"""The row of tabs, with the chosen library and model beside it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.look.controls import toggle
from wikitrail.desktop.look.icons import application_icon
from wikitrail.desktop.look.widgets import STRETCH, Label, icon_button, row
from wikitrail.desktop.page import Page
from wikitrail.desktop.shell.choosers import LibraryChooser, ModelChooser
from wikitrail.desktop.work.session import Session


class Header(QWidget):
    chosen = Signal(Page)

    def __init__(self, session: Session, pages: Mapping[Page, str], settings: Page) -> None:
        super().__init__()
        self.tabs = {page: toggle(name, "flat tab") for page, name in pages.items()}
        self.library_chooser, self.model_chooser = LibraryChooser(session), ModelChooser(session)
        self.settings_button = icon_button("settings", self.tr("Settings"))
        icon = Label()
        icon.setPixmap(application_icon().pixmap(26))
        choosers = self.library_chooser, self.model_chooser, self.settings_button
        tabs = row(*self.tabs.values(), spacing=2, margins=(6, 0, 0, 0))
        self.setLayout(row(icon, tabs, STRETCH, *choosers, spacing=6, margins=(16, 6, 12, 8)))
        for page, tab in (*self.tabs.items(), (settings, self.settings_button)):
            tab.clicked.connect(partial(self.chosen.emit, page))

    def show_current(self, current: Page) -> None:
        for page, tab in self.tabs.items():
            tab.setChecked(page is current)
