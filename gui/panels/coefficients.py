"""Equations in full, however long: a row for each coefficient and a column for each run, at the step on show."""

from engine.analysis.equation import digits_needed
from engine.core import printed
from gui.look.language import say, tr
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, Heading, column, number_cell
from gui.widgets.cells import heading


class CoefficientsPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = CellTable(tr("Coefficients"))
        self.setLayout(column(self.table))
        self.watch(self._refresh, self.player.reported)

    def _refresh(self) -> None:
        problem, histories = self.player.problem, self.player.histories
        if not problem:
            self.table.show_rows([], [])
            return
        names = [say(name) for name in problem.labels]
        steps = [history.at(self.player.cursor) for history in histories.values()]
        digits = [digits_needed(problem, step.coefficients) if step else 0 for step in steps]

        def cell(line: int, place: int) -> Cell:
            if place == 0:
                return Cell(names[line])
            step = steps[place - 1]
            return number_cell(float(step.coefficients[line]), digits[place - 1], printed) if step else Cell()

        runs = [Heading(self.state.title(run)) for run in histories]
        self.table.show_cells([heading("name", numeric=False), *runs], len(names), cell)
        # A sign, a point and a power of ten stand beside the digits.
        self.table.fit_columns([max(names, key=len, default=""), *("0" * (count + 7) for count in digits)])
