"""The line under the timeline. Its height never changes: what does not fit opens in a drawer, over the plots."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy

from engine.core import Note
from gui.look.language import say, tr
from gui.panels.messages import LONGEST_MESSAGE, Strip
from gui.state.advice import Message, headlines, mend, messages
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, boxed, button, column, describe, row, scrolling, tool_button

MOST_LISTED = 40


class MessageStrip(Strip):
    """It is written over and never replaced, so that its button stays under the mouse while the runs go on."""

    def __init__(self, state: State) -> None:
        remedy = button("", self._mend)
        super().__init__("note", remedy)
        self.state, self.remedy, self.message = state, remedy, Message("")

    def show_message(self, message: Message) -> None:
        self.message, case = message, message.case
        if message.style != self.objectName():
            self.setObjectName(message.style)
            self.setStyleSheet(" ")  # Qt would keep the look of the old name.
        self.write(message.text)
        name = say(case[1].remedy) if case and self.state.remedies.is_proven(*case) else ""
        self.remedy.setText(name.replace("&", "&&"))
        describe(self.remedy, name)
        self.remedy.setVisible(bool(name))

    def shorten_to(self, width: int, height: int) -> bool:
        """False if it was short enough."""
        text, margins = self.message.text[:LONGEST_MESSAGE], self.row.contentsMargins()
        width -= margins.left() + margins.right()
        width -= 0 if self.remedy.isHidden() else self.remedy.sizeHint().width() + self.row.spacing()

        def overflows(words: str) -> bool:
            self.words.setText(words)
            return self.words.heightForWidth(width) > height

        if not overflows(text):
            return False
        end = bisect_left(range(len(text)), True, key=lambda end: overflows(f"{text[:end]}…"))
        self.words.setText(f"{text[: max(0, end - 1)]}…")
        return True

    def _mend(self) -> None:
        if self.message.case:
            mend(self.state, *self.message.case)


class Drawer(QFrame):
    """In full, every message that the line cuts short or leaves out."""

    def __init__(self, state: State, opener: QAbstractButton) -> None:
        super().__init__()
        self.state, self.opener = state, opener
        self.setObjectName("drawer")
        self.strips: list[MessageStrip] = []
        self.list = column(STRETCH, spacing=3)
        self.area = scrolling(boxed(self.list))
        self.area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.area.setAccessibleName(tr("All advice and notes"))
        self.setLayout(column(self.area, margin=5))

    def show_messages(self, listed: list[Message]) -> None:
        while len(self.strips) < len(listed):
            self.strips.append(MessageStrip(self.state))
            self.list.insertWidget(len(self.strips) - 1, self.strips[-1])
        for place, strip in enumerate(self.strips):
            strip.show_message(listed[place] if place < len(listed) else Message(""))
            strip.setVisible(place < len(listed))

    def height_for(self, width: int) -> int:
        frame = 2 * (5 + self.frameWidth())
        self.list.invalidate()
        return self.list.totalHeightForWidth(width - frame) + frame

    def event(self, event: QEvent) -> bool:
        """Esc closes this first, and does not reach the window."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.opener.click()
            return True
        return super().event(event)


class Advice(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.opened = False
        self.trouble: Note | None = None
        self.line, self.more = MessageStrip(state), tool_button("", self._toggle)
        self.line.row.setContentsMargins(10, 0, 4, 0)
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        describe(self.more, tr("More advice and notes"))
        self.drawer = Drawer(state, self.more)
        self.drawer.setParent(self)
        self.drawer.hide()
        self.setLayout(layout := row(self.line, self.more))
        layout.setStretch(0, 1)
        # As high as its button needs, which is room for a sentence to wrap once.
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.watch(self._close, self.document.opened)
        signals = self.player.reported, self.player.prepared, self.setup.selection_changed
        self.watch(self._refresh, *signals, state.remedies.proven)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.awake:
            self._refresh()

    def moveEvent(self, event: object) -> None:
        self._place_drawer()

    def _close(self) -> None:
        self.opened = False

    def _toggle(self) -> None:
        self.opened = not self.opened
        self._refresh()
        (self.drawer.area if self.drawer.isVisible() else self.more).setFocus()

    def _refresh(self) -> None:
        listed = messages(self.state)
        only_notes = all(message.style == "note" for message in listed)
        first = Message(" ".join(message.text for message in listed)) if only_notes else listed[0]
        others = 0 if only_notes else len(listed) - 1
        self.line.show_message(first)
        cut = not others and self.line.shorten_to(self.width(), self.height())
        # Trouble leaves nothing on the plots to cover, and must be read in full.
        if self.trouble is not self.player.trouble:
            self.trouble = self.player.trouble
            self.opened = self.trouble is not None
        self.opened = self.opened and bool(others or cut)
        if others or cut:
            more = tr("{count} more", count=others) if others else tr("More")
            self.more.setText(" · ".join([*headlines(self.state), more]) + (" ▾" if self.opened else " ▴"))
            cut = self.line.shorten_to(self.width() - self.more.sizeHint().width() - 6, self.height())
        self.more.setVisible(bool(others or cut))
        if self.opened:
            self.drawer.show_messages(listed[0 if cut else 1 : MOST_LISTED])
            if self.drawer.parentWidget() is self:
                self.drawer.setParent(self.parentWidget())
            self.drawer.raise_()
        self.drawer.setVisible(self.opened)
        self._place_drawer()

    def _place_drawer(self) -> None:
        if not self.drawer.isHidden():
            height = min(self.drawer.height_for(self.width()), self.y() - 2)
            self.drawer.setGeometry(self.x(), self.y() - height - 2, self.width(), height)
