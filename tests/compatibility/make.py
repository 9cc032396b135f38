"""Stores what this version stores, from the sample and a real model, for later versions to open.

python -m tests.compatibility.make release-N
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.command_line import flags_by_command
from tests.desktop.driving import ROVELLI
from tests.desktop.screenshot import until
from tests.engine.models.conftest import write_gguf
from wikitrail.desktop.app import open_window
from wikitrail.desktop.look.theme import Appearance
from wikitrail.engine.upkeep.bundles.packing import create_bundle
from wikitrail.engine.upkeep.bundles.plan import Packing
from wikitrail.engine.upkeep.jobs.job import BackgroundJob
from wikitrail.engine.upkeep.jobs.unfinished import remember
from wikitrail.engine.user.settings import Settings, save_settings
from wikitrail.index.build.pipeline import build_library
from wikitrail.index.shelf import samples
from wikitrail.index.shelf.libraries import library_path
from wikitrail.index.system.home import data_home
from wikitrail.index.system.jobs import finish

DRAFT = "Marie Curie was born in Warsaw. I admire her."
SETTINGS = Settings("kept", "smollm2-1.7b", "react", 5, 1, "cpu", "en", "dark", offline=True)


def use_the_window():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    window = open_window(app, Appearance(app))
    window.session.start(None, None)
    window.ask_view.ask(ROVELLI)
    until(lambda: not window.session.model.runs)
    window.check.take(DRAFT)
    until(lambda: window.check.checking and not window.session.model.runs)
    window.close()


def main(name):
    out, installed = Path(__file__).with_name(name), data_home()
    out.mkdir()  # A release's files are never made again.
    (out / "flags.json").write_text(json.dumps(flags_by_command()) + "\n")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WIKITRAIL_HOME"] = str(home := Path(scratch, "home"))
        for library, dump, backend in (
            ("kept", "sample", "whoosh"),
            ("保存", "sample-ja", "tantivy"),
        ):
            source = Path(samples.__file__).with_name(f"{dump}.xml")
            finish(build_library([source], library_path(library), jobs=1, backend=backend))
        for shared in ("models", "cache"):
            (home / shared).symlink_to(installed / shared)
        save_settings(SETTINGS)
        use_the_window()
        remember([BackgroundJob("download", "simplewiki", ("simplewiki",))])
        placeholder = write_gguf(Path(scratch, "placeholder.gguf"))
        packing = Packing(out / "sample.bundle", ("保存",), (str(placeholder),), part_bytes=100_000)
        finish(create_bundle(packing))
        # A Whoosh index is of no use to another installation.
        unwanted = shutil.ignore_patterns("index", "保存", ".*")
        shutil.copytree(home / "libraries", out / "home" / "libraries", ignore=unwanted)
        for file in ("settings.json", "history.sqlite", "chores.json", "window.json"):
            shutil.copy(home / file, out / "home")


if __name__ == "__main__":
    main(*sys.argv[1:])
