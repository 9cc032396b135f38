"""Packing a bundle, and installing one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.dialogs import choose_files
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import column
from wikitrail.desktop.manage.errands import Errands
from wikitrail.desktop.manage.packing_form import PackingForm
from wikitrail.desktop.work.session import Session
from wikitrail.engine.chores.chore import Chore


def install_bundle(session: Session, path: str) -> None:
    session.chores.add(Chore("install bundle", Path(path).name, (path,)))


class Bundles(QWidget):
    """The guide, which `is_brief`, only installs."""

    def __init__(self, session: Session, *, is_brief: bool = False) -> None:
        super().__init__()
        self._session = session
        self.errands = Errands(session, "bundle")
        self.install_button = button(self.tr("Install a bundle…"), self._browse)
        ways = [self.install_button]
        if not is_brief:
            ways.append(
                button(self.tr("Pack a bundle…"), lambda: PackingForm(self, session).open())
            )
        self.setLayout(column(self.errands, Flow(*ways, spacing=8)))

    def _browse(self) -> None:
        choose_files(
            self, self.install_button.text(), lambda paths: install_bundle(self._session, paths[0])
        )
