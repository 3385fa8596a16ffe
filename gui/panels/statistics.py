"""The coefficient table and the measures of fit."""

from functools import partial

from PySide6.QtWidgets import QHeaderView

from engine.analysis.headings import HEADINGS
from engine.analysis.statistics import Fit, Statistics, statistics_of
from engine.core import readable
from engine.objective.problem import Problem
from gui.look.language import say, tr
from gui.state.jobs import COMPUTING
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, column, label, number_cell
from gui.widgets.cells import heading


class StatisticsPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(6, 3, 6, 0)
        self.table = CellTable(tr("Statistics"))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.summary, self.table))
        self.watch(self._request, self.player.fit_changed)

    def _request(self) -> None:
        problem, fit = self.player.problem, self.player.fit
        self.jobs.cancel(self)
        self.table.show_rows([], [])
        self.summary.setText("" if fit else tr("Run a solver to the end first."))
        if problem and fit:
            show = partial(self._show, problem, fit)
            self.jobs.start(self, lambda _: statistics_of(problem, fit), show, title=COMPUTING)

    def _show(self, problem: Problem, fit: Fit, statistics: Statistics) -> None:
        figures = [f"{say(HEADINGS[k])} {readable(getattr(statistics, k))}" for k in statistics.MEASURES]
        summary = "   ·   ".join([say(fit.source), *figures])
        self.summary.setText("\n".join([summary, *map(say, statistics.notes)]))
        headings = [heading(key, numeric=key != "name") for key in statistics.ESTIMATE]

        def cell(row: int, place: int) -> Cell:
            key = statistics.ESTIMATE[place]
            figure = getattr(statistics.estimates[row], key)
            if key == "name":
                return Cell(say(problem.labels[row]))
            if key == "p" and figure == 0:
                return Cell("<1e-300", lambda: "0", numeric=True)
            return number_cell(figure, 3 if key == "p" else 6)

        self.table.show_cells(headings, len(statistics.estimates), cell)
