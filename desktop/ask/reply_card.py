"""A question's reply: unchecked as it arrives, then checked, with its mark and its sources."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from wikitrail.desktop.ask.cited_reply import CitedReply
from wikitrail.desktop.ask.outcome import card_layout, marked, seconds_taken
from wikitrail.desktop.ask.reply_text import MARGIN, ReplyText
from wikitrail.desktop.look.controls import button, progress_bar
from wikitrail.desktop.look.widgets import Paragraph, column, frame, row, styled
from wikitrail.desktop.words import Mark, answer_mark
from wikitrail.engine.agent.steps import Answer, Ending, Usage
from wikitrail.engine.results.reply import reply_lines

_COPIED_MS = 2000
_UNCHECKED = Answer(None, False, (), (), "", "finished", Usage())


class ArrivingCard(QFrame):
    def __init__(self, *, is_narrow: bool) -> None:
        super().__init__()
        words = self.tr("Being written, not checked yet")
        styled(self, "card draft").setAccessibleName(words)
        self.text = ReplyText("muted" if is_narrow else "large muted")
        head = marked(Mark("waiting", "muted", words))
        if not is_narrow:
            progress = progress_bar(self.tr("Progress"))
            progress.setRange(0, 0)
            progress.setFixedWidth(64)
            head.addWidget(progress)
        body = row(self.text, margins=(10 - MARGIN, 0, 10 - MARGIN, 4))
        self.setLayout(card_layout(head, body, is_narrow=is_narrow))

    def write(self, text: str) -> None:
        self.text.present(reply_lines(replace(_UNCHECKED, reply=text)) if text else [])


class ReplyCard(QFrame):
    """`guess_wanted` comes when the user asks for a declined answer's guess."""

    guess_wanted = Signal()

    def __init__(self, answer: Answer, copy: Callable[[], None] | None, *, is_narrow: bool) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(self.tr("Answer"))
        self._answer = answer
        head, tools = marked(answer_mark(answer)), row(seconds_taken(answer), spacing=6)
        self.copy_button = button(self.tr("Copy"), self._show_copied, "flat link")
        self.copy_button.setToolTip(self.tr("Copy the question, the reply and its sources"))
        self._copied = QTimer(self, singleShot=True, interval=_COPIED_MS)
        self._copied.timeout.connect(lambda: self.copy_button.setText(self.tr("Copy")))
        if copy:
            self.copy_button.clicked.connect(lambda: copy())
            tools.addWidget(self.copy_button)
        self.reply = CitedReply(answer, "narrow" if is_narrow else "full")
        self._foot = column(spacing=8, margins=(10, 0, 10, 4))
        if notes := self._notes():
            self._foot.addWidget(Paragraph(" ".join(notes), "small muted"))
        if answer.declined and answer.text:
            self._guess_button = button(self.tr("Show the model's guess"), self._show_guess)
            self._foot.addWidget(self._guess_button)
        if is_narrow:
            tools.insertStretch(1)
            self._foot.addLayout(tools)
        else:
            head.addLayout(tools)
        self.setLayout(card_layout(head, self.reply, self._foot, is_narrow=is_narrow))

    def _notes(self) -> list[str]:
        answer = self._answer
        endings: dict[Ending, str] = {
            "step_limit": self.tr("The step limit was reached."),
            "context_full": self.tr("The model's context was full, so it had to answer."),
            "no_action": self.tr("The model wrote no usable action."),
        }
        notes = [] if answer.ending == "finished" else [endings[answer.ending]]
        if answer.mark == "from_memory":
            notes.append(self.tr("The library does not confirm it."))
        if answer.declined and not answer.citations:
            notes.append(self.tr("No passage comes close."))
        if answer.mark in ("declined", "no_answer"):
            notes.append(self.tr("Try other words, or another library or model."))
        return notes

    def _show_copied(self) -> None:
        self.copy_button.setText(self.tr("✓ Copied"))
        self._copied.start()

    def _show_guess(self) -> None:
        mark = Mark("thought", "caution", self.tr("A guess from the model's memory"))
        guess = Paragraph(self._answer.text or "", "large", selectable=True)
        note = Paragraph(self.tr("The library does not confirm it."), "small muted")
        words = column(marked(mark), guess, note, spacing=2, margins=(12, 9, 12, 9))
        self._foot.replaceWidget(self._guess_button, frame(words, "problem caution"))
        if self._guess_button.hasFocus():
            self.reply.text.setFocus()
        self._guess_button.hide()
        self.guess_wanted.emit()
