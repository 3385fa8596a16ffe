"""How a run looks wherever it appears: a colour, a dash pattern and a marker, so that no one of them must do alone."""

from dataclasses import dataclass, replace
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (3.5, 2.5),
    (1.2, 1.6),
    (6, 2, 1.2, 2),
    (8, 3),
    (1.2, 1.2, 1.2, 4),
)
"""Stroke and gap by turns, in widths of the line."""
SWATCH = QSize(30, 14)
"""Wide enough to show the dashes."""
HOLLOW = "◇"
"""The marker of the test rows."""


@cache
def shape(marker: str) -> QPainterPath:
    """One unit wide, around the origin. It is filled, and so needs no pen."""
    from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols  # Slow to import.

    if marker != HOLLOW:
        return QPainterPath(Symbols[marker])
    ring = QPainterPath()
    for reach in (0.5, 0.28):
        corners = ((0, reach), (reach, 0), (0, -reach), (-reach, 0))
        ring.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
        ring.closeSubpath()
    return ring


@dataclass(frozen=True)
class Style:
    code: str
    """The colour, as #rrggbb."""
    marker: str | None = None
    """By pyqtgraph's name for it, or `HOLLOW`."""
    dashes: tuple[float, ...] = ()
    line: bool = True
    """False for points that no line joins."""

    @property
    def colour(self) -> QColor:
        return QColor(self.code)

    def coloured(self, colour: QColor) -> "Style":
        return replace(self, code=colour.name())

    def pen(self, width: float) -> QPen:
        pen = QPen(self.colour, width)
        if self.dashes:
            pen.setDashPattern(self.dashes)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """A piece of the line, with the marker at its head."""
        side, middle = 0.72 * area.height(), area.center().y()
        head = area.right() - side / 2 - 1 if self.line else area.center().x()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.line:
            painter.setPen(self.pen(area.height() / 6.5))
            painter.drawLine(QLineF(area.left() + 1, middle, head, middle))
        if self.marker:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.colour)
            painter.drawPath(QTransform(side, 0, 0, side, head, middle).map(shape(self.marker)))
        painter.restore()


@cache
def swatch(style: Style) -> QIcon:
    """For a list or table whose icons have the shape of `SWATCH`."""
    pixmap = QPixmap(SWATCH * 4)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        style.paint(painter, QRectF(pixmap.rect()))
    made = QIcon(pixmap)
    # A selected row must not tint it.
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
