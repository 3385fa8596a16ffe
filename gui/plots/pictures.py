"""Plots as pictures, with their legend. pyqtgraph's own SVG exporter fails on this Qt, so Qt paints them."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPaintDevice, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from gui.plots.legend import Legend, height_of
from gui.plots.plot import Plot

MARGIN = 10


class Picture:
    def __init__(self, plots: Sequence[Plot], legend: Legend) -> None:
        self.plots, self.legend = plots, legend
        width = sum(plot.canvas.width() + MARGIN for plot in plots) + MARGIN
        self.plot_height = max(plot.canvas.height() for plot in plots) + 2 * MARGIN
        self.entries = legend.entries(width) if any(plot.shows_runs for plot in plots) else []
        self.size = QSize(width, self.plot_height + height_of(self.entries) + MARGIN // 2)

    def image(self, sharpness: int = 2) -> QImage:
        image = QImage(self.size * sharpness, QImage.Format.Format_RGB32)
        self._paint(image, sharpness)
        return image

    def svg(self) -> bytes:
        from PySide6.QtSvg import QSvgGenerator

        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setSize(self.size)
        generator.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
        generator.setResolution(self.legend.logicalDpiX())
        generator.setTitle("Fitscope")
        self._paint(generator, 1)
        return bytes(buffer.data().data())

    def _paint(self, device: QPaintDevice, sharpness: int) -> None:
        with QPainter(device) as painter:
            painter.scale(sharpness, sharpness)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(0, 0, self.size.width(), self.size.height(), self.legend.theme.paper)
            left = MARGIN
            for plot in self.plots:
                _render(
                    plot, painter, QRectF(left, MARGIN, plot.canvas.width(), plot.canvas.height()), sharpness
                )
                left += plot.canvas.width() + MARGIN
            painter.translate(MARGIN, self.plot_height - MARGIN // 2)
            self.legend.paint(painter, self.entries)


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _render(plot: Plot, painter: QPainter, area: QRectF, sharpness: int) -> None:
    """From the items themselves, not from the screen-sized pictures that are kept of them."""
    scene = plot.canvas.scene()
    modes = {item: item.cacheMode() for item in scene.items()}
    exporting = [item for item in modes if hasattr(item, "setExportMode")]
    pens = {item: item.opts["pen"] for item in exporting if hasattr(item, "setSegmentedLineMode")}
    for item in modes:
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    for item in exporting:
        item.setExportMode(True, {"antialias": True, "resolutionScale": sharpness, "painter": painter})
    for item, pen in pens.items():
        # These pens are measured in the device's pixels.
        wider = type(pen)(pen)
        wider.setWidthF(pen.widthF() * sharpness)
        item.opts["pen"] = wider
    scene.prepareForPaint()
    QGraphicsView.render(plot.canvas, painter, area, plot.canvas.viewport().rect())
    for item, pen in pens.items():
        item.opts["pen"] = pen
    for item in exporting:
        item.setExportMode(False)
    for item, mode in modes.items():
        item.setCacheMode(mode)
