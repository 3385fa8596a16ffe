"""Words drawn on a plot itself, at any angle and the same size however it is zoomed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QGraphicsItem

from engine.views.labels import Label, Sheet
from gui.plots.plot import Plot


class Lettering(pg.GraphicsObject):
    """`compose` is asked for the labels only when they are painted, and again once the plot has moved."""

    def __init__(
        self, plot: Plot, compose: Callable[[], list[Label]], size: int, shades: Sequence[QColor] = ()
    ) -> None:
        super().__init__()
        self.view_box, self.theme, self.compose, self.shades = plot.view_box, plot.theme, compose, shades
        self.font = QApplication.font()
        self.font.setPixelSize(round(size * plot.theme.zoom))
        self.metrics = QFontMetricsF(self.font)
        # The cache would read a Qt method's docstring, and PySide takes 0.2 s to write its first.
        self.length = lru_cache(256)(lambda text: self.metrics.horizontalAdvance(text))
        self._labels: list[Label] | None = None
        self._area = QRectF()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.view_box.sigTransformChanged.connect(self.renew)

    @property
    def sheet(self) -> Sheet:
        width, height = max(self.view_box.width(), 1), max(self.view_box.height(), 1)
        return Sheet(width, height, 1.2 * self.font.pixelSize(), self.length)

    @property
    def labels(self) -> list[Label]:
        if self._labels is None:
            self._labels = self.compose()
        return self._labels

    def renew(self) -> None:
        (left, _), (bottom, _) = self.view_box.viewRange()
        self.prepareGeometryChange()
        self.setPos(left, bottom)
        self._labels, self._area = None, QRectF(0, -self.sheet.height, self.sheet.width, self.sheet.height)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *unused: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font)
        capitals = self.metrics.capHeight()
        for label in self.labels:
            half = self.length(label.text) / 2
            painter.save()
            painter.translate(label.x, -label.y)
            painter.rotate(-label.angle)
            if label.shade is not None:  # The line breaks off behind it.
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.shades[label.shade])
                painter.drawRoundedRect(
                    QRectF(-half - 2, -0.7 * capitals, 2 * half + 4, 1.4 * capitals), 3, 3
                )
            painter.setPen(self.theme.ink if label.strong else self.theme.muted)
            painter.drawText(pg.Point(-half, capitals / 2), label.text)
            painter.restore()


class Banner(Lettering):
    """One line along the top of the plot, on a band that nothing crosses."""

    def __init__(self, plot: Plot, text: Callable[[], str], size: int) -> None:
        super().__init__(plot, self._centred, size)
        self.text = text

    @property
    def band(self) -> float:
        """Its height."""
        return 1.3 * self.sheet.line

    def _centred(self) -> list[Label]:
        sheet, text = self.sheet, self.text()
        return [Label(text, sheet.width / 2, sheet.height - self.band / 2, strong=True)] * bool(text)

    def paint(self, painter: QPainter, *unused: object) -> None:
        if self.labels:
            painter.fillRect(QRectF(0, -self.sheet.height, self.sheet.width, self.band), self.theme.paper)
        super().paint(painter)
