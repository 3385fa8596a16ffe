"""The names and styles of the runs, shared by all the plots."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from gui.look.language import tr
from gui.look.styles import Style
from gui.state.state import State
from gui.view import View

Entry = tuple[QRect, str, Style]


class Legend(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setAccessibleName(tr("Legend"))
        self._entries: list[Entry] = []
        self.watch(self._arrange, self.document.edited, self.staging.staged)

    def entries(self, width: int, named: list[tuple[str, Style]]) -> list[Entry]:
        """Laid out in as many lines as this width needs."""
        metrics, x, y, entries = self.fontMetrics(), 6, 0, []
        for text, style in named:
            needed = metrics.horizontalAdvance(text) + 7 * metrics.height() // 2
            if x + needed > width and x > 6:
                x, y = 6, y + metrics.height() + 2
            entries.append((QRect(x, y, needed, metrics.height() + 2), text, style))
            x += needed
        return entries

    def paint(self, painter: QPainter, entries: list[Entry]) -> None:
        painter.setFont(self.font())
        painter.setPen(self.theme.ink)
        for area, text, style in entries:
            side = area.height()
            style.paint(painter, QRectF(area.left(), area.top() + 0.12 * side, 1.9 * side, 0.76 * side))
            painter.drawText(area.adjusted(round(2.1 * side), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, self._entries)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.document.lesson:
            self._arrange()

    def _arrange(self) -> None:
        self._entries = self.entries(self.width(), self.state.key())
        self.setFixedHeight(height_of(self._entries[:24]))
        self.update()


def height_of(entries: list[Entry]) -> int:
    return entries[-1][0].bottom() + 2 if entries else 0
