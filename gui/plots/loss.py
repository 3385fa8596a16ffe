"""Each run's loss as it goes, with the least possible loss marked."""

from itertools import chain
from typing import Any

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.views.cloud import Cloud
from engine.views.loss import LOSS_AXES, LossScale
from gui.look.language import say, tr
from gui.look.styles import HOLLOW, Style, shape
from gui.plots.items import Level
from gui.plots.plot import Layers, Plot, draw
from gui.state.state import State
from gui.widgets import Choice, switch


class LossPlot(Plot):
    title = Note("Loss curve")
    tip = Note("How far each run is from the data, step by step. Faded curves are earlier runs.")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.scale: LossScale | None = None
        self.caption.shortens = False
        self.runs, self.earlier = Layers(self, self._make_run), Layers(self, self._make_earlier)
        self.curves: dict[Any, tuple[object, Cloud]] = {}
        """For each run or earlier history: the step that its curve ends at, and the curve."""
        self.tested: dict[Any, list[float]] = {}
        self.least = self.add(Level(self.pen(self.theme.muted, 0.6, dashed=True)), 0)
        self.yours = self.add(Level(self.pen(self.theme.hand, 0.8)), 0)

        tip = tr("Rows and operations (multiplications) are counted as the textbook method would spend them.")
        self.axis = Choice(tr("Count"), tip, lambda axis: self.staging.set_stage(loss_axis=axis), letters=6)
        self.axis.offer({key: say(name) for key, name in LOSS_AXES.items()})
        tip = tr("Logarithmic axes show slow and fast runs together.")
        self.log = switch(tr("Log"), tip, lambda log: self.staging.set_stage(log_scale=log))
        if not self.theme.projector:
            self.add_to_header(self.axis, self.log)

        self.watch(self._rescale, self.player.entered, self.staging.staged)
        self.watch(self._draw, self.player.moved, state.hand_moved)

    def subtitle(self) -> str:
        step = tr("Step {number}", number=f"{self.player.number:,}")
        return f"{step}   {self.caption.text}"

    def _make_run(self, key: tuple[RunSpec, Style]) -> tuple[Any, Any, Any, Any]:
        run, style = key
        head = self.run_dots(run, 11 if run.kind.iterative else 14, 11 + run.kind.iterative, rimmed=True)
        test_head = self.dots(style.colour, 14, depth=10.5, symbol=shape(HOLLOW))
        return self.run_curve(run, 10), self.run_curve(run, 9, weight=0.4), head, test_head

    def _make_earlier(self, history: History) -> tuple[Any]:
        colour = self.theme.faded(self.theme.solver_colour(history.spec.solver), 0.3)
        return (self.curve(self.pen(colour, 0.8), depth=1, cached=True),)

    def _rescale(self) -> None:
        problem, axis, log = self.player.problem, self.staging.stage.loss_axis, self.staging.stage.log_scale
        self.log.setChecked(log)
        self.axis.show_key(axis)
        self.scale = LossScale(axis, log, problem.negligible_loss / 1000) if problem else None
        self.curves.clear()
        self.tested.clear()
        self.earlier.show_only(self.player.earlier)
        if problem and self.scale:
            self.x_axis.describe(say(LOSS_AXES[axis]), log=log, zero_at=LossScale.ZERO_AT)
            self.y_axis.describe(say(problem.objective.loss.axis), log=log)
            for history in self.player.earlier:
                self.curves[history] = (None, self.scale.curve(history, None))
                draw(self.earlier.items[history][0], self.curves[history][1])
        captions = []
        if problem:
            least = problem.least_loss
            captions = [
                tr("Least: {loss}", loss=least) if problem.optimum else tr("Best known: {loss}", loss=least)
            ]
        self.caption.set_text(
            " · ".join(captions + ([tr("Thin, with ◇: test rows")] if problem and problem.test else []))
        )
        self.reframe(None)
        self._draw()

    def _draw(self) -> None:
        problem, scale, cursor = self.player.problem, self.scale, self.player.cursor
        self.runs.show_only(self.run_keys())
        marks = {
            self.least: problem.least_loss if problem else None,
            self.yours: self.state.hand_line.drawable_loss if self.state.hand_line else None,
        }
        for line, loss in marks.items():
            line.setVisible(loss is not None)
            if scale and loss is not None:
                line.setPos(scale.height(loss))
        if not (problem and scale):
            return
        for key, (curve, test_curve, head, test_head) in self.runs.items.items():
            history = self.player.histories[key[0]]
            step = history.at(cursor)
            if key not in self.curves or self.curves[key][0] is not step:
                cloud = scale.curve(history, cursor)
                self.curves[key] = (step, cloud)
                draw(curve, cloud)
                draw(head, cloud.last)
                self.tested[key] = scale.extremes(history, cursor) if problem.test else []
                test_cloud = scale.curve(history, cursor, test=True) if problem.test else None
                draw(test_curve, test_cloud)
                draw(test_head, test_cloud and test_cloud.last)
        # A rewind leaves the axes as they were at the end.
        if cursor is None or self.home is None:
            held = [*(loss for loss in marks.values() if loss is not None), *chain(*self.tested.values())]
            self.frame(scale.box((curve for _, curve in self.curves.values()), held))
