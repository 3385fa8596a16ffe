"""The random runs over many seeds: their loss curves, and where they ended."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QShowEvent

from engine.core import Note
from engine.running.experiment import RunSpec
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
    """It draws one run in each turn of the event loop: many at once would hold the window."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.repeats = state.repeats
        self.runs = Layers(self, lambda key: self.make_run(key[0]))
        self.fill.hide()
        self.watch(lambda: self.reframe(None), self.player.prepared)
        self.watch(self.redraw, self.repeats.listed, self.repeats.grew)

    @abstractmethod
    def make_run(self, run: RunSpec) -> tuple[Any, ...]: ...

    @abstractmethod
    def lay_out(self, gaps: Gaps) -> object:
        """Sets the axes. It returns whatever the runs must be drawn again for, if that changes."""

    @abstractmethod
    def draw_run(self, run: RunSpec, items: tuple[Any, ...], gaps: Gaps) -> None: ...

    def key(self) -> list[tuple[str, Style]]:
        return [(self.state.title(run), self.state.style(run)) for run in self.repeats.of]

    def redraw(self) -> None:
        self.jobs.soon((self, "runs"), self._draw_next)

    def _draw_next(self) -> None:
        if not self.player.problem:
            return
        gaps, keys = Gaps(self.player.problem), [(run, self.state.style(run)) for run in self.repeats.of]
        self.runs.show_only(key for key in keys if key in self.runs.items)
        layout = self.lay_out(gaps)
        for key in keys:
            latest = self.repeats.of[key[0]].endings[-1:]
            if self.runs.drawn.get(key) != (now := (latest, layout)):
                self.runs.show_only([*self.runs.items, key])
                self.runs.drawn[key] = now
                self.draw_run(key[0], self.runs.items[key], gaps)
                self.redraw()
                return


class CurvesPlot(RepeatPlot):
    title = Note("Loss curves")
    tip = Note("A thin line for each seed, and a thick one for their median.")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.caption.set_text(tr("Thick: the median"))
        self.x_axis.describe(tr("Steps"), log=True, zero_at=LossScale.ZERO_AT)

    def make_run(self, run: RunSpec) -> tuple[Any, Any, Any]:
        thin = self.state.colour(run)
        thin.setAlphaF(0.45)
        # Qt has a quick way with lines one pixel wide.
        each = self.curve(self.pen(thin, 1 / self.theme.line_width), 1, cached=True)
        return each, self.run_curve(run, 2, weight=1.25), self.run_dots(run, 12, 3, rimmed=True)

    def lay_out(self, gaps: Gaps) -> None:
        self.y_axis.describe(say(gaps.title), log=True)
        self.frame(gaps.curves_box(self.repeats.endings))

    def draw_run(self, run: RunSpec, items: tuple[Any, ...], gaps: Gaps) -> None:
        (each, middle, head), endings = items, self.repeats.of[run].endings
        median = gaps.median(endings) if endings else None
        draw(each, median and gaps.bundle(endings))
        draw(middle, median)
        draw(head, median and median.last)


class EndingsPlot(RepeatPlot):
    title = Note("Where they ended")
    tip = Note("A dot for each seed. The further left, the closer it came to the least loss.")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.caption.set_text(tr("Hollow: did not converge"))
        self.least = self.add(Level(self.pen(self.theme.muted, 0.6, dashed=True)), 0)
        self.least.setAngle(90)
        self.canvas.hideAxis("left")
        self.canvas.getPlotItem().setContentsMargins(4, 8, 8, 0)
        self.view_box.setMouseEnabled(False, False)
        self.view_box.sigResized.connect(self.redraw)

    def make_run(self, run: RunSpec) -> tuple[Any, Any, Any, Any]:
        colour = self.state.colour(run)
        full = self.dots(colour, SMALLEST_DOT, depth=2, pen=self.pen(self.theme.paper, 0.3))
        hollow = self.dots(self.theme.paper, SMALLEST_DOT, depth=2, pen=self.pen(colour, 0.6))
        name = self.add(pg.TextItem(color=self.theme.ink), 1)
        name.setFont(self.font())
        return full, hollow, name, self.add(Level(self.pen(self.theme.rule, 0.4)), 0)

    def lay_out(self, gaps: Gaps) -> object:
        box = gaps.strip_box(self.repeats.endings, len(self.repeats.of))
        self.x_axis.describe(say(gaps.title))
        ticks = gaps.strip_ticks(box, most=int(self.view_box.width() / (60 * self.theme.zoom)))
        self.x_axis.setTicks([list(ticks.items())])
        self.least.setPos(gaps.zero_at)
        self.frame(box)
        return box, self.view_box.size(), [*self.repeats.of], self.document.experiment.runs

    def draw_run(self, run: RunSpec, items: tuple[Any, ...], gaps: Gaps) -> None:
        (full, hollow, name, floor), metrics, box = items, self.fontMetrics(), self.visible_box
        top = -[*self.repeats.of].index(run)
        wide, high = max(self.view_box.width(), 1), max(self.view_box.height() / len(self.repeats.of), 1)
        size = self.theme.zoom * min(max(SMALLEST_DOT, high // 18), LARGEST_DOT)
        named = high > metrics.height() + 2 * size
        lane = replace(box, top=top - named * metrics.height() / high, bottom=top - 1 + 2 / high)
        dots = gaps.strip_dots(
            self.repeats.of[run].endings, lane, size * (box.right - box.left) / wide, size / high
        )
        for item, cloud in zip((full, hollow), dots, strict=True):
            item.setSize(size - (item is hollow))
            draw(item, cloud)
        name.setText(
            metrics.elidedText(self.state.title(run), Qt.TextElideMode.ElideMiddle, round(0.9 * wide))
        )
        name.setPos(gaps.zero_at + 0.15, top + 2 / high)
        name.setVisible(named)
        floor.setPos(top - 1)


PLOTS: dict[str, tuple[type[Plot], int]] = {"curves": (CurvesPlot, 5), "endings": (EndingsPlot, 4)}
"""Each with its share of the width."""


class SpreadDeck(View):
    menu_asked = Signal(str, QPoint)
    wanted = tuple(PLOTS)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.plots: dict[str, Plot] = {}
        self.legend = Legend(state)
        """For pictures. In the window, the table is the legend."""
        self.legend.setParent(self)
        self.legend.hide()
        self.row = row()
        self.setLayout(self.row)

    def plot(self, name: str) -> Plot:
        """Made when it is first wanted: both at once would hold the window."""
        if name not in self.plots:
            kind, share = PLOTS[name]
            plot = self.plots[name] = kind(self.state)
            plot.menu_asked.connect(lambda place: self.menu_asked.emit(name, place))
            self.row.insertWidget(min(self.wanted.index(name), self.row.count()), plot, share)
        return self.plots[name]

    def showEvent(self, event: QShowEvent) -> None:
        for name in self.wanted:
            self.plot(name)
        super().showEvent(event)
