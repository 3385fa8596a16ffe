"""The coefficient table and the measures of fit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHeaderView

from engine.analysis.headings import HEADINGS
from engine.analysis.statistics import Fit, Statistics, statistics_of
from engine.core import Note, brief
from engine.objective.problem import Problem
from gui.look.language import say, tr
from gui.panels.read_out import ReadOut
from gui.state.state import State
from gui.widgets import Cell, CellTable, column, label, number_cell, row
from gui.widgets.cells import heading


class StatisticsPanel(ReadOut):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.summary = label(wrap=True)
        self.table = CellTable(tr("Statistics"))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        top = row(self.run, self.summary, margin=4, spacing=12)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.table, spacing=0))

    def work(self, problem: Problem, fit: Fit) -> Callable[[], Statistics]:
        return partial(statistics_of, problem, fit)

    def explain(self, note: Note) -> None:
        self.table.show_rows([], [])
        self.summary.setText(say(note))

    def present(self, problem: Problem, fit: Fit, statistics: Statistics) -> None:
        figures = [f"{say(HEADINGS[k])} {brief(getattr(statistics, k))}" for k in statistics.MEASURES]
        summary = "   ·   ".join([say(fit.source), *figures])
        self.summary.setText("\n".join([summary, *map(say, statistics.notes)]))
        headings = [heading(key, numeric=key != "name") for key in statistics.ESTIMATE]

        def cell(line: int, place: int) -> Cell:
            key = statistics.ESTIMATE[place]
            figure = getattr(statistics.estimates[line], key)
            if key == "name":
                return Cell(say(problem.labels[line]))
            if key == "p" and figure == 0:
                return Cell("<10⁻³⁰⁰", lambda: "0", numeric=True)
            return number_cell(figure, 3 if key == "p" else 6)

        self.table.show_cells(headings, len(statistics.estimates), cell)
