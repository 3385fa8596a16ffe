"""A recorded picture as SVG that other programs draw as Qt does.

Left alone, Qt writes a line in the data's units, to six digits, and asks the reader not to scale its width.
LibreOffice and librsvg scale it all the same, into a slab. So every shape is put into pixels before it is written.
"""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPicture,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)


def svg(recording: QPicture, size: QSize) -> bytes:
    from PySide6.QtSvg import QSvgGenerator  # Slow to import.

    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setResolution(recording.logicalDpiX())
    generator.setTitle("Fitscope")
    with QPainter(generator) as writer:
        device = _Device(_InPixels(writer), generator)
        with QPainter(device) as painter:
            recording.play(painter)
    return bytes(buffer.data().data())


class _Device(QPaintDevice):
    def __init__(self, engine: QPaintEngine, like: QPaintDevice) -> None:
        super().__init__()
        self.engine, self.like = engine, like

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self.like.metric(metric)


class _InPixels(QPaintEngine):
    """Passes what is painted on to `writer`. Qt brings ellipses, points and images here as paths and pixmaps."""

    def __init__(self, writer: QPainter) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.writer = writer
        self.clip: QRectF | None = None

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: object) -> None:
        """The state is read from the painter when it is needed."""

    def drawPath(self, path: QPainterPath, filled: bool = True) -> None:
        painter = self.painter()
        self._follow(QTransform())
        self.writer.setBrush(painter.brush() if filled else Qt.BrushStyle.NoBrush)
        self.writer.drawPath(painter.combinedTransform().map(path))

    def drawLines(self, lines: Sequence[QLineF]) -> None:  # type: ignore[override]
        path = QPainterPath()
        for line in lines:
            path.moveTo(line.p1())
            path.lineTo(line.p2())
        self.drawPath(path, filled=False)

    def drawPolygon(self, points: Sequence[QPointF], mode: QPaintEngine.PolygonDrawMode) -> None:  # type: ignore[override]
        path, closed = QPainterPath(), mode != QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF(points))
        if closed:
            path.closeSubpath()
        self.drawPath(path, filled=closed)

    def drawTextItem(self, place: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        self._follow(self.painter().combinedTransform())
        self.writer.setFont(item.font())
        self.writer.drawText(place, item.text())

    def drawPixmap(self, area: QRectF, pixmap: QPixmap, source: QRectF) -> None:  # type: ignore[override]
        self._follow(self.painter().combinedTransform())
        self.writer.drawPixmap(area, pixmap, source)

    def _follow(self, transform: QTransform) -> None:
        painter, writer = self.painter(), self.writer
        clip = QRectF(writer.viewport())
        if painter.hasClipping():
            clip = painter.combinedTransform().mapRect(painter.clipBoundingRect())
        # Each change starts a new group in the file, so none is made without need.
        if clip != self.clip:
            self.clip = clip
            writer.resetTransform()
            writer.setClipRect(clip)
        if transform != writer.transform():
            writer.setTransform(transform)
        pen = painter.pen()
        pen.setCosmetic(False)  # Every pen of a plot is measured in pixels.
        writer.setPen(pen)
        writer.setOpacity(painter.opacity())
