"""What every plot shares: a card with a title, a canvas that stays where it is put, and a menu."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, ClassVar

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGraphicsItem, QGraphicsScene, QWidget

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.views.cloud import Box, Cloud
from gui.look.icons import icon
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.axes import Axis
from gui.plots.items import Curve, Dots
from gui.state.jobs import Jobs
from gui.state.state import State
from gui.view import View
from gui.widgets import Choice, Line, boxed, column, describe, label, row, tool_button
from gui.widgets.overflow import Overflow

CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache
"""For items that stay still while the curves move: Qt keeps their picture."""


class Easel(QWidget):
    """Resizes its canvas in a turn of its own: several plots at once would hold the window too long."""

    def __init__(self, canvas: QWidget, jobs: Jobs) -> None:
        super().__init__()
        self.canvas, self.jobs = canvas, jobs
        canvas.setParent(self)
        canvas.hide()
        self.setMinimumSize(140, 90)

    def fit(self) -> None:
        self.canvas.resize(self.size())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.jobs.soon(self, self.fit)


class Plot(View):
    title: ClassVar[Note]
    tip: ClassVar[Note]
    fill_asked = Signal()
    menu_asked = Signal(QPoint)
    rested = Signal()
    """The user has stopped zooming, panning or resizing."""

    def __init__(self, state: State, view_box: pg.ViewBox | None = None) -> None:
        super().__init__(state)
        self.setObjectName("card")
        self.home: Box | None = None
        self.zoomed = False
        self.x_axis, self.y_axis = Axis("bottom", self.theme), Axis("left", self.theme)
        self.view_box = view_box or pg.ViewBox(enableMenu=False)
        axes = {"bottom": self.x_axis, "left": self.y_axis}
        self.canvas = pg.PlotWidget(
            background=self.theme.paper, viewBox=self.view_box, axisItems=axes, enableMenu=False
        )
        for axis in axes.values():
            axis.setZValue(-1000)  # The grid lies under the data.
        self.canvas.hideButtons()
        self.canvas.scene().contextMenu.pop().deleteLater()  # pyqtgraph's own exporter.
        self.canvas.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.canvas.setAcceptDrops(False)
        self.canvas.setFrameShape(QFrame.Shape.NoFrame)
        self.easel = Easel(self.canvas, state.jobs)
        self.canvas.getPlotItem().setContentsMargins(0, 8, 16, 0)
        self.canvas.setAccessibleName(say(self.title))
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.canvas.scene().sigMouseClicked.connect(self._clicked)
        self.view_box.disableAutoRange()
        self.view_box.sigRangeChangedManually.connect(self._moved_by_hand)
        self._resting = QTimer(self, singleShot=True, interval=120)
        self._resting.timeout.connect(self.rested)

        heading = label(say(self.title), "heading")
        describe(heading, say(self.title), say(self.tip))
        self.caption = Line("muted")
        self.unzoom = tool_button(tr("Unzoom"), self.go_home, tr("Show all of it again."))
        self.unzoom.hide()
        self.fill = tool_button(tr("Fill the window"), self.fill_asked.emit, style="")
        self.fill.setIcon(icon("fill", self.theme.muted))
        self.header = row(heading, self.caption, self.unzoom, self.fill)
        self.body: QBoxLayout = column(self.header, self.easel, margin=6, spacing=2)
        self.body.setStretch(1, 1)
        self.body.setContentsMargins(10, 4, 6, 6)
        self.setLayout(self.body)
        self.setMinimumWidth(round(152 * self.theme.widening))
        self.overflow = Overflow(self, self.header, self.body, self.unzoom)

    def add_to_header(self, *controls: QWidget) -> None:
        for control in controls:
            if isinstance(control, Choice):
                control.setMinimumWidth(36)  # A narrow plot squeezes it, and never widens the window.
            self.overflow.add(control)

    def add_controls(self, *controls: QWidget | None) -> QWidget:
        """A row under the title."""
        strip = boxed(row(*controls))
        self.body.insertWidget(self.body.indexOf(self.easel), strip)
        return strip

    def add(self, item: Any, depth: float, cached: bool = False) -> Any:
        item.setZValue(depth)
        if cached:
            item.setCacheMode(CACHED)
        self.view_box.addItem(item, ignoreBounds=True)
        return item

    def pen(self, colour: QColor, weight: float = 1.0, dashed: bool = False) -> QPen:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        pen: QPen = pg.mkPen(colour, width=weight * self.theme.line_width, style=style)
        # Round ends would take Qt off its quick way of drawing thick lines.
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.SquareCap)
        return pen

    def curve(self, pen: QPen, depth: float, cached: bool = False) -> Any:
        return self.add(Curve(self.view_box, pen), depth, cached)

    def dots(self, colour: QColor, size: float, depth: float, cached: bool = False, **style: Any) -> Any:
        style = {"pen": None, "brush": colour, "size": size * self.theme.zoom, "antialias": True} | style
        return self.add(Dots(self.view_box, **style), depth, cached)

    def styled_pen(self, style: Style, weight: float = 1.0) -> QPen:
        pen = style.pen(weight * self.theme.line_width)
        pen.setCosmetic(True)
        return pen

    def run_curve(self, run: RunSpec, depth: float, weight: float = 1.0) -> Any:
        """In the run's colour and dashes. Dashes lie on top, so that a solid line shows through their gaps."""
        style = self.state.style(run)
        return self.curve(self.styled_pen(style, weight), depth + 0.1 * bool(style.dashes))

    def run_dots(self, run: RunSpec, size: float, depth: float, rimmed: bool = False) -> Any:
        """The run's marker. A rim sets it off from what lies under it."""
        style, rim = self.state.style(run), pg.mkPen(self.theme.paper) if rimmed else None
        return self.dots(style.colour, size, depth, symbol=style.marker, pen=rim)

    def draw_path(self, item: Any, path: Cloud | None) -> None:
        """A run's last steps all fall on a few pixels, and each would cost as much to draw as the first."""
        box = self.visible_box
        width = 3 * (box.right - box.left) / max(self.view_box.width(), 100)
        height = 3 * (box.top - box.bottom) / max(self.view_box.height(), 100)
        draw(item, path and path.simplified(width, height))

    def key(self) -> list[tuple[str, Style]]:
        """What its lines and markers mean."""
        return self.state.key()

    def subtitle(self) -> str:
        """For a picture of it."""
        return self.caption.text

    def run_keys(self) -> list[tuple[RunSpec, Style]]:
        """Each run with its style, so that its items are made anew if that changes."""
        return [(run, self.state.style(run)) for run in self.player.histories]

    @property
    def visible_box(self) -> Box:
        (left, right), (bottom, top) = self.view_box.viewRange()
        return Box(left, right, bottom, top)

    def frame(self, box: Box) -> None:
        """Shows this box, unless the user has chosen another."""
        if box != self.home:
            self.home = box
            if not self.zoomed:
                self.view_box.setRange(xRange=(box.left, box.right), yRange=(box.bottom, box.top), padding=0)

    def reframe(self, box: Box | None) -> None:
        self.home, self.zoomed = None, False
        self.unzoom.hide()
        if box:
            self.frame(box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resting.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.canvas.hide()
        self.jobs.soon(self, self.wake)

    def wake(self) -> None:
        self.easel.fit()
        self.canvas.show()
        super().wake()

    def go_home(self) -> None:
        self.reframe(self.home)
        self.rested.emit()

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        """True if the plot had a use for it."""
        return False

    def _clicked(self, event: Any) -> None:
        place = self.view_box.mapSceneToView(event.scenePos())
        inside = self.view_box.sceneBoundingRect().contains(event.scenePos())
        used = event.isAccepted() or (inside and self.click(place.x(), place.y(), event.button()))
        if not used and event.button() == Qt.MouseButton.RightButton:
            self.menu_asked.emit(event.screenPos().toPoint())

    def _moved_by_hand(self) -> None:
        self.zoomed = True
        self.unzoom.show()
        self._resting.start()


class Layers:
    """The items of each run on a plot, made and removed as runs come and go."""

    def __init__(self, plot: Plot, make: Callable[[Any], tuple[Any, ...]]) -> None:
        self.plot, self.make = plot, make
        self.items: dict[Any, tuple[Any, ...]] = {}
        self.drawn: dict[Hashable, object] = {}

    def show_only(self, keys: Iterable[Hashable]) -> None:
        wanted = list(keys)
        for key in self.items.keys() - set(wanted):
            self.drawn.pop(key, None)
            for item in self.items.pop(key):
                self.plot.view_box.removeItem(item)
        self.items = {key: self.items.get(key) or self.make(key) for key in wanted}

    def moves_to(self, key: Hashable, step: object) -> bool:
        """Notes the step that this run is drawn at; False if it is there already."""
        moved = key not in self.drawn or self.drawn[key] is not step
        self.drawn[key] = step
        return moved


def draw(item: Any, cloud: Cloud | None) -> None:
    if cloud is not None and len(cloud.x):
        item.setData(cloud.x, cloud.y)
    item.setVisible(cloud is not None and len(cloud.x) > 0)


def rectangle(box: Box) -> QRectF:
    return QRectF(box.left, box.bottom, box.right - box.left, box.top - box.bottom)
