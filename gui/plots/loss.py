"""Each run's loss as it goes, with the least possible loss marked."""

from dataclasses import replace
from itertools import chain
from typing import Any

from engine.core import Note, printed
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.views.cloud import Cloud
from engine.views.loss import LOSS_AXES, LossScale
from gui.look.language import say, tr
from gui.look.styles import HOLLOW, Style, shape
from gui.plots.curve_labels import Labels
from gui.plots.items import Area, Level
from gui.plots.plot import Layers, Plot, draw
from gui.state.state import State
from gui.widgets import Choice, switch


class LossPlot(Plot):
    title = Note("Loss curve")
    tip = Note(
        "How far each run is from the data, step by step. Faded curves are earlier runs. "
        "A band holds the better three quarters of a population."
    )

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.scale: LossScale | None = None
        self.caption.shortens = False
        self.runs, self.earlier = Layers(self, self._make_run), Layers(self, self._make_earlier)
        self.curves: dict[Any, tuple[object, Cloud]] = {}
        """For each run or earlier history: the step that its curve ends at, and the curve."""
        self.tested: dict[Any, list[float]] = {}
        self.bands, self.labels = Layers(self, self._make_band), Labels(self)
        self.band: Cloud | None = None
        self._labelled: object = None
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
        self.watch(self._draw, self.player.moved, state.hand_moved, self.setup.selection_changed)
        self.rested.connect(self._place_labels)

    def subtitle(self) -> str:
        step = tr("Step {number}", number=f"{self.player.number:,}")
        return f"{step}   {self.caption.text}"

    def _make_run(self, key: tuple[RunSpec, Style]) -> tuple[Any, Any, Any, Any]:
        run, style = key
        head = self.run_dots(run, 11 if run.kind.iterative else 14, 11 + run.kind.iterative, rimmed=True)
        test_head = self.dots(style.colour, 14, depth=10.5, symbol=shape(HOLLOW))
        return self.run_curve(run, 10), self.run_curve(run, 9, weight=0.4), head, test_head

    def _make_band(self, key: tuple[RunSpec, Style]) -> tuple[Any]:
        colour = key[1].colour
        colour.setAlphaF(0.2)
        return (self.add(Area(self.view_box, colour), depth=-1),)

    def _make_earlier(self, history: History) -> tuple[Any]:
        style = self.state.style(history.spec, earlier=True)
        faded = style.coloured(self.theme.faded(style.colour, 0.35))
        return (self.curve(self.styled_pen(faded, 0.8), depth=1, cached=True),)

    def _rescale(self) -> None:
        problem, axis, log = self.player.problem, self.staging.stage.loss_axis, self.staging.stage.log_scale
        self.log.setChecked(log)
        self.axis.show_key(axis)
        self.scale = LossScale(axis, log, problem.negligible_loss / 1000) if problem else None
        self.curves.clear()
        self.tested.clear()
        self.bands.show_only([])
        self.earlier.show_only(self.player.earlier)
        self._labelled = None
        if problem and self.scale:
            self.x_axis.describe(say(LOSS_AXES[axis]), log=log, zero_at=LossScale.ZERO_AT)
            self.y_axis.describe(say(problem.objective.loss.axis), log=log)
            for history in self.player.earlier:
                self.curves[history] = (None, self.scale.curve(history, None))
                draw(self.earlier.items[history][0], self.curves[history][1])
        captions = []
        if problem:
            least = printed(problem.least_loss)
            captions = [
                tr("Least: {loss}", loss=least) if problem.optimum else tr("Best known: {loss}", loss=least)
            ]
        self.caption.set_text(
            " · ".join(captions + ([tr("◇ test rows")] if problem and problem.test else []))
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
            self.labels.write({})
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
        self._draw_band(scale)
        held = [*(loss for loss in marks.values() if loss is not None), *chain(*self.tested.values())]
        box = scale.box((curve for _, curve in self.curves.values()), held, self.band)
        if cursor is not None and self.home:
            # A rewind leaves the axes as they were at the end, unless another run's band needs more room.
            box = replace(self.home, top=max(self.home.top, box.top))
        self.frame(box)
        # Labels hold still while the curves grow.
        if (
            moment := (self.home, self.player.playing, self.player.finished, cursor is None)
        ) != self._labelled:
            self._labelled = moment
            self._place_labels()

    def _draw_band(self, scale: LossScale) -> None:
        run, step = self.state.showing(lambda detail: detail.losses) or (None, None)
        self.bands.show_only([key for key in self.runs.items if key[0] == run])
        if run is None:
            self.band = None
        for key, (area,) in self.bands.items.items():
            if self.bands.moves_to(key, step):
                self.band = scale.band(self.player.histories[key[0]], self.player.cursor)
                draw(area, self.band)

    def _place_labels(self) -> None:
        labels, style = self.state.earlier.labels(), self.state.style
        self.labels.write({h: (say(label), style(h.spec, earlier=True)) for h, label in labels.items()})
        drawn = {*self.runs.items, *self.earlier.items}
        self.labels.place({key: curve for key, (_, curve) in self.curves.items() if key in drawn})
