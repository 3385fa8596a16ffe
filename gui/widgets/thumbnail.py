"""The small pictures of the samples and lessons, which `scripts/make_thumbnails.py` has drawn."""

import json
from functools import cache
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.look.theme import Theme
from resources import THUMBNAILS

ROUNDING = 5


class Thumbnail(QWidget):
    """Painted from lines and points, so it is sharp at any size and takes the theme's colours."""

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__()
        self.theme, drawing = theme, _drawings()[name]
        self.marks, (self.across, self.down) = drawing["marks"], map(int, drawing["size"])
        self._kept = QPixmap()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return round(width * self.down / self.across)

    def paintEvent(self, event: QPaintEvent) -> None:
        density = self.devicePixelRatioF()
        if self._kept.size() != self.size() * density:
            self._kept = QPixmap(self.size() * density)
            self._kept.setDevicePixelRatio(density)
            self._kept.fill(Qt.GlobalColor.transparent)
            with QPainter(self._kept) as painter:
                self._draw(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._kept)

    def _draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), self.theme.faded(self.theme.accent, 0.045))
        painter.save()
        painter.scale(self.width() / self.across, self.height() / self.down)
        for mark in self.marks:
            self._draw_mark(painter, **mark)
        painter.restore()
        # A clip would leave the round corners jagged.
        corners = QPainterPath()
        corners.addRect(QRectF(self.rect()).adjusted(-1, -1, 1, 1))
        corners.addRoundedRect(QRectF(self.rect()), ROUNDING, ROUNDING)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.fillPath(corners, self.theme.ink)

    def _draw_mark(
        self,
        painter: QPainter,
        kind: str,
        colour: str,
        size: float,
        opacity: float,
        pieces: list[list[float]],
    ) -> None:
        paint: QColor = getattr(self.theme, colour, None) or self.theme.solver_colour(colour)
        paint.setAlphaF(opacity)
        pen = QPen(paint, size, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen if kind == "line" else Qt.PenStyle.NoPen)
        painter.setBrush(paint)
        for piece in pieces:
            points = [*map(QPointF, piece[::2], piece[1::2])]
            if kind == "line":
                painter.drawPolyline(QPolygonF(points))
            elif kind == "area":
                painter.drawPolygon(QPolygonF(points))
            else:
                for point in points:
                    painter.drawEllipse(point, size / 2, size / 2)


@cache
def _drawings() -> Any:
    return json.loads(THUMBNAILS.read_bytes())
