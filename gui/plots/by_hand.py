"""By hand: a line to drag with its residual squares, and points to add, drag and delete."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter

from engine.core import InputError, parse_number, readable
from engine.data.edits import add_row, delete_row, move_row
from engine.data.table import Kind
from engine.views.fit import FitView, Handles, HandLine, hand_line, handles_on, snapped
from gui.look.language import tr
from gui.plots.items import Handle
from gui.plots.plot import Plot, draw, rectangle
from gui.widgets import STRETCH, Field, Line, label

REACH_PIXELS = 10


class DraggingViewBox(pg.ViewBox):
    """Offers each drag to `dragged` before it pans."""

    dragged: Callable[[Any], bool]

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if axis is None and event.button() == Qt.MouseButton.LeftButton and self.dragged(event):
            event.accept()
        else:
            super().mouseDragEvent(event, axis)


class Squares(pg.GraphicsObject):
    def __init__(self, colour: QColor) -> None:
        super().__init__()
        self.colour = colour
        self.rectangles: list[QRectF] = []

    def show_squares(self, rectangles: list[QRectF]) -> None:
        self.prepareGeometryChange()
        self.rectangles = rectangles
        self.update()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def paint(self, painter: QPainter, *unused: object) -> None:
        red, green, blue = self.colour.red(), self.colour.green(), self.colour.blue()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pg.mkPen(QColor(red, green, blue, 140)))
        painter.setBrush(
            QColor(red, green, blue, 45) if len(self.rectangles) <= 60 else Qt.BrushStyle.NoBrush
        )
        painter.drawRects(self.rectangles)


class PointPlot(Plot):
    view: FitView | None = None


class ByHand:
    def __init__(self, plot: PointPlot) -> None:
        self.plot, self.document, theme = plot, plot.document, plot.theme
        self.staging, self.table_edits = plot.staging, plot.table_edits
        self.dragged_row: int | None = None
        self.places: Handles | None = None
        """Of the two handles. Until the user moves one, they lie across the middle of the plot."""
        self.line = plot.curve(plot.pen(theme.hand, 1.2), depth=20)
        self.exact = plot.curve(plot.pen(theme.ink, 0.7, dashed=True), depth=4)
        self.squares = plot.add(Squares(theme.hand), depth=-20)
        style = {"symbol": "o", "size": 16 * theme.zoom, "pen": plot.pen(theme.hand), "brush": theme.paper}
        self.handles = [
            plot.add(Handle(hoverBrush=theme.hand, hoverPen=style["pen"], **style), 21) for _ in range(2)
        ]
        for handle in self.handles:
            handle.sigPositionChanged.connect(self._handle_moved)
        plot.view_box.dragged = self._drag

        self.intercept = Field(tr("Intercept"), tr("Of your own line."), self._typed)
        self.slope = Field(tr("Slope"), tr("Of your own line."), self._typed)
        for field in (self.intercept, self.slope):
            field.setFixedWidth(field.sizeHint().width())
        self.score, self.hint = label(style="heading"), Line("muted")
        self.strips = [
            plot.add_controls(label("y ="), self.intercept, label("+"), self.slope, label("x"), STRETCH),
            plot.add_controls(self.score, self.hint),
        ]
        self.refresh()

    @property
    def active(self) -> bool:
        view = self.plot.view
        return self.staging.stage.by_hand and view is not None and view.feature.kind is not Kind.TEXT

    @property
    def edits_points(self) -> bool:
        return self.active and self.plot.view is not None and not self.plot.view.typical

    def refresh(self) -> None:
        for part in (self.line, self.exact, self.squares, *self.handles, *self.strips):
            part.setVisible(self.active)
        view, box = self.plot.view, self.plot.visible_box
        if not (self.active and view):
            self.plot.state.set_hand_line(None)
            return
        drawn = self.document.lesson.hand if self.document.lesson else None
        self.places = drawn or self.places or (box.at(0.2, 0.42), box.at(0.8, 0.58))
        for handle, place in zip(self.handles, self.places, strict=True):
            with QSignalBlocker(handle):
                handle.setPos(*place)
        # Not before a point has moved: it would give away the answer.
        optimum = view.problem.optimum if self.table_edits.past else None
        draw(self.exact, view.curve(optimum.theta, box) if optimum else None)
        if self.edits_points:
            self.hint.set_text(tr("Drag a point, click to add one, right-click to delete one."))
        else:
            self.hint.set_text(tr("With several features, edit points in the Table tab."))
        pixel_x, pixel_y = self.plot.view_box.viewPixelSize()
        first, second = self.places
        self._show_line(hand_line(view, first, second, box, pixel_x / pixel_y))

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        if not self.edits_points:
            return False
        row, table = self._row_near(QPointF(x, y)), self.document.experiment.table
        if row is None and button == Qt.MouseButton.LeftButton:
            self.table_edits.edit(add_row(table, self._values_at(QPointF(x, y))))
        elif row is not None and button == Qt.MouseButton.RightButton and self._up_to_date():
            self.table_edits.edit(delete_row(table, row))
        return row is not None

    def _show_line(self, line: HandLine) -> None:
        draw(self.line, line.curve)
        self.squares.show_squares([rectangle(square).normalized() for square in line.squares])
        self.intercept.show_text(readable(line.intercept, 5))
        self.slope.show_text(readable(line.slope, 5))
        self.score.setText(tr("Your loss: {loss}", loss=readable(line.loss, 5)))
        self.plot.state.set_hand_line(line)

    def _handle_moved(self) -> None:
        self.document.annotate(hand=tuple((handle.pos().x(), handle.pos().y()) for handle in self.handles))
        self.refresh()

    def _typed(self, text: str) -> None:
        try:
            intercept, slope = parse_number(self.intercept.text()), parse_number(self.slope.text())
        except InputError as error:
            self.plot.state.complain(error.note)
            return
        self.document.annotate(hand=handles_on(intercept, slope, self.plot.visible_box))
        self.refresh()

    def _drag(self, event: Any) -> bool:
        to_data = self.plot.view_box.mapSceneToView
        if event.isStart():
            grabbing = self.edits_points and self._up_to_date()
            self.dragged_row = self._row_near(to_data(event.buttonDownScenePos())) if grabbing else None
        if self.dragged_row is None or not self.edits_points:
            return False
        table = move_row(
            self.document.experiment.table, self.dragged_row, self._values_at(to_data(event.scenePos()))
        )
        self.dragged_row = None if event.isFinish() else self.dragged_row
        self.table_edits.edit(table, continuing=not event.isStart())
        return True

    def _up_to_date(self) -> bool:
        """Just after a deletion, the points on show still have the old table's row numbers."""
        view = self.plot.view
        return view is not None and view.problem.table.row_count == self.document.experiment.table.row_count

    def _row_near(self, place: QPointF) -> int | None:
        assert self.plot.view
        pixel_x, pixel_y = self.plot.view_box.viewPixelSize()
        reach = REACH_PIXELS * self.plot.theme.zoom
        return self.plot.view.row_near(place.x(), place.y(), reach * pixel_x, reach * pixel_y)

    def _values_at(self, place: QPointF) -> dict[str, float]:
        assert self.plot.view
        values = map(snapped, (place.x(), place.y()), self.plot.view_box.viewPixelSize())
        return dict(zip(self.plot.view.axis_names, values, strict=True))
