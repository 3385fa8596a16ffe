"""The points, with each solver's line."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt

from engine.analysis.equation import printed_equation
from engine.core import Note
from engine.running.experiment import RunSpec
from engine.views.fit import FitView, fit_view
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.by_hand import ByHand, DraggingViewBox, PointPlot
from gui.plots.crowd import Crowd
from gui.plots.plot import Layers, draw
from gui.plots.points import Points
from gui.state.jobs import COMPUTING
from gui.state.state import State
from gui.widgets import Choice, Line


class FitPlot(PointPlot):
    title = Note("Fit")
    tip = Note(
        "The data, with each solver's line at the step on show. Faint lines are those that a population "
        "tries in that step, and ringed points are the rows that the step reads."
    )

    def __init__(self, state: State) -> None:
        super().__init__(state, DraggingViewBox(enableMenu=False))
        self.train, self.test = Points(self, self.theme.dots), Points(self, self.theme.held_out, hollow=True)
        self.lines = Layers(self, self._make_line)
        self.crowd = Crowd(self)
        self.interval = self.curve(self.pen(self.theme.hand), depth=30)
        self.marker = self.dots(self.theme.hand, 14, depth=31, symbol="star", pen=pg.mkPen(self.theme.paper))

        tip = tr("The feature on the horizontal axis. Each point is adjusted to usual values of the others.")
        self.along = Choice(tr("Along"), tip, self._choose_feature, letters=10)
        self.add_to_header(self.along)
        self.along.hide()
        self._asked_along: str | None = None
        self.equation = Line()
        self.add_controls(self.equation)
        self.by_hand = ByHand(self)

        self.watch(self.request_view, self.player.prepared)
        self.watch(self._draw_lines, self.player.moved, self.setup.selection_changed)
        self.watch(self._write_equation, self.player.reported, self.setup.selection_changed)
        self.watch(self._mark_prediction, state.predicted)
        self.watch(self._follow_document, self.document.changed)
        self.rested.connect(self._redraw)

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        return self.by_hand.click(x, y, button)

    def _choose_feature(self, name: str) -> None:
        if self.view and name != self.view.feature.name:
            self.document.change(along=name)

    def _follow_document(self) -> None:
        if self.document.lesson and self.document.lesson.along != self._asked_along:
            self.request_view()
        self.by_hand.follow_document()

    def request_view(self) -> None:
        problem, lesson = self.player.problem, self.document.lesson
        along = self._asked_along = lesson.along if lesson else None
        if problem is None:
            self.jobs.cancel(self)
            self._show_view(None)
        else:
            self.jobs.start(self, lambda _: fit_view(problem, along), self._show_view, title=COMPUTING)

    def _show_view(self, view: FitView | None) -> None:
        before, self.view = self.view, view
        if view:
            self.x_axis.describe(view.feature.title, view.feature)
            target = view.problem.target
            self.y_axis.describe(
                tr("{name}, adjusted", name=target.title) if view.typical else target.title, target
            )
            self.along.offer({f.name: f.name for f in view.problem.features}, view.feature.name)
            same_axes = before and before.axis_names == view.axis_names
            # The plot holds still while its points are edited, unless one is let go outside it.
            if self.by_hand.edits_points:
                held = (
                    self.by_hand.dragged_row is not None
                    or self.zoomed
                    or self.visible_box.contains(view.tight_box)
                )
            else:
                held = view.box == self.home
            if not (same_axes and held):
                self.reframe(view.box)
                self.by_hand.first = None
            self.home = view.box
        self.along.setVisible(bool(view and view.typical))
        self.train.show(view.train if view else None)
        self.test.show(view.test if view else None)
        self._redraw()

    def _redraw(self) -> None:
        self.lines.drawn.clear()
        self._draw_lines()
        self._mark_prediction()
        self.by_hand.refresh()

    def _make_line(self, key: tuple[RunSpec, Style]) -> tuple[Any]:
        run = key[0]
        # Exact lines lie wider underneath, so that they still show when the others arrive.
        weight, depth = (
            (1.0, 10) if run.kind.iterative else (2.1 if run.solver == "least-squares" else 1.5, 5)
        )
        return (self.run_curve(run, depth - weight, weight),)

    def _draw_lines(self) -> None:
        view, player, box = self.view, self.player, self.visible_box
        current = view is not None and view.problem is player.problem
        self.lines.show_only(self.run_keys())
        for key, (line,) in self.lines.items.items():
            step = player.histories[key[0]].at(player.cursor) if current else None
            if self.lines.moves_to(key, step):
                draw(line, view.curve(step.theta, box) if view and step else None)
        self.crowd.show(view if current else None)

    def _write_equation(self) -> None:
        problem, fit = self.player.problem, self.player.shown_fit
        parts = [say(fit.source)] if fit else []
        self.caption.set_text(" · ".join(parts + [tr("◇ test rows")] * bool(problem and problem.test)))
        self.equation.set_text(printed_equation(problem, fit.step.coefficients) if problem and fit else "")

    def subtitle(self) -> str:
        return f"{self.caption.text}   {self.equation.text}"

    def _mark_prediction(self) -> None:
        prediction = self.state.prediction
        marks = self.view.prediction_marks(prediction) if self.view and prediction else None
        draw(self.marker, marks[0] if marks else None)
        draw(self.interval, marks[1] if marks else None)
        if marks and self.view and not self.zoomed:
            self.frame(self.view.box.holding(*marks))
            self.lines.drawn.clear()
            self._draw_lines()
