"""The loss over two coefficients, with the path of each run."""

from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.views.landscape import Landscape, Survey, landscape, usual_pair
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.contours import Contours
from gui.plots.plot import Layers, Plot, draw
from gui.state.state import State
from gui.widgets import Choice, label

FOOTPRINTS = 25


class LandscapePlot(Plot):
    title = Note("Landscape")
    tip = Note("Contours of the loss over two coefficients. Click to choose where descent starts.")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.map: Landscape | None = None
        self._asked: Survey | None = None
        theme = self.theme
        self.contours = Contours(self)
        self.best = self.dots(theme.ink, 15, depth=30, symbol="star", pen=pg.mkPen(theme.paper))
        self.runs = Layers(self, self._make_run)

        self.across = Choice(
            tr("Across"), tr("The coefficient on the horizontal axis."), lambda _: self._request()
        )
        self.up = Choice(tr("Up"), tr("The coefficient on the vertical axis."), lambda _: self._request())
        self.add_to_header(self.across, self.up)
        self.remark = label(style="muted", wrap=True)
        self.body.addWidget(self.remark)

        self.watch(self._request, self.player.prepared, self.player.reported, self.setup.selection_changed)
        self.watch(self._draw_runs, self.player.moved, self.setup.selection_changed)
        self.rested.connect(self._request)

    def click(self, x: float, y: float, button: Qt.MouseButton) -> bool:
        if button != Qt.MouseButton.LeftButton or not self.map or self.map.problem is not self.player.problem:
            return False
        self.setup.start_at(self.map.start_at(x, y))
        self.player.run()
        return True

    def subtitle(self) -> str:
        return self.remark.text()

    def _make_run(self, key: tuple[RunSpec, Style]) -> tuple[Any, Any, Any]:
        run = key[0]
        head = self.run_dots(run, 12, depth=20, rimmed=True)
        return self.run_curve(run, 10, weight=0.7), self.run_dots(run, 7, depth=12), head

    def _request(self) -> None:
        problem = self.player.problem
        names = problem.model.names if problem else []
        for choice in (self.across, self.up):
            choice.setVisible(len(names) > 2)
        if problem is None or len(names) < 2:
            self.jobs.cancel(self)
            self._asked = None
            self._show(None)
            self.remark.setText(tr("A landscape needs two coefficients or more."))
            return
        options = dict(zip(names, map(say, problem.labels), strict=True))
        for choice, usual in zip((self.across, self.up), usual_pair(problem), strict=True):
            choice.offer(options, choice.key if choice.keys == names else names[usual])
        if self.across.key == self.up.key:
            self.up.show_key(names[self.across.currentIndex() - 1])
        pair = (self.across.currentIndex(), self.up.currentIndex())
        scaled, before = self.setup.descends_scaled, self._asked
        if before and (problem.spec, pair, scaled) != (before.problem.spec, before.pair, before.scaled):
            self.reframe(None)
        aspect = round(max(self.view_box.width(), 50) / max(self.view_box.height(), 50), 1)
        paths = tuple(self.player.histories.values()) if self.player.finished else ()
        self._asked = Survey(problem, pair, scaled, self.visible_box if self.zoomed else None, aspect, paths)
        if self._asked != before:
            self.jobs.start(self, partial(landscape, self._asked), self._show, title=Note("Mapping the loss"))

    def _show(self, made: Landscape | None) -> None:
        self.map = made
        self.contours.show(made.relief if made else None)
        draw(self.best, made.best if made else None)
        if made:
            names = [say(name) for name in made.problem.labels]
            for axis, index in zip((self.x_axis, self.y_axis), made.pair, strict=True):
                axis.describe(tr("{name} (scaled)", name=names[index]) if made.scaled else names[index])
            if not self.zoomed:
                self.reframe(made.relief.box)
            remarks = [tr("Others are held at their best known values.")] * (len(names) > 2)
            remarks += [tr("Mapped from a sample of the rows.")] * made.sampled
            self.remark.setText(" ".join(remarks))
            self.caption.set_text(tr("Click to choose the start"))
        self.remark.setVisible(not made or bool(self.remark.text()))
        self.runs.drawn.clear()
        self._draw_runs()

    def _draw_runs(self) -> None:
        made, cursor = self.map, self.player.cursor
        self.runs.show_only(self.run_keys() if made and made.problem is self.player.problem else [])
        for key, (path, crowd, head) in self.runs.items.items():
            history = self.player.histories[key[0]]
            step = history.at(cursor)
            path.setZValue(10 + (history is self.player.shown) - history.diverged)
            if made and self.runs.moves_to(key, step):
                trail = made.path(history.until(cursor)) if step else None
                population = step.detail.population if step else None
                self.draw_path(path, trail)
                draw(head, trail.last if trail else None)
                # A solver with one point leaves a mark at each of its first steps.
                draw(
                    crowd,
                    (trail and trail.first(FOOTPRINTS)) if population is None else made.places(population),
                )
