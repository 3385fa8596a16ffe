"""The coefficient table and the measures of fit."""

from PySide6.QtWidgets import QHeaderView

from engine.analysis.statistics import Fit, Statistics, statistics_of
from engine.core.notes import Note, readable
from engine.objective.problem import Problem
from gui.look.language import say, tr
from gui.state.jobs import COMPUTING
from gui.state.state import State
from gui.view import View
from gui.widgets.cells import Cell, CellTable, Heading, number_cell
from gui.widgets.controls import label
from gui.widgets.layouts import column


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
        self.state.jobs.cancel(self)
        self.table.show_rows([], [])
        self.summary.setText("" if fit else tr("Run a solver to the end first."))
        if problem and fit:
            self.state.jobs.start(
                self,
                lambda progress: (problem, fit, statistics_of(problem, fit)),
                self._show,
                title=COMPUTING,
            )

    def _show(self, found: tuple[Problem, Fit, Statistics]) -> None:
        problem, fit, statistics = found
        figures = {
            "R²": statistics.r2,
            tr("Adjusted R²"): statistics.adjusted_r2,
            "RMSE": statistics.rmse,
            "MAE": statistics.mae,
        }
        summary = "   ·   ".join(
            [say(fit.source), *(f"{name} {readable(value)}" for name, value in figures.items())]
        )
        withheld = statistics.uncertainty if isinstance(statistics.uncertainty, Note) else None
        self.summary.setText(f"{summary}\n{say(withheld)}" if withheld else summary)
        headings = [
            Heading(tr("Coefficient"), numeric=False),
            Heading(tr("Estimate")),
            Heading(tr("Std. error"), tr("How much the estimate would vary from sample to sample.")),
            Heading("t", tr("The estimate, in standard errors.")),
            Heading("p", tr("The chance of a t this large if the true coefficient were 0.")),
            Heading(tr("95% low")),
            Heading(tr("95% high")),
        ]

        def cell(row: int, place: int) -> Cell:
            estimate = statistics.estimates[row]
            if place == 0:
                return Cell(say(problem.labels[row]))
            figure = (estimate.value, estimate.error, estimate.t, estimate.p, estimate.low, estimate.high)[
                place - 1
            ]
            if place == 4 and figure == 0:
                return Cell("<1e-300", lambda: "0", numeric=True)
            return number_cell(figure, 3 if place == 4 else 6)

        self.table.show_cells(headings, len(statistics.estimates), cell)
