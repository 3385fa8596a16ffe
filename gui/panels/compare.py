"""The table of the Compare page: a row for each run, over all its seeds."""

from engine.analysis.spread import Spread, spread_of
from engine.core import printed
from engine.formula.notation import exact_number
from engine.running.experiment import RunSpec
from gui.look.language import say, tr
from gui.look.styles import SWATCH
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, Heading, column

MOST_ROWS_ON_SHOW = 5
MOST_MEASURED = 16
"""Columns; those further right are as wide as any number."""
Row = tuple[list[Cell], Spread | None]
"""Its first cells, and what the coefficients' cells are made from when they come into view."""


class SpreadTable(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setObjectName("card")
        self.repeats = state.repeats
        self.table = CellTable(tr("Spread over the seeds"))
        self.table.setIconSize(SWATCH)
        self.table.horizontalHeader().setStyleSheet("QHeaderView { background: transparent; }")
        self.rows: list[Row] = []
        self._made: dict[tuple[RunSpec, int], Row] = {}
        """By the run and how many of its seeds are left."""
        self.setLayout(column(self.table, margin=5))
        self.watch(lambda: self._made.clear(), self.repeats.listed)
        self.watch(lambda: self.jobs.soon(self, self._refresh), self.repeats.listed, self.repeats.grew)
        self.table.horizontalScrollBar().rangeChanged.connect(self._fit_height)

    def _refresh(self) -> None:
        keys = [(run, repeat.left) for run, repeat in self.repeats.of.items()]
        self._made = {key: self._made.get(key) or self._row(key[0]) for key in keys}
        self.rows = [*self._made.values()]
        headings = [
            Heading(tr("Solver"), numeric=False),
            Heading(tr("Converged")),
            Heading(tr("Best loss")),
            Heading(tr("Median loss")),
            Heading(tr("Worst loss")),
            Heading(tr("Steps"), tr("The median over the seeds.")),
        ]
        mean = tr("The mean over the seeds that did not diverge.")
        deviation = Heading(tr("± SD"), tr("The coefficient's standard deviation from seed to seed."))
        for name in map(say, self.player.problem.labels if self.player.problem else ()):
            headings += [Heading(name, f"{name}\n{mean}"), deviation]
        self.table.show_cells(headings, len(self.rows), self._cell)
        metrics, digit = self.table.fontMetrics(), self.table.digit_width
        for place, heading in enumerate(headings[:MOST_MEASURED]):
            texts = [heading.text[:24], *(self._cell(row, place).text for row in range(len(self.rows)))]
            width = (
                max(map(metrics.horizontalAdvance, texts)) + 2 * digit + (SWATCH.width() + 6) * (place == 0)
            )
            steady = (
                self.table.columnWidth(place) if self.repeats.left and any(s for _, s in self.rows) else 0
            )
            self.table.setColumnWidth(place, max(min(width, 45 * digit), steady))
        self._fit_height()

    def _row(self, run: RunSpec) -> Row:
        repeat = self.repeats.of[run]
        name = Cell(self.state.title(run), icon=self.state.swatch(run))
        if repeat.refusal:
            return [name, Cell(tr("refused"), colour=self.theme.danger, tip=say(repeat.refusal))], None
        if not repeat.endings:
            return [name], None
        spread = spread_of(repeat.endings)
        converged = Cell(
            tr("{converged} of {count}", converged=spread.converged, count=spread.count),
            numeric=True,
            colour=None if spread.converged == spread.count else self.theme.caution,
        )
        steps = Cell(f"{spread.steps:,.0f}", lambda: exact_number(spread.steps), numeric=True)
        return [name, converged, *map(_number, (spread.best, spread.median, spread.worst)), steps], spread

    def _cell(self, row: int, place: int) -> Cell:
        cells, spread = self.rows[row]
        if place < len(cells):
            return cells[place]
        if spread is None:
            return Cell()
        coefficient, is_deviation = divmod(place - len(cells), 2)
        if is_deviation:
            return _number(float(spread.deviations[coefficient]), 2)
        return _number(float(spread.means[coefficient]))

    def _fit_height(self) -> None:
        table, bar = self.table, self.table.horizontalScrollBar()
        rows = min(len(self.rows), MOST_ROWS_ON_SHOW) * table.verticalHeader().defaultSectionSize()
        scrolls = bar.sizeHint().height() * (bar.maximum() > 0)
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows + scrolls + 2)


def _number(number: float, digits: int = 5) -> Cell:
    return Cell(printed(number, digits), lambda: exact_number(number), numeric=True)
