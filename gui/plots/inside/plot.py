"""Lays out the sketch over its contours, its key above it, and the board or the gauges beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from engine.core import Note
from engine.solvers.showing.maths import Line
from engine.solvers.showing.sketch import Space
from engine.views.gauges import Gauge, gauges
from engine.views.inside import Scene, scene_of
from engine.views.relief import Relief
from engine.views.working import board_of
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.contours import Contours
from gui.plots.inside.charts import charts
from gui.plots.inside.controls import Controls
from gui.plots.inside.layout import GAUGES_WIDTH, LARGEST_BOARD, WIDE, right_of, top_of, with_board
from gui.plots.inside.marks import draw_marks, key
from gui.plots.plot import Plot
from gui.state.state import State
from gui.widgets import Choice
from gui.widgets.typesetting.blocks import Block
from gui.widgets.typesetting.setter import Setter


class Painted(QGraphicsItem):
    """Whatever a function paints, in pixels."""

    def __init__(self, draw: Callable[[QPainter], object], parent: QGraphicsItem | None = None) -> None:
        super().__init__(parent)
        self.draw = draw
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(10)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 10_000, 10_000)

    def paint(self, painter: QPainter, *unused: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)


class InsidePlot(Plot):
    title = Note("Inside")
    tip = Note("One step of the highlighted solver, as a picture. Its working is under “This step”.")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.following = state.following
        self.setter = Setter.of(self.theme, self.theme.ink)
        self.scene: Scene | None = None
        self.blocks: list[tuple[Block, QRectF, float]] = []
        """Each with its area, and the most that it may grow."""
        self._space: tuple[Space, tuple[int, int]] | None = None
        self._mapped: tuple[object, ...] = ()
        self._key_size = 0.0
        self.contours = Contours(self)
        self.marks, self.around = Painted(self._paint_marks, self.view_box), Painted(self._paint_blocks)
        self.canvas.scene().addItem(self.around)

        tip = tr("The highlighted run.")
        self.run = Choice(tr("Solver"), tip, self.setup.select, letters=16)
        self.add_to_header(self.run)
        self.controls = Controls(state)
        self.body.insertWidget(self.body.indexOf(self.easel), self.controls)
        self.watch(self._offer_runs, self.player.entered, self.setup.selection_changed)
        self.watch(self._draw, self.player.moved, self.setup.selection_changed, self.following.changed)
        self.watch(self._map, self.player.reported)
        self.rested.connect(self._draw)
        self.canvas.sigDeviceRangeChanged.connect(self._resized)

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        size, step = self.view_box.size().toTuple(), self.player.shown_step
        chosen = self.scene.choice_near(x, y, self.visible_box, *size) if self.scene else None
        if button != Qt.MouseButton.LeftButton or chosen is None or not step:
            return False
        self.following.follow(member=chosen) if step.detail.member_title else self.following.stop_at(chosen)
        return True

    def key(self) -> list[tuple[str, Style]]:
        return []  # It draws its own.

    def subtitle(self) -> str:
        return self.following.heading()

    def working(self, width: float) -> Block:
        """For a picture of it."""
        return self.setter.page(self.following.working(), width)

    def _resized(self) -> None:
        self._key_size = 0
        self.jobs.soon(self.controls, self._draw)

    def _offer_runs(self) -> None:
        shown = self.player.shown
        self.run.offer({run: self.state.title(run) for run in self.player.histories}, shown and shown.spec)

    def _draw(self) -> None:
        problem, history, step = self.player.problem, self.player.shown, self.player.shown_step
        focus, self.scene, lines, read = self.following.focus, None, [], []
        if problem and history and step:
            self.setter = Setter.of(self.theme, self.state.colour(history.spec))
            self.scene = scene_of(problem, history.until(self.player.cursor), focus)
            lines, read = board_of(problem, step, focus), gauges(history, step)
        self.caption.set_text(tr("Step {number}", number=f"{step.number:,}") if step else "")
        self.controls.show_step(
            self.following.detail, focus, self.scene.sketch.space.axes if self.scene else ()
        )
        self._share_out(lines, read)
        self.controls.choices.setEnabled(self.scene is not None)
        self.canvas.scene().update()

    def _share_out(self, lines: list[Line], read: list[Gauge]) -> None:
        whole = QRectF(self.canvas.rect()).adjusted(4, 4, -4, -4)
        rest: QRectF | None = whole
        self.blocks, is_cramped = [], False
        if lines:
            board = self.setter.board(lines, None if self.scene else whole.size())
            rest, area = with_board(whole, board, self.theme.zoom) if self.scene else (None, whole)
            is_cramped = self.scene is not None and rest is None
            if is_cramped and self.controls.map_instead.isChecked():
                rest = whole
            else:
                self.blocks = [(board, area, LARGEST_BOARD)]
        elif read:
            rest, area = right_of(whole, GAUGES_WIDTH * whole.width())
            self.blocks = [(charts(self.setter, read, area.width(), area.height()), area, 1)]
        elif not self.scene:
            self.blocks = [
                (self.setter.page([Line(None, self.following.why_nothing)], whole.width()), whole, 1)
            ]
        self.controls.map_instead.setVisible(is_cramped)
        self.scene = self.scene if rest else None
        # First, since pyqtgraph gives no room to an axis that is described while it is hidden.
        self.canvas.getPlotItem().setVisible(self.scene is not None)
        if self.scene and rest:
            self._lay_out(self.scene, rest)

    def _lay_out(self, scene: Scene, area: QRectF) -> None:
        space = scene.sketch.space
        if self._space != (space, scene.pair):
            self._space, self._key_size = (space, scene.pair), 0
            self.contours.show(None)
            self.reframe(None)
            self.x_axis.describe(say(space.axes[scene.pair[0] * (not scene.is_curve)]))
            self.y_axis.describe(
                say(scene.objective.loss.axis if scene.is_curve else space.axes[scene.pair[1]])
            )
        # The key stands beside a wide picture, and above any other. It only grows, so that the picture holds still.
        is_wide = area.width() > WIDE * area.height()
        legend = key(self.setter, scene.marks, 0 if is_wide else area.width())
        self._key_size = max(self._key_size, legend.width if is_wide else legend.height)
        area, for_key = (right_of if is_wide else top_of)(area, self._key_size)
        self.blocks.append((legend, for_key, 1))
        plot_item = self.canvas.getPlotItem()
        plot_item.setContentsMargins(0, area.top() + 6, self.canvas.width() - area.right() + 14, 0)
        plot_item.layout.activate()
        # The vertical axis may change its width with its numbers, and the box must then follow.
        for _ in range(2):
            aspect = max(self.view_box.width(), 20) / max(self.view_box.height(), 20)
            if box := scene.box(self.home, aspect):
                self.frame(box)
        if not self.player.playing or self.visible_box not in self._mapped:
            self._map()

    def _map(self) -> None:
        """One at a time, so that a quick run does not cancel each before it is ready."""
        scene, box = self.scene, self.visible_box
        if (
            scene
            and not scene.is_curve
            and self not in self.jobs.running
            and self._mapped != (*scene.ground, box)
        ):
            self._mapped = (*scene.ground, box)
            self.jobs.start(self, partial(scene.relief, box), partial(self._show_contours, self._space))

    def _show_contours(self, space: object, relief: Relief) -> None:
        if space == self._space:
            self.contours.show(relief)
        if not self.player.playing:
            self._map()

    def _paint_marks(self, painter: QPainter) -> None:
        if self.scene and self.home:
            for marks, places in self.scene.drawn(self.visible_box, *self.view_box.size().toTuple()):
                draw_marks(painter, self.setter, marks, places)

    def _paint_blocks(self, painter: QPainter) -> None:
        for block, area, largest in self.blocks:
            block.paint(painter, area, largest)
