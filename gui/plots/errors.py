"""Two looks at the selected run's errors: predicted against actual, and the residuals."""

import pyqtgraph as pg

from engine.analysis.statistics import at_step
from engine.core import Note
from engine.views.errors import ErrorView, error_view
from gui.look.language import say, tr
from gui.plots.plot import Plot, draw
from gui.state.jobs import COMPUTING
from gui.state.state import State


class ActualPlot(Plot):
    title = Note("Predicted vs actual")
    tip = Note("The selected run's prediction for each row. A perfect fit lies on the dashed line.")
    as_residuals = False

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.view: ErrorView | None = None
        self._drawn: tuple[object, ...] = ()
        self.points = self.dots(self.theme.dots, 6, depth=1, cached=True)
        self.perfect = self.curve(self.pen(self.theme.muted, 0.6, dashed=True), depth=2, cached=True)
        self.watch(self._request, self.player.prepared)
        self.watch(self._draw, self.player.moved, self.setup.selection_changed)

    def _request(self) -> None:
        if problem := self.player.problem:
            self.jobs.start(
                self, lambda _: error_view(problem, self.as_residuals), self._show, title=COMPUTING
            )

    def _show(self, view: ErrorView) -> None:
        self.view, target = view, view.problem.target
        if self.as_residuals:
            self.x_axis.describe(tr("Predicted {name}", name=target.title), target)
            self.y_axis.describe(tr("Residual"))
        else:
            self.x_axis.describe(tr("Actual {name}", name=target.title), target)
            self.y_axis.describe(tr("Predicted"), target)
        self.reframe(view.box)
        draw(self.perfect, view.perfect)
        self._draw()

    def _draw(self) -> None:
        view, history = self.view, self.player.shown
        step = self.player.shown_step if view and view.problem is self.player.problem else None
        if self._drawn == (view, step):
            return
        self._drawn = (view, step)
        if not (view and history and step):
            self.points.hide()
            self.caption.set_text(tr("Press Run"))
            return
        colour = self.state.colour(history.spec)
        colour.setAlpha(255 if len(view.rows) <= 100 else 130)
        self.points.setBrush(pg.mkBrush(colour), update=False)
        self.points.setSize((9 if len(view.rows) <= 100 else 5) * self.theme.zoom, update=False)
        draw(self.points, view.cloud(step.theta))
        thinned = [tr("A sample, with the outliers")] * (len(view.rows) < view.problem.rows_used)
        fitted = [tr("Fitted rows only")] * bool(view.problem.test)
        source = say(at_step(self.document.experiment.title(history.spec), step))
        self.caption.set_text(" · ".join([source, *fitted, *thinned]))


class ResidualPlot(ActualPlot):
    title = Note("Residuals")
    tip = Note(
        "Actual minus predicted, for the selected run. A pattern here is something that the model misses."
    )
    as_residuals = True
