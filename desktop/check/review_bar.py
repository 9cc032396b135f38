"""Where an editor overrules the claim on show, adds a note to it, or edits it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.look.controls import KeyButton, button
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.text_box import TextBox
from wikitrail.desktop.look.widgets import Label, Paragraph, column, frame, row
from wikitrail.desktop.words import claim_marks
from wikitrail.desktop.work.checking import Checking
from wikitrail.engine.agent.question import LONGEST_QUESTION, BadQuestionError, clean_question
from wikitrail.engine.claims.checklist import SYMBOLS, VERDICT_KINDS
from wikitrail.engine.claims.verdict import VERDICTS, Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.corrections import standing_correction, wrong_span


class ReviewBar(QWidget):
    """Each keystroke goes to the check at once, so there is never anything to save.

    `engaged` comes when the editor turns to this claim, and `left` when a box gives up the keys.
    """

    engaged = Signal()
    left = Signal()

    def __init__(self, checking: Checking) -> None:
        super().__init__()
        self._checking = checking
        self._place = -1
        self.verdicts = {
            verdict: self._verdict_button(verdict, key)
            for verdict, key in zip(VERDICTS, "SRU", strict=True)
        }
        self._take_back = KeyButton(self.tr("Take back"), partial(self._overrule, None), "T")
        self._edit = KeyButton(self.tr("Edit"), self._begin_edit, "E")
        self._correct = KeyButton(self.tr("Use the correction"), self._begin_correcting, "C")
        self._restore = KeyButton(
            self.tr("Restore the original"), self._restore_original, "Shift+O"
        )
        label = Label(self.tr("Your verdict"), "small strong muted")
        tools = self._take_back, self._edit, self._correct, self._restore
        self._buttons = frame(Flow(label, *self.verdicts.values(), *tools))
        self.note = TextBox(self.tr("Your note"), self.tr("Add a note (N)"))
        self.note.typed.connect(self._take_note)
        self.note.sent.connect(self.left)
        self.note.entered.connect(self.engaged)
        QShortcut(QKeySequence("N"), self.note, lambda: self.note.setFocus())
        self._editing = self._editing_row()
        self.setLayout(column(self._buttons, self._editing, self.note))
        self._editing.hide()
        self.hide()

    @property
    def _item(self) -> Item[Verdict]:
        return self._checking.checklist.items[self._place]

    def show_claim(self, place: int) -> None:
        if place != self._place:
            QGuiApplication.inputMethod().commit()  # Words being composed belong to the last one.
            self._end_edit()
            self._place = place
            self.note.show_text(self._item.editors_note)
        item = self._item
        for verdict, chip in self.verdicts.items():
            chip.setChecked(verdict == item.editors_verdict)
        self._take_back.setVisible(bool(item.editors_verdict))
        self._correct.setVisible(bool(wrong_span(item.text, standing_correction(item))))
        self._restore.setVisible(bool(item.unedited))
        self._buttons.setEnabled(bool(item.text))
        self.show()

    def escape(self) -> bool:
        """Leave a box. What was typed there is kept."""
        was_typing = self._editing.isVisible() or self.note.hasFocus()
        if was_typing:
            self._end_edit()
            self.left.emit()
        return was_typing

    def _verdict_button(self, verdict: str, key: str) -> KeyButton:
        kind = VERDICT_KINDS[verdict]
        _, tone, words = claim_marks()[kind]

        def toggle() -> None:
            self._overrule(None if self._item.editors_verdict == verdict else verdict)

        chip = KeyButton(f"{SYMBOLS[kind]} {words}", toggle, key, tone=tone)
        chip.setCheckable(True)
        return chip

    def _editing_row(self) -> QWidget:
        self.editor = TextBox(self.tr("The claim, as you want it"))
        self.editor.typed.connect(self._keep_edit)
        self.editor.sent.connect(self._check_edit)
        self._refusal = Paragraph("", "small danger")
        check = button(self.tr("Check again"), self._check_edit, "primary compact")
        check.setToolTip("Enter")
        buttons = check, button(self.tr("Discard"), self._discard_edit)
        return frame(column(row(self.editor, *buttons), self._refusal, spacing=2))

    def _revise(self, item: Item[Verdict]) -> None:
        self.engaged.emit()
        self._checking.revise(self._place, item)

    def _overrule(self, verdict: str | None) -> None:
        if self._take_back.hasFocus():
            self.left.emit()
        self._revise(self._item.reviewed(verdict, self._item.editors_note))

    def _take_note(self, note: str) -> None:
        self._revise(self._item.reviewed(self._item.editors_verdict, note))

    def _begin_edit(self) -> None:
        self.engaged.emit()
        self.editor.show_text(self._item.unfinished_edit or self._item.text)
        self._refusal.hide()
        self._editing.show()
        self.editor.setFocus()
        self._buttons.hide()

    def _begin_correcting(self) -> None:
        self._begin_edit()
        text, correction = self.editor.toPlainText(), standing_correction(self._item)
        if correction and (span := wrong_span(text, correction)):
            self.editor.show_text(text[: span[0]] + correction.right + text[span[1] :])

    def _keep_edit(self, text: str) -> None:
        self._refusal.hide()
        is_changed = text.split() not in ([], self._item.text.split())
        self._revise(replace(self._item, unfinished_edit=text if is_changed else ""))

    def _check_edit(self) -> None:
        QGuiApplication.inputMethod().commit()
        text = self.editor.toPlainText()
        try:
            claim = clean_question(text, "claim")
        except BadQuestionError:
            too_long = self.tr("The claim is over {:,} characters long. Shorten it.")
            empty = self.tr("The claim is empty. Type what you want to check.")
            is_long = len(text) > LONGEST_QUESTION
            self._refusal.setText(too_long.format(LONGEST_QUESTION) if is_long else empty)
            self._refusal.show()
            return
        self._end_edit()
        self._checking.check_next(self._place, claim)

    def _discard_edit(self) -> None:
        self._end_edit()
        self._keep_edit("")

    def _end_edit(self) -> None:
        if not self._editing.isHidden():
            self.left.emit()
            self._editing.hide()
            self._buttons.show()

    def _restore_original(self) -> None:
        self.left.emit()
        self._revise(self._item.restored())
