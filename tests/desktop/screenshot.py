"""Remake docs/images/window.png: ask the real window a question, then open its last citation.

It needs an installed model, and no display.
"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from wikitrail.desktop.look.theme import DARK, LIGHT, apply_theme
from wikitrail.desktop.window import Window
from wikitrail.desktop.work.session import Session

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "window.png"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--library", default="sample")
    parser.add_argument("--question", help="default: the sample's first")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--size", type=int, nargs=2, default=(1200, 860), metavar=("W", "H"))
    parser.add_argument("--out", type=Path, default=PICTURE)
    return parser.parse_args()


def photograph(window: Window, options: argparse.Namespace) -> None:
    session, problems = window.session, []
    session.problem.connect(lambda _, message: problems.append(message))

    def wait_until(condition: Callable[[], object]) -> None:
        """At least one pause, in which the layout settles."""
        while True:
            pause = QEventLoop()
            QTimer.singleShot(200, pause.quit)
            pause.exec()
            if problems:
                sys.exit(problems[0])
            if condition():
                return

    session.start(options.library, options.model)
    wait_until(lambda: session.library and session.model.status)
    session.ask(options.question or next(iter(session.library.questions), ""))
    wait_until(lambda: not session.is_running)
    answer = window.ask_view.run.answer
    if answer.citations:
        window.reader.show_citation(answer.citations[-1])
        wait_until(lambda: window.reader.isVisible() and not window.reader.text.is_drawing)
    wait_until(lambda: True)
    if not window.grab().save(str(options.out)):
        sys.exit(f"Could not write {options.out}.")
    print(f"{options.out}: {answer.text!r}, {'' if answer.grounded else 'not '}confirmed")


def main() -> None:
    options = parse_options()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_SCALE_FACTOR", "1.5")
    app = QApplication([])
    apply_theme(app, DARK if options.dark else LIGHT)
    window = Window(Session())
    window.resize(*options.size)
    window.show()
    try:
        photograph(window, options)
    finally:
        window.close()


if __name__ == "__main__":
    main()
