"""Small widgets. Whatever text they are given stays plain text, and none takes a drop from the window."""

import html
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QTableView,
    QToolButton,
    QWidget,
)

ARROW_WIDTH = 32
LONGEST_OPTION = 28


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is always given HTML, escaped."""
    return f"<qt>{html.escape(text[:2000])}</qt>".replace("\n", "<br>") if text else ""


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip or name))


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setObjectName(style)
    if wrap:
        # A long word, such as a column's name, must not widen the window.
        made.setMinimumWidth(40)
    return made


class Line(QWidget):
    """One line of text that shortens itself to fit, and can change without a new layout."""

    def __init__(self, style: str = "") -> None:
        super().__init__()
        self.setObjectName(style)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.text = ""
        self.shortens = True
        """False for a figure, of which a part would mislead: it shows whole or not at all."""

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            describe(self, text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        shortened = self.fontMetrics().elidedText(self.text[:400], Qt.TextElideMode.ElideRight, self.width())
        if shortened != self.text and not self.shortens:
            return
        with QPainter(self) as painter:
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shortened
            )


class Choice(QComboBox):
    def __init__(self, name: str, tip: str, chosen: Callable[[Any], object], letters: int = 6) -> None:
        super().__init__()
        describe(self, name, tip)
        self.offered: list[tuple[Any, str]] = []
        self.keys: list[Any] = []
        self.longest = ""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda index: chosen(self.keys[index]))

    def offer(self, options: Mapping[Any, str], current: Any = None) -> "Choice":
        if list(options.items()) != self.offered:
            self.offered, self.keys = list(options.items()), list(options)
            self.longest = max(options.values(), key=len, default="")[:LONGEST_OPTION]
            self.updateGeometry()
            self.clear()
            self.addItems([text[:80] for text in options.values()])
        self.show_key(current)
        return self

    def sizeHint(self) -> QSize:
        """Room for its longest option, within reason. It can still be squeezed."""
        metrics, usual = self.fontMetrics(), super().sizeHint()
        return QSize(
            max(usual.width(), ARROW_WIDTH + metrics.horizontalAdvance(self.longest)), usual.height()
        )

    def show_key(self, key: Any) -> None:
        self.setCurrentIndex(self.keys.index(key) if key in self.keys else 0)

    @property
    def key(self) -> Any:
        return self.keys[self.currentIndex()]

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a choice must not change it."""
        event.ignore()


class SharesUndo(QObject):
    """An editor takes Ctrl+Z for itself even with no typing to take back. This leaves it to the window then."""

    def __init__(self, editor: QWidget, is_being_typed_in: Callable[[], bool]) -> None:
        super().__init__(editor)
        self.is_being_typed_in = is_being_typed_in
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        return any(map(event.matches, keys)) and not self.is_being_typed_in()


class Field(QLineEdit):
    def __init__(self, name: str, tip: str, entered: Callable[[str], object], placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        describe(self, name, tip)
        self.setAcceptDrops(False)
        self.entered = entered
        self.editingFinished.connect(self._finish)
        SharesUndo(self, self.isModified)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def sizeHint(self) -> QSize:
        return QSize(7 * self.fontMetrics().horizontalAdvance("0") + 12, super().sizeHint().height())

    def _finish(self) -> None:
        self.setModified(False)
        self.entered(self.text())


def commit_typing() -> None:
    """A toolbar button or a shortcut leaves the focus in a field, whose text would then not count."""
    field = QApplication.focusWidget()
    if isinstance(field, Field) and field.isModified():
        field.setModified(False)
        field.entered(field.text())
    elif isinstance(field, QSpinBox):
        field.interpretText()
    elif isinstance(field, QLineEdit) and isinstance(table := _grandparent(field), QTableView):
        table.commitData(field)


def _grandparent(widget: QWidget) -> QWidget | None:
    parent = widget.parentWidget()
    return parent.parentWidget() if parent else None


def switch(name: str, tip: str, toggled: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(name)
    describe(made, name, tip)
    made.clicked.connect(lambda: toggled(made.isChecked()))
    return made


def button(name: str, pressed: Callable[[], object], tip: str = "", style: str = "") -> QPushButton:
    made = QPushButton(name.replace("&", "&&"), autoDefault=False)
    made.setObjectName(style)
    describe(made, name, tip)
    made.clicked.connect(lambda: pressed())
    return made


def tool_button(name: str, pressed: Callable[[], object], tip: str = "", style: str = "link") -> QToolButton:
    made = QToolButton()
    made.setText(name)
    made.setObjectName(style)
    describe(made, name, tip)
    made.clicked.connect(lambda: pressed())
    return made


def action_button(action: QAction) -> QToolButton:
    made = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setDefaultAction(action)
    made.setAccessibleName(action.text())
    return made


def text_box(name: str, read_only: bool = True) -> QPlainTextEdit:
    made = QPlainTextEdit(readOnly=read_only, tabChangesFocus=True)
    made.setAccessibleName(name)
    made.setAcceptDrops(False)
    made.setUndoRedoEnabled(False)
    SharesUndo(made, lambda: False)
    if read_only:
        made.setFrameShape(QFrame.Shape.NoFrame)
        made.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
    return made
