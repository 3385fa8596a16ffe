"""On the fit plot: the lines that a population tries, and the rows that a step reads. One run at a time shows each."""

from typing import Any

import pyqtgraph as pg

from engine.running.experiment import RunSpec
from engine.views.fit import FitView
from gui.look.styles import Style
from gui.plots.items import Hairlines
from gui.plots.plot import Layers, Plot, draw

FEW_ROWS = 8


class Crowd:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.state = plot, plot.state
        self.lines, self.rows = Layers(plot, self._make_lines), Layers(plot, self._make_rings)
        self._drawn_on: object = None

    def show(self, view: FitView | None) -> None:
        box = self.plot.visible_box
        if (view, box) != self._drawn_on:
            self._drawn_on = (view, box)
            self.lines.drawn.clear()
            self.rows.drawn.clear()
        self._show_population(view)
        self._show_rows(view)

    def _show_population(self, view: FitView | None) -> None:
        run, step = (view and self.state.showing(lambda detail: detail.population)) or (None, None)
        self.lines.show_only([(run, self.state.style(run))] if run else [])
        for key, (lines,) in self.lines.items.items():
            if view and step and step.detail.population is not None and self.lines.moves_to(key, step):
                draw(lines, view.curves(step.detail.population, self.plot.visible_box))

    def _show_rows(self, view: FitView | None) -> None:
        run, step = (view and self.state.showing(lambda detail: detail.rows)) or (None, None)
        self.rows.show_only([(run, self.state.style(run))] if run else [])
        for key, (rings,) in self.rows.items.items():
            if view and step and step.detail.rows is not None and self.rows.moves_to(key, step):
                bold = len(step.detail.rows) <= FEW_ROWS or len(view.train.x) <= 40
                rings.setSize((20 if bold else 11) * self.plot.theme.zoom, update=False)
                draw(rings, view.points(step.detail.rows))

    def _make_lines(self, key: tuple[RunSpec, Style]) -> tuple[Any]:
        colour = key[1].colour
        colour.setAlphaF(0.45 if self.plot.theme.projector else 0.3)
        return (self.plot.add(Hairlines(self.plot.view_box, colour), depth=0),)

    def _make_rings(self, key: tuple[RunSpec, Style]) -> tuple[Any]:
        glow, rim = key[1].colour, pg.mkPen(self.plot.theme.ink, width=1.3 * self.plot.theme.zoom)
        glow.setAlphaF(0.7)
        return (self.plot.dots(glow, 11, depth=15, pen=rim),)
