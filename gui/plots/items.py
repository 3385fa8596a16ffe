"""pyqtgraph's items, spared measuring their extent in every frame, and equally bold on every screen."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen


class ScalesItsPen:
    """Qt measures a plot's pens in the device's own pixels, so at 200% a line would be half as wide."""

    currentPen: QPen

    def paint(self, painter: QPainter, *others: object) -> None:
        pen, on_device, in_window = self.currentPen, painter.combinedTransform(), painter.worldTransform()
        width, scale = pen.widthF(), math.hypot(in_window.m11(), in_window.m12())
        pen.setWidthF(width * math.hypot(on_device.m11(), on_device.m12()) / scale if scale else width)
        try:
            super().paint(painter, *others)  # type: ignore[misc]
        finally:
            pen.setWidthF(width)


class FillsTheView:
    """A plot sets its own range, and each frame repaints all of it, so the view is extent enough."""

    def __init__(self, view_box: pg.ViewBox, **style: object) -> None:
        self.view_box = view_box
        super().__init__(**style)

    def boundingRect(self) -> QRectF:
        area: QRectF = self.view_box.viewRect()
        return area


class Curve(FillsTheView, ScalesItsPen, pg.PlotCurveItem):
    def __init__(self, view_box: pg.ViewBox, pen: QPen) -> None:
        super().__init__(view_box, pen=pen, connect="finite", antialias=True)
        self.currentPen = self.opts["pen"]
        # Qt strokes a thick path slowly, and separate pieces quickly; but dashes must run on.
        self.setSegmentedLineMode("on" if pen.isSolid() and not pen.dashPattern() else "off")


class Hairlines(Curve):
    """Many faint lines. On the screen each is one of the device's pixels wide, which Qt draws ten times faster."""

    def __init__(self, view_box: pg.ViewBox, colour: QColor) -> None:
        super().__init__(view_box, pg.mkPen(colour, width=1))
        self.colour = colour
        self.setSegmentedLineMode("off")

    def paint(self, painter: QPainter, *others: object) -> None:
        colour = QColor(self.colour)
        if not self._exportOpts:
            # What a line lacks in width on a sharp screen, it makes up in strength.
            colour.setAlphaF(min(1.0, colour.alphaF() * painter.device().devicePixelRatioF()))
        self.currentPen.setColor(colour)
        (Curve if self._exportOpts else pg.PlotCurveItem).paint(self, painter, *others)


class Area(FillsTheView, pg.PlotCurveItem):
    """What its outline encloses, filled."""

    def __init__(self, view_box: pg.ViewBox, colour: QColor) -> None:
        super().__init__(view_box)
        self.colour = colour

    def paint(self, painter: QPainter, *others: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(self._exportOpts))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.colour)
        painter.drawPath(self.getPath())


class Dots(FillsTheView, ScalesItsPen, pg.ScatterPlotItem):
    def paint(self, painter: QPainter, *others: object) -> None:
        self.currentPen = self.opts["pen"]
        super().paint(painter, *others)

    def mouseClickEvent(self, event: object) -> None:
        """Clicks belong to the plot."""


class Level(ScalesItsPen, pg.InfiniteLine):
    """A line across the whole plot."""

    def __init__(self, pen: QPen) -> None:
        super().__init__(angle=0, pen=pen)


class Handle(ScalesItsPen, pg.TargetItem):
    """A mark that can be dragged."""
