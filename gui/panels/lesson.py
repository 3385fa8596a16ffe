"""A lesson's words: the column that shows them, and the form where teacher and student write."""

import time
from functools import partial
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QSizePolicy

from gui.look.language import tr, translate
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, Field, boxed, column, describe, label, row, scrolling, text_box, tool_button
from gui.widgets.layouts import SIDE_BAR_WIDTH

NARROWEST, WIDEST = 224, 360
NARROWEST_PLOT = 245
LONGEST_TITLE = 100
PAUSE_SECONDS = 1.0  # What is typed without such a pause is one step to undo.


class LessonColumn(View):
    """Folded, it is a narrow strip with the button that brings it back."""

    toggled = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setObjectName("banner")
        self.title, self.notes = label(style="heading", wrap=True), label(wrap=True)
        self.toggle = tool_button("", lambda: self.unfold(not self.unfolded), style="")
        self.area = scrolling(boxed(column(self.notes, STRETCH)))
        top = row(self.title, self.toggle, spacing=2)
        top.setStretch(0, 1)
        top.setAlignment(self.toggle, Qt.AlignmentFlag.AlignTop)
        self.body = column(top, self.area, STRETCH, spacing=6)
        self.body.setStretch(1, 1000)
        self.setLayout(self.body)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Ignored)
        self.setMinimumWidth(1)  # It never widens the window.
        self.seen: tuple[bool, int]
        """Whether the run had begun, and how many plots were open."""
        self._begin()
        self.watch(self._refresh, self.document.changed)
        self.watch(self._begin, self.document.opened)
        self.watch(self._make_room, self.player.reported, self.staging.staged)

    def sizeHint(self) -> QSize:
        return QSize(self._usual_width, 0) if self.unfolded else self.body.minimumSize()

    def unfold(self, unfolded: bool) -> None:
        self.unfolded = unfolded
        self.title.setVisible(unfolded)
        self.area.setVisible(unfolded)
        self.body.setContentsMargins(*((10, 6, 5, 6) if unfolded else (2, 6, 2, 6)))
        self.toggle.setText("»" if unfolded else "«")
        describe(self.toggle, tr("Fold the lesson away") if unfolded else tr("Show the lesson"))
        self.updateGeometry()
        self.toggled.emit()

    def crowds(self, plots: int) -> bool:
        """Whether the window is too narrow for the side bar, these plots and the lesson at once."""
        others = self.theme.widening * (SIDE_BAR_WIDTH + min(plots, 3) * NARROWEST_PLOT)
        return self.window().width() < others + self._usual_width

    @property
    def _usual_width(self) -> int:
        return round(self.theme.widening * max(NARROWEST, min(self.window().width() // 5, WIDEST)))

    def _make_room(self) -> None:
        """Where it crowds the plots, it folds away when another opens or the run begins."""
        started, plots = self.seen
        self.seen = bool(self.player.last_step), len(self.staging.stage.plots)
        if (self.seen[0] > started or self.seen[1] > plots) and self.crowds(self.seen[1]):
            self.unfold(False)

    def _begin(self) -> None:
        self.seen = False, len(self.staging.stage.plots)
        self.unfold(True)

    def _refresh(self) -> None:
        assert self.document.lesson
        lesson = self.document.lesson.translated(translate)
        self.title.setText(lesson.title[:LONGEST_TITLE] or tr("Notes"))
        self.notes.setText(lesson.notes)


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
