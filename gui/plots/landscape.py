"""The loss over one or two coefficients, as a map, a surface or a curve, with the path of each run."""

from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from engine.core import Note
from engine.lessons.lesson import LandscapeForm
from engine.objective.problem import Problem
from engine.running.experiment import RunSpec
from engine.views.landscape import Ground, Survey, Trace
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.by_hand import DraggingViewBox
from gui.plots.forms import Form, MapForm
from gui.plots.picker import Picker
from gui.plots.plot import Layers, Plot, draw
from gui.plots.section import CurveForm
from gui.plots.surface import SurfaceForm
from gui.plots.your_dot import YourDot
from gui.state.state import State
from gui.widgets import Choice, label

ROOM_FOR_CHOICES = 430


class LandscapePlot(Plot):
    title = Note("Landscape")
    tip = Note("The loss for every choice of one or two coefficients. Click to choose where descent starts.")

    def __init__(self, state: State) -> None:
        super().__init__(state, DraggingViewBox(enableMenu=False))
        self.caption.shortens = False
        self.surface = SurfaceForm(self)
        self.forms: dict[LandscapeForm, Form[Any]] = {
            "map": MapForm(self),
            "surface": self.surface,
            "curve": CurveForm(self),
        }
        self.form = self.forms["map"]
        self.survey: Survey | None = None
        """Of what is on show."""
        self.ground: Ground | None = None
        self._asked: tuple[Form[Any], Survey] | None = None
        self.best = self.dots(self.theme.ink, 15, depth=30, symbol="star", pen=pg.mkPen(self.theme.paper))
        self.runs = Layers(self, self._make_run)
        self.dot = YourDot(self, self._redraw, self._turn_to)

        tip = tr("A map of contours, a surface that can be turned, or the curve along one coefficient.")
        self.kind = Choice(tr("Form"), tip, lambda name: self.staging.set_stage(landscape=name), letters=2)
        self.kind.offer({name: say(form.title) for name, form in self.forms.items()})
        self.add_to_header(self.kind)
        self.picker = Picker(self._request)
        self.body.insertWidget(self.body.indexOf(self.easel), self.picker)
        self.remark = label(style="muted", wrap=True)
        self.body.addWidget(self.remark)

        player, setup = self.player, self.setup
        self.watch(
            self._request, player.prepared, player.reported, setup.selection_changed, self.staging.staged
        )
        self.watch(self._draw, player.moved, setup.selection_changed)
        self.watch(self.dot.follow, player.prepared, self.document.changed, state.hand_moved)
        self.rested.connect(self._request)
        self.rested.connect(self._draw)
        # Not at once: drawing may itself widen an axis.
        self.view_box.sigResized.connect(lambda: self.jobs.soon((self, "resized"), self._draw))
        self.view_box.dragged = self._drag
        self.canvas.installEventFilter(self)

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        if button != Qt.MouseButton.LeftButton or not (self.ground and self.survey) or self.dot.is_near(x, y):
            return False
        if move := self.ground.under(x, y):
            self.setup.start_at(self.survey.coordinates.start_at(move))
            self.player.run()
        return True

    def subtitle(self) -> str:
        return self.remark.text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The choices of coefficients stand beside the title if they fit there: a wide plot is often low."""
        super().resizeEvent(event)
        beside = self.width() >= ROOM_FOR_CHOICES * self.theme.zoom
        if beside != (self.header.indexOf(self.picker) >= 0):
            (self.body if beside else self.header).removeWidget(self.picker)
            if beside:
                self.header.insertWidget(self.header.indexOf(self.kind), self.picker)
            else:
                self.body.insertWidget(self.body.indexOf(self.easel), self.picker)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        turning = self.form is self.surface and event.type() == QEvent.Type.KeyPress
        if turning and isinstance(event, QKeyEvent) and self.surface.press(event.key()):
            self._draw()
            return True
        return False

    def _drag(self, event: Any) -> bool:
        if self.ground and self.survey and self.dot.drag(event, self.ground, self.survey.coordinates):
            return True
        if self.form is self.surface:
            self.surface.drag(event)
            self._draw()
        return self.form is self.surface

    def _request(self) -> None:
        problem, before = self.player.problem, self._asked
        count = len(problem.model.names) if problem else 0
        name = "curve" if count == 1 else self.staging.stage.landscape
        form = self.forms[name]
        self.kind.show_key(name)
        self.kind.setVisible(count > 1)
        self.picker.setVisible(count > form.dimensions)
        if problem is None:
            self.jobs.cancel(self)
            self._asked = None
            self._show(form, None, None)
            return
        shown, scaled = self.picker.shown(problem, form.dimensions), self.setup.descends_scaled
        subject = form, problem.spec, shown, scaled
        if before and subject != (before[0], before[1].problem.spec, before[1].shown, before[1].scaled):
            self.reframe(None)
        aspect = round(max(self.view_box.width(), 50) / max(self.view_box.height(), 50), 1)
        paths = tuple(self.player.histories.values()) if self.player.finished else ()
        box = self.visible_box if self.zoomed else None
        hopping = self.player.histories.values() if name == "curve" else ()
        firsts = tuple(step for history in hopping for step in history.steps[1:4])
        survey = Survey(problem, shown, scaled, box, aspect, paths, self.dot.room_on(problem), firsts)
        self._asked = form, survey
        if self._asked != before:
            work, done = partial(form.make, survey), partial(self._show, form, survey)
            self.jobs.start(self, work, done, title=Note("Mapping the loss"))

    def _turn_to(self, problem: Problem, indices: list[int]) -> None:
        """To the coefficients of the user's line: only there does the dot lie on the contour of its loss."""
        self.picker.turn_to(problem, indices)
        self._request()

    def _show(self, form: Form[Any], survey: Survey | None, made: object) -> None:
        self.form, self.survey = form, None
        flat = form is not self.surface
        self.view_box.setMouseEnabled(flat, flat)
        for side in ("left", "bottom"):
            self.canvas.getPlotItem().showAxis(side, flat)
        self.canvas.getPlotItem().layout.activate()
        for one in self.forms.values():
            one.show(made if one is form else None)
        self.remark.setText(" ".join(form.remarks()) if made else "")
        self.remark.setVisible(bool(self.remark.text()))
        self.survey = survey
        self._redraw()

    def _make_run(self, key: tuple[RunSpec, Style]) -> tuple[Any, ...]:
        """An item for each part of a `Trace`."""
        run, style = key
        hidden = self.curve(self.pen(self.theme.faded(style.colour, 0.5), 0.4), 8)
        marks, head = self.run_dots(run, 7, depth=12), self.run_dots(run, 12, depth=20, rimmed=True)
        return (
            self.run_curve(run, 10, weight=0.7),
            marks,
            head,
            hidden,
            self.curve(self.pen(style.colour, 0.7), 13),
        )

    def _hint(self) -> str:
        if not self.staging.stage.by_hand:
            return say(self.form.hint)
        return tr("Drag the ring: it is your line") if self.dot.place else tr("Your line is not on this plot")

    def _redraw(self) -> None:
        self.ground = None
        self._draw()

    def _draw(self) -> None:
        survey, player, before = self.survey, self.player, self.ground
        current = survey is not None and survey.problem is player.problem
        self.runs.show_only(self.run_keys() if current else [])
        if not (survey and current):
            self.ground = None
            self.best.setVisible(survey is not None)
            self.dot.show(None)
            return
        step, yours = player.shown_step, self.dot.theta_on(survey)
        self.ground = ground = self.form.ground(step.theta if step else None, yours)
        if ground is not before:
            self.runs.drawn.clear()
            draw(self.best, self.form.place(ground, survey.problem.reference))
            self.dot.show(None if yours is None else self.form.place(ground, yours))
            if yours is not None and not self.dot.place:
                self.jobs.soon((self, "strayed"), self._request)
        self.caption.set_text(self._hint())
        for key, (path, marks, head, hidden, tips) in self.runs.items.items():
            history = player.histories[key[0]]
            step = history.at(player.cursor)
            path.setZValue(10 + (history is player.shown) - history.diverged + 0.1 * bool(key[1].dashes))
            if self.runs.moves_to(key, step):
                trace = ground.trace(history.until(player.cursor)) if step else Trace()
                self.draw_path(path, trace.path)
                self.draw_path(hidden, trace.hidden)
                for item, cloud in ((marks, trace.marks), (head, trace.head), (tips, trace.tips)):
                    draw(item, cloud)
