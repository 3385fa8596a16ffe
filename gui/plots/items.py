"""pyqtgraph's curve and scatter, spared the work of measuring their own extent in every frame."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen


class FillsTheView:
    """A plot sets its own range, and each frame repaints all of it, so the view is extent enough."""

    def __init__(self, view_box: pg.ViewBox, **style: object) -> None:
        self.view_box = view_box
        super().__init__(**style)

    def boundingRect(self) -> QRectF:
        area: QRectF = self.view_box.viewRect()
        return area


class Curve(FillsTheView, pg.PlotCurveItem):
    def __init__(self, view_box: pg.ViewBox, pen: QPen) -> None:
        super().__init__(view_box, pen=pen, connect="finite", antialias=True)
        # Qt strokes a thick path slowly, and separate pieces quickly; but dashes must run on.
        self.setSegmentedLineMode("on" if pen.isSolid() and not pen.dashPattern() else "off")


class Dots(FillsTheView, pg.ScatterPlotItem):
    def mouseClickEvent(self, event: object) -> None:
        """Clicks belong to the plot."""
