"""By hand: a line to drag with its residual squares, and points to add, drag and delete."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter

from engine.core import InputError, parse_number, printed
from engine.data.edits import add_row, delete_rows, move_row
from engine.data.table import Kind, Table
from engine.views.fit import FitView
from engine.views.hand import Drawing, as_typed, grips_in, hand_line, snapped
from engine.views.lines import Lines, first_drawing, lines_of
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
        elif any(self.mouseEnabled()):
            super().mouseDragEvent(event, axis)

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        """pyqtgraph would report a zoom even where it allows none."""
        if any(self.mouseEnabled()):
            super().wheelEvent(event, axis)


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
        self.staging = plot.staging
        self.dragged_row: int | None = None
        self.dragged_table: Table | None = None
        """As the drag left it. Any other change, such as an undo, ends the drag."""
        self.gesture = object()
        """Another for each drag, which makes it one step to undo."""
        self.first: Drawing | None = None
        """The line on show until the user moves it."""
        self._shown: object = None
        self.line = plot.curve(plot.pen(theme.hand, 1.2), depth=20)
        self.exact = plot.curve(plot.pen(theme.ink, 0.7, dashed=True), depth=4)
        self.squares = plot.add(Squares(theme.hand), depth=-20)
        style = {"symbol": "o", "size": 16 * theme.zoom, "pen": plot.pen(theme.hand), "brush": theme.paper}
        self.handles = [
            plot.add(Handle(hoverBrush=theme.hand, hoverPen=style["pen"], **style), 21) for _ in range(2)
        ]
        for handle in self.handles:
            handle.sigPositionChanged.connect(self._handle_moved)
            handle.sigPositionChangeFinished.connect(self._let_go)
        plot.view_box.dragged = self._drag

        self.intercept = Field(tr("Intercept"), tr("Of your own line."), partial(self._typed, "intercept"))
        self.slope = Field(tr("Slope"), tr("Of your own line."), partial(self._typed, "slope"))
        for field in (self.intercept, self.slope):
            field.setFixedWidth(field.sizeHint().width() * 4 // 3)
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

    @property
    def lines(self) -> Lines | None:
        return lines_of(self.plot.view) if self.active and self.plot.view else None

    @property
    def drawing(self) -> Drawing:
        view, lesson = self.plot.view, self.document.lesson
        assert view
        if lesson and lesson.drawing and lesson.drawing.axes == view.axis_names:
            return lesson.drawing
        self.first = self.first or first_drawing(view, self.plot.visible_box)
        return self.first

    def follow_document(self) -> None:
        if self._shown != (self.active and self.drawing):
            self.refresh()

    def refresh(self) -> None:
        if (
            self.first and (lines := self.lines) and lines.theta(self.first) is None
        ):  # Made for another model.
            self.first = None
        self._shown = self.active and self.drawing
        for part in (self.line, self.exact, self.squares, *self.handles, *self.strips):
            part.setVisible(self.active)
        view, box = self.plot.view, self.plot.visible_box
        if not (self.active and view):
            self.plot.state.set_hand_line(None)
            return
        for handle, place in zip(self.handles, self.drawing.handles(box), strict=True):
            with QSignalBlocker(handle):
                handle.setPos(*place)
        # Not before a point has moved: it would give away the answer.
        optimum = view.problem.optimum if self.document.table_is_edited else None
        draw(self.exact, view.curve(optimum.theta, box) if optimum else None)
        if self.edits_points:
            self.hint.set_text(tr("Drag a point, click to add one, right-click to delete one."))
        else:
            self.hint.set_text(tr("With several features, edit points in the Table tab."))
        self._show_line(view, self.drawing)

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        if not (self.edits_points and self._has_its_columns()):
            return False
        row, table = self._row_near(QPointF(x, y)), self.document.experiment.table
        if row is None and button == Qt.MouseButton.LeftButton:
            self.document.edit(table=add_row(table, self._values_at(QPointF(x, y))))
        elif row is not None and button == Qt.MouseButton.RightButton and self._up_to_date():
            self.document.edit(table=delete_rows(table, [row]))
        return row is not None

    def _show_line(self, view: FitView, drawing: Drawing) -> None:
        pixel_x, pixel_y = self.plot.view_box.viewPixelSize()
        line = hand_line(view, drawing, self.plot.visible_box, pixel_x / pixel_y)
        draw(self.line, line.curve)
        self.squares.show_squares([rectangle(square).normalized() for square in line.squares])
        self.intercept.show_text(as_typed(drawing.intercept))
        self.slope.show_text(as_typed(drawing.slope))
        self.score.setText(tr("Your loss: {loss}", loss=printed(line.loss)))
        self.plot.state.set_hand_line(line)

    def _handle_moved(self, moved: Handle) -> None:
        if not self.active:
            return
        a, b = ((handle.pos().x(), handle.pos().y()) for handle in self.handles)
        if (lines := self.lines) and lines.pivots:  # It stays a line that the model can be.
            self._draw(lines.turned_to(a if moved is self.handles[0] else b, (a[0], b[0])), self.gesture)
        else:
            self._draw(Drawing.through(self.drawing.axes, a, b), self.gesture)

    def _let_go(self) -> None:
        self.gesture = object()

    def _typed(self, part: str, text: str) -> None:
        if not self.active or text == as_typed(getattr(self.drawing, part)):
            return
        try:
            typed = parse_number(text)
        except InputError as error:
            self.plot.state.complain(error.note)
            return
        # The other number is taken as it is shown, so that the loss can be checked by hand.
        shown = {name: float(as_typed(getattr(self.drawing, name))) for name in ("intercept", "slope")}
        shown[part] = typed
        grips = grips_in(self.plot.visible_box)
        self._draw(Drawing(self.drawing.axes, shown["intercept"], shown["slope"], grips))

    def _draw(self, drawing: Drawing, gesture: object = None) -> None:
        self.document.change(gesture, drawing=drawing, along=drawing.axes[0])

    def _drag(self, event: Any) -> bool:
        to_data, table = self.plot.view_box.mapSceneToView, self.document.experiment.table
        if event.isStart():
            grabbing = self.edits_points and self._up_to_date()
            self.dragged_row = self._row_near(to_data(event.buttonDownScenePos())) if grabbing else None
            self.dragged_table, self.gesture = table, object()
        if self.dragged_row is None:
            return False
        if self.edits_points and table is self.dragged_table:
            self.dragged_table = move_row(table, self.dragged_row, self._values_at(to_data(event.scenePos())))
            self.document.edit(self.gesture, table=self.dragged_table)
        if event.isFinish():
            self.dragged_row = self.dragged_table = None
        return True

    def _up_to_date(self) -> bool:
        """Just after a deletion or an undo, the points on show still have the old table's row numbers."""
        assert self.plot.view
        shown, table = self.plot.view.problem.table, self.document.experiment.table
        return self._has_its_columns() and shown.row_count == table.row_count and shown.keys is table.keys

    def _has_its_columns(self) -> bool:
        """Nor do the axes on show fit a file that has just been read again."""
        assert self.plot.view
        kinds = {column.name: column.kind for column in self.document.experiment.table.columns}
        return all(
            kinds.get(c.name) is c.kind for c in (self.plot.view.feature, self.plot.view.problem.target)
        )

    def _row_near(self, place: QPointF) -> int | None:
        assert self.plot.view
        pixel_x, pixel_y = self.plot.view_box.viewPixelSize()
        reach = REACH_PIXELS * self.plot.theme.zoom
        return self.plot.view.row_near(place.x(), place.y(), reach * pixel_x, reach * pixel_y)

    def _values_at(self, place: QPointF) -> dict[str, float]:
        assert self.plot.view
        values = map(snapped, (place.x(), place.y()), self.plot.view_box.viewPixelSize())
        return dict(zip(self.plot.view.axis_names, values, strict=True))
