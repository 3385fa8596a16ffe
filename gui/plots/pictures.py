"""Plots as pictures, with their legend. pyqtgraph's own SVG exporter fails on this Qt, so Qt paints them."""

from functools import reduce
from typing import Any, Protocol

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QPicture
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from gui.look.language import say
from gui.plots.inside.plot import InsidePlot
from gui.plots.legend import Legend, height_of
from gui.plots.plot import Plot
from gui.widgets.typesetting.blocks import stacked

MARGIN = 10


class Gallery(Protocol):
    """Plots that lie side by side, each with a name."""

    legend: Legend

    @property
    def wanted(self) -> tuple[str, ...]: ...

    def plot(self, name: Any) -> Plot: ...


class Picture:
    """One plot or all the open ones, as they lie in the window, with their titles, a legend and any working."""

    def __init__(self, deck: Gallery, name: str | None = None) -> None:
        self.plots, self.legend = [deck.plot(one) for one in ((name,) if name else deck.wanted)], deck.legend
        self.area = reduce(QRect.united, (plot.geometry() for plot in self.plots))
        keys = dict.fromkeys(named for plot in self.plots for named in plot.key())
        self.entries = self.legend.entries(self.area.width(), list(keys))
        width = self.area.width() - 2 * MARGIN
        self.working = stacked([p.working(width) for p in self.plots if isinstance(p, InsidePlot)], 0)
        self.size = self.area.size() + QSize(0, height_of(self.entries) + MARGIN)
        self.size += QSize(0, round(self.working.height) + MARGIN * bool(self.working.height))

    def image(self, sharpness: int = 2) -> QImage:
        image = QImage(self.size * sharpness, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(sharpness)
        self._paint(image)
        image.setDevicePixelRatio(1)
        return image

    def recording(self) -> QPicture:
        """The strokes themselves, which another thread can turn into SVG."""
        recording = QPicture()
        self._paint(recording)
        return recording

    def _write_title(self, plot: Plot, painter: QPainter, area: QRect) -> None:
        text = f"{say(plot.title)}   {plot.subtitle()}"
        painter.setFont(self.legend.font())
        painter.setPen(plot.theme.ink)
        metrics, lines = self.legend.fontMetrics(), Qt.TextFlag.TextWordWrap
        if metrics.boundingRect(area, lines, text).height() > plot.easel.y():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, lines, text)

    def _paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(0, 0, self.size.width(), self.size.height(), self.legend.theme.paper)
            for plot in self.plots:
                corner = plot.pos() - self.area.topLeft()
                self._write_title(plot, painter, QRect(corner, plot.size()).adjusted(MARGIN, 4, -MARGIN, 0))
                _render(plot, painter, QRectF(corner + plot.easel.pos(), plot.canvas.size()))
            painter.translate(0, self.area.height())
            self.legend.paint(painter, self.entries)
            width = min(self.working.width, self.area.width() - 2 * MARGIN)
            self.working.paint(
                painter, QRectF(MARGIN, height_of(self.entries) + MARGIN, width, self.working.height)
            )


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _render(plot: Plot, painter: QPainter, area: QRectF) -> None:
    """From the items themselves, not from the screen-sized pictures that are kept of them."""
    scene = plot.canvas.scene()
    modes = {item: item.cacheMode() for item in scene.items()}
    exporting = [item for item in modes if hasattr(item, "setExportMode")]
    for item in modes:
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    for item in exporting:
        item.setExportMode(True, {"antialias": True, "painter": painter})
    scene.prepareForPaint()
    QGraphicsView.render(plot.canvas, painter, area, plot.canvas.viewport().rect())
    for item in exporting:
        item.setExportMode(False)
    for item, mode in modes.items():
        item.setCacheMode(mode)
