"""The random runs over many seeds: their loss curves, and where they ended."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt, Signal

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.views.cloud import Box
from engine.views.loss import LossScale
from engine.views.spread import Gaps
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.items import Level
from gui.plots.legend import Legend
from gui.plots.plot import Layers, Plot, draw
from gui.state.state import State
from gui.view import View
from gui.widgets import row

SMALLEST_DOT, LARGEST_DOT = 9, 15


class RepeatPlot(Plot):
    """`make` gives a run its items, and `show` moves them to its endings."""

    def __init__(
        self, state: State, make: Callable[[RunSpec], tuple[Any, ...]], show: Callable[[Gaps], None]
    ) -> None:
        super().__init__(state)
        self.repeats, self.runs, self._show = state.repeats, Layers(self, make), show
        self.fill.hide()
        self.watch(self._renew, self.repeats.listed)
        self.watch(self.redraw, self.repeats.grew)

    def key(self) -> list[tuple[str, Style]]:
        return [(self.state.title(run), self.state.style(run)) for run in self.repeats.of]

    def redraw(self) -> None:
        if self.awake and self.player.problem:
            self._show(Gaps(self.player.problem))

    def _renew(self) -> None:
        self.runs.show_only(())
        self.runs.show_only(self.repeats.of)
        self.reframe(None)
        self.redraw()


class CurvesPlot(RepeatPlot):
    title = Note("Loss curves")
    tip = Note("A thin line for each seed, and a thick one for their median.")

    def __init__(self, state: State) -> None:
        super().__init__(state, self._make_run, self._draw)
        self.caption.set_text(tr("Thick: the median"))
        self.x_axis.describe(tr("Steps"), log=True, zero_at=LossScale.ZERO_AT)

    def _make_run(self, run: RunSpec) -> tuple[Any, Any, Any]:
        thin = self.state.colour(run)
        thin.setAlphaF(0.45)
        each = self.curve(self.pen(thin, self.theme.zoom / self.theme.line_width), 1, cached=True)
        return each, self.run_curve(run, 2, weight=1.25), self.run_dots(run, 12, 3, rimmed=True)

    def _draw(self, gaps: Gaps) -> None:
        self.y_axis.describe(say(gaps.title), log=True)
        for run, (each, middle, head) in self.runs.items.items():
            endings = self.repeats.of[run].endings
            if endings and self.runs.moves_to(run, endings[-1]):
                draw(each, gaps.bundle(endings))
                draw(middle, median := gaps.median(endings))
                draw(head, median.last)
        self.frame(gaps.curves_box(self.repeats.endings))


class EndingsPlot(RepeatPlot):
    title = Note("Where they ended")
    tip = Note("A dot for each seed. The further left, the closer it came to the least loss.")

    def __init__(self, state: State) -> None:
        super().__init__(state, self._make_run, self._draw)
        self.caption.set_text(tr("Hollow: did not converge"))
        self.least = self.add(Level(self.pen(self.theme.muted, 0.6, dashed=True)), 0)
        self.least.setAngle(90)
        self.canvas.hideAxis("left")
        self.canvas.getPlotItem().setContentsMargins(4, 8, 8, 0)
        self.view_box.setMouseEnabled(False, False)
        self.view_box.sigResized.connect(self.redraw)

    def _make_run(self, run: RunSpec) -> tuple[Any, Any, Any, Any]:
        colour = self.state.colour(run)
        full = self.dots(colour, SMALLEST_DOT, depth=2, pen=self.pen(self.theme.paper, 0.3))
        hollow = self.dots(self.theme.paper, SMALLEST_DOT, depth=2, pen=self.pen(colour, 0.6))
        name = self.add(pg.TextItem(color=self.theme.ink), 1)
        name.setFont(self.font())
        return full, hollow, name, self.add(Level(self.pen(self.theme.rule, 0.4)), 0)

    def _draw(self, gaps: Gaps) -> None:
        box = gaps.strip_box(self.repeats.endings, len(self.repeats.of))
        self.x_axis.describe(say(gaps.title))
        most = int(self.view_box.width() / (60 * self.theme.zoom))
        self.x_axis.setTicks([list(gaps.strip_ticks(box, most).items())])
        self.least.setPos(gaps.zero_at)
        self.frame(box)
        for place, run in enumerate(self.runs.items):
            self._draw_lane(run, gaps, replace(box, top=-place, bottom=-place - 1))

    def _draw_lane(self, run: RunSpec, gaps: Gaps, lane: Box) -> None:
        (full, hollow, name, floor), metrics = self.runs.items[run], self.fontMetrics()
        wide, high = max(self.view_box.width(), 1), max(self.view_box.height() / len(self.runs.items), 1)
        size = self.theme.zoom * min(max(SMALLEST_DOT, high // 18), LARGEST_DOT)
        named = high > metrics.height() + 2 * size
        under_name = replace(lane, top=lane.top - named * metrics.height() / high, bottom=lane.bottom + 2 / high)
        endings = self.repeats.of[run].endings
        dots = gaps.strip_dots(endings, under_name, size * (lane.right - lane.left) / wide, size / high)
        for item, cloud in zip((full, hollow), dots, strict=True):
            item.setSize(size - (item is hollow))
            draw(item, cloud)
        name.setText(metrics.elidedText(self.state.title(run), Qt.TextElideMode.ElideMiddle, round(0.9 * wide)))
        name.setPos(gaps.zero_at + 0.15, lane.top + 2 / high)
        name.setVisible(named)
        floor.setPos(lane.bottom)


class SpreadDeck(View):
    menu_asked = Signal(str, QPoint)
    wanted = ("curves", "endings")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.plots = dict(zip(self.wanted, (CurvesPlot(state), EndingsPlot(state)), strict=True))
        for name, plot in self.plots.items():
            plot.menu_asked.connect(lambda place, name=name: self.menu_asked.emit(name, place))
        self.legend = Legend(state)
        """For pictures. In the window, the table is the legend."""
        self.legend.setParent(self)
        self.legend.hide()
        layout = row(*self.plots.values())
        for place, share in enumerate((5, 4)):
            layout.setStretch(place, share)
        self.setLayout(layout)

    def plot(self, name: str) -> Plot:
        return self.plots[name]
