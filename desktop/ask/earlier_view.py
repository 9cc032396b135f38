"""An earlier question of a conversation with its reply, in little room. It can be unfolded."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from wikitrail.desktop.ask.cited_reply import CitedReply
from wikitrail.desktop.ask.outcome import marked
from wikitrail.desktop.look.widgets import Paragraph, column, icon_button, row, styled
from wikitrail.desktop.words import Mark, answer_mark, understood_words
from wikitrail.desktop.work.conversation import Asked


class EarlierView(QFrame):
    touched = Signal()

    def __init__(self, asked: Asked) -> None:
        super().__init__()
        styled(self, "card quiet").setAccessibleName(asked.typed)
        run, answer = asked.run, asked.run.answer
        self.unfold_button = icon_button("down", self.tr("Show its sources and trail"))
        self.unfold_button.clicked.connect(self.touched)
        words = column(Paragraph(asked.typed, "strong", selectable=True), spacing=2)
        words.setContentsMargins(0, 4, 0, 0)
        if run.title != asked.typed:
            words.addWidget(Paragraph(understood_words(run.title), "small muted", selectable=True))
        if answer is None:
            words.addLayout(marked(Mark("close", "muted", self.tr("Unfinished"))))
        elif (mark := answer_mark(answer)).tone != "accent":  # Its numbers say that of the others.
            words.addLayout(marked(mark))
        head = row(words, self.unfold_button, margins=(10, 0, 0, 0))
        head.setAlignment(self.unfold_button, Qt.AlignmentFlag.AlignTop)
        layout = column(head, spacing=0, margins=(8, 6, 8, 8))
        if answer:
            self.reply = CitedReply(answer, "brief")
            layout.addWidget(self.reply)
            self.reply.text.chosen.connect(self.touched)
        self.setLayout(layout)
