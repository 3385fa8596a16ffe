"""A lesson's words: the banner that shows them, and the form where teacher and student write."""

import time
from functools import partial
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit

from gui.look.language import tr, translate
from gui.state.state import State
from gui.view import View
from gui.widgets import Field, Fold, boxed, column, label, scrolling, text_box

TALLEST_BANNER = 5.5  # In lines; longer notes scroll.
PAUSE_SECONDS = 1.0  # What is typed without such a pause is one step to undo.


class Banner(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.notes = label(wrap=True)
        self.area = scrolling(boxed(column(self.notes)))
        self.fold = Fold("", self.area, style="section", unfolded=True)
        self.card = boxed(column(self.fold, margin=5), "banner")
        self.card.setContentsMargins(5, 0, 5, 0)
        self.setLayout(column(self.card))
        self.started = False
        self.watch(self._refresh, self.document.changed)
        if self.theme.projector:
            self.watch(self._make_room, self.player.reported)

    def _make_room(self) -> None:
        """In large type the notes crowd the plots, so they fold away when the run begins."""
        if self.started != bool(self.player.last_step):
            self.started = not self.started
            self.fold.unfold(not self.started)

    def _refresh(self) -> None:
        assert self.document.lesson
        lesson = self.document.lesson.translated(translate)
        title = lesson.title or tr("Notes")
        self.fold.heading.setText(title[:70].replace("&", "&&"))
        self.fold.heading.setAccessibleName(title)
        self.notes.setText(lesson.notes.replace("\n\n", "\n"))
        self.card.setVisible(bool(lesson.notes))
        self._fit_height()

    def resizeEvent(self, event: object) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        needed = self.notes.heightForWidth(self.width() - 24)
        self.area.setFixedHeight(
            max(0, min(needed, round(TALLEST_BANNER * self.fontMetrics().lineSpacing())))
        )


class NotesPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.lines = {
            "title": Field(tr("Lesson title"), "", str),
            "student": Field(tr("Student's name"), "", str),
        }
        self.boxes = {
            "notes": text_box(tr("Teacher's notes"), False),
            "answer": text_box(tr("Student's answer"), False),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 6, 6, 6)
        self.editors: dict[str, QLineEdit | QPlainTextEdit] = {**self.lines, **self.boxes}
        self.shown: dict[str, str] = {}
        self.burst, self.typed_at = object(), 0.0
        for place, (key, editor) in enumerate(self.editors.items()):
            editor.setPlaceholderText(editor.accessibleName())
            editor.textChanged.connect(partial(self._written, key, editor))
            grid.addWidget(editor, place // 2, place % 2)
        self.watch(self._refresh, self.document.changed)

    def _refresh(self) -> None:
        for key, editor in self.editors.items():
            if self.shown.get(key) != (text := self._stored(key)):
                self.shown[key] = text
                with QSignalBlocker(editor):
                    editor.setText(text) if isinstance(editor, QLineEdit) else _rewrite(editor, text)

    def _stored(self, key: str) -> str:
        assert self.document.lesson
        return str(getattr(self.document.lesson.translated(translate), key))

    def _written(self, key: str, editor: QLineEdit | QPlainTextEdit, *unused: object) -> None:
        text = editor.text() if isinstance(editor, QLineEdit) else editor.toPlainText()
        if text != self._stored(key):
            self.shown[key] = text
            # Once a teacher changes a built-in lesson's words, they stay in the language on show.
            shown = {name: self._stored(name) for name in ("title", "notes") if key in ("title", "notes")}
            before, self.typed_at = self.typed_at, time.monotonic()
            self.burst = self.burst if self.typed_at - before < PAUSE_SECONDS else object()
            self.document.change((self.burst, key), **shown | {key: text})


def _rewrite(box: QPlainTextEdit, text: str) -> None:
    """The cursor goes to where the two texts last differ, as after an undo in any editor."""
    alike = takewhile(bool, map(eq, reversed(box.toPlainText()), reversed(text)))
    same_ending = sum(alike) if box.hasFocus() else len(text)
    box.setPlainText(text)
    cursor = box.textCursor()
    cursor.movePosition(QTextCursor.MoveOperation.Right, n=len(text) - same_ending)
    box.setTextCursor(cursor)
