"""Packing a bundle, and installing one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QPushButton, QWidget

from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.dialogs import choose_files
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import column
from wikitrail.desktop.manage.job_cards import JobCards
from wikitrail.desktop.manage.packing_form import PackingForm
from wikitrail.desktop.work.session import Session
from wikitrail.engine.upkeep.jobs.job import BackgroundJob


def install_bundle(session: Session, path: str) -> None:
    session.jobs.add(BackgroundJob("install bundle", Path(path).name, (path,)))


def install_button(parent: QWidget, session: Session) -> QPushButton:
    text = QCoreApplication.translate("Bundles", "Install a bundle…")
    return button(text, lambda: choose_files(parent, text, partial(install_bundle, session)))


class Bundles(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.jobs = JobCards(self, session, lambda job: job.subject == "bundle")
        pack = button(self.tr("Pack a bundle…"), lambda: PackingForm(self, session).open())
        self.setLayout(column(self.jobs, Flow(install_button(self, session), pack, spacing=8)))
