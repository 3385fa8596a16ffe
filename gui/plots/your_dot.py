"""The line drawn by hand, as a dot on the landscape. Dragging the dot moves the line."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg

from engine.core import Floats
from engine.objective.problem import Problem
from engine.views.cloud import Cloud
from engine.views.coordinates import Coordinates
from engine.views.fit import fit_view
from engine.views.hand import Drawing, hand_line
from engine.views.landscape import Ground, Survey
from engine.views.lines import Lines, first_drawing, lines_of
from gui.plots.by_hand import REACH_PIXELS
from gui.plots.plot import Plot, draw


class YourDot:
    def __init__(
        self, plot: Plot, moved: Callable[[], object], found: Callable[[Problem, list[int]], object]
    ) -> None:
        """`found` is told which coefficients the line sets, whenever those are others than before."""
        self.plot, self.state, self.moved, self.found, theme = plot, plot.state, moved, found, plot.theme
        self._names: list[str] = []
        self.lines: Lines | None = None
        self.drawing: Drawing | None = None
        self.theta: Floats | None = None
        self.place: Cloud | None = None
        self.gesture: object = None
        """Another for each drag, which makes it one step to undo."""
        self.strayed: tuple[float, ...] = ()
        """Where it last left the plot, which then makes room for it."""
        self._wanted: object = None
        self.ring = plot.dots(theme.hand, 17, depth=35, pen=pg.mkPen(theme.paper))
        self.centre = plot.dots(theme.paper, 8, depth=36)

    def follow(self) -> None:
        """Catches up with the model and the line."""
        problem, lesson, jobs = self.plot.player.problem, self.plot.document.lesson, self.plot.jobs
        wanted = (problem, lesson.along) if problem and lesson and lesson.stage.by_hand else None
        # The first drag names the feature that was on show all along.
        if wanted != self._wanted and not (
            self.lines and wanted == (self.lines.view.problem, self.lines.view.feature.name)
        ):
            self.lines, self.strayed = None, ()
            jobs.cancel((self.plot, self))
            if wanted:
                jobs.start((self.plot, self), lambda _: lines_of(fit_view(*wanted)), self._take)
        self._wanted = wanted
        drawing = self._drawing(self.lines) if self.lines else None
        if drawing != self.drawing:
            self.drawing = drawing
            self.theta = self.lines.theta(drawing) if self.lines and drawing else None
            self.moved()
            if self.lines and drawing and self.state.hand_line and not self._fit_is_on_show:
                # The results and the loss curve show its loss, which the Fit plot is not there to renew.
                self.state.set_hand_line(hand_line(self.lines.view, drawing, self.lines.view.box, 1.0))

    def theta_on(self, survey: Survey) -> Floats | None:
        """None where the line is no point of the model, or no axis shows a coefficient that it sets."""
        lines = self.lines
        shows = lines and lines.view.problem is survey.problem and any(i in lines.free for i in survey.shown)
        return self.theta if shows else None

    def room_on(self, problem: Problem) -> tuple[float, ...]:
        """Notes whether it has left the plot. Never while it is dragged: the plot would move under the pointer."""
        if not (self.lines and self.lines.view.problem is problem):
            return ()
        if self.theta is not None and not (self.place or self.gesture or self.plot.zoomed):
            self.strayed = tuple(self.theta.tolist())
        return self.strayed

    def show(self, place: Cloud | None) -> None:
        self.place = place if place and len(place.near(self.plot.visible_box, 0).x) else None
        draw(self.ring, place)
        draw(self.centre, place)

    def is_near(self, x: float, y: float) -> bool:
        if not self.place:
            return False
        (pixel_x, pixel_y), reach = (
            self.plot.view_box.viewPixelSize(),
            1.3 * REACH_PIXELS * self.plot.theme.zoom,
        )
        return bool(abs(x - self.place.x[0]) < reach * pixel_x and abs(y - self.place.y[0]) < reach * pixel_y)

    def drag(self, event: Any, ground: Ground, coordinates: Coordinates) -> bool:
        """True if the drag is one of the dot."""
        to_plot = self.plot.view_box.mapSceneToView
        if event.isStart():
            self.gesture = object() if self.is_near(*to_plot(event.buttonDownScenePos()).toTuple()) else None
        gesture = self.gesture
        if event.isFinish():
            self.gesture = None
        if gesture and self.lines and self.drawing and self.lines.view.problem is coordinates.problem:
            move = ground.under(*to_plot(event.scenePos()).toTuple())
            drawing = self.lines.moved(self.drawing, coordinates, move)
            self.plot.document.change(gesture, drawing=drawing, along=drawing.axes[0])
        return gesture is not None

    @property
    def _fit_is_on_show(self) -> bool:
        staging = self.plot.staging
        return "fit" in staging.stage.plots and staging.filling in (None, "fit")

    def _take(self, lines: Lines | None) -> None:
        self.lines = lines
        self.follow()
        if lines := self.lines:
            before, self._names = self._names, [*lines.view.problem.model.names, lines.view.feature.name]
            if self._names != before:
                self.found(lines.view.problem, lines.free.tolist())

    def _drawing(self, lines: Lines) -> Drawing:
        lesson, line = self.plot.document.lesson, self.state.hand_line
        known = [lesson.drawing if lesson else None, line.drawing if line and self._fit_is_on_show else None]
        fitting = (drawing for drawing in known if drawing and drawing.axes == lines.view.axis_names)
        return next(fitting, None) or first_drawing(lines.view, lines.view.box)
