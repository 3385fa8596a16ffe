"""The few icons, drawn here so that they take the theme's colours."""

from functools import cache

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

SIDE = 16
SHAPES = {
    "run": [[(4, 2), (14, 8), (4, 14)]],
    "pause": [[(3, 3), (7, 3), (7, 13), (3, 13)], [(9, 3), (13, 3), (13, 13), (9, 13)]],
    "step": [[(3, 3), (11, 8), (3, 13)], [(11, 3), (13, 3), (13, 13), (11, 13)]],
    "back": [[(13, 3), (5, 8), (13, 13)], [(5, 3), (3, 3), (3, 13), (5, 13)]],
    "reset": [[(3, 3), (13, 3), (13, 13), (3, 13)]],
    "folded": [[(4, 2), (13, 8), (4, 14)]],
    "unfolded": [[(2, 4), (14, 4), (8, 13)]],
    "fill": [[(2, 8), (2, 14), (8, 14)], [(8, 2), (14, 2), (14, 8)], [(4, 11), (5, 12), (12, 5), (11, 4)]],
    "add": [
        [(7, 2), (9, 2), (9, 7), (14, 7), (14, 9), (9, 9), (9, 14), (7, 14), (7, 9), (2, 9), (2, 7), (7, 7)]
    ],
    "remove": [[(3, 4), (4, 3), (13, 12), (12, 13)], [(12, 3), (13, 4), (4, 13), (3, 12)]],
}


def icon(shape: str, colour: QColor) -> QIcon:
    return _icon(shape, colour.rgba())


@cache
def _icon(shape: str, rgba: int) -> QIcon:
    pixmap = QPixmap(4 * SIDE, 4 * SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(4, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(rgba))
        for corners in SHAPES[shape]:
            painter.drawPolygon([QPoint(x, y) for x, y in corners])
    made = QIcon(pixmap)
    # A selected row must not tint a solver's colour.
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
