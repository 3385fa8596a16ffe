"""A row for each run, at the step on show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from engine.analysis.equation import equation, readable_equation
from engine.analysis.results import Results
from engine.core import readable
from engine.running.history import History
from engine.solvers.outcome import Status
from gui.look.language import say, tr
from gui.look.styles import SWATCH, swatch
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, Heading, column, number_cell
from gui.widgets.cells import heading

COLUMNS = ("solver", "equation", "mse", "test_mse", "r2", "excess", "loss", "steps", "seconds")
OUTCOME_DIGITS = 14


class ResultsPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = CellTable(tr("Results"))
        self.table.setIconSize(SWATCH)
        self.table.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setMinimumSectionSize(20)
        self.table.selectionModel().selectionChanged.connect(self._selection_moved)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.keys: list[str] = []
        self.rows: list[list[Cell]] = []
        self.setLayout(column(self.table))
        self.watch(self._refresh, self.player.reported, self.state.hand_moved)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _refresh(self) -> None:
        results = self.player.results
        keys = results.applying(COLUMNS) if results else []
        keys = [key for key in keys if key != "loss" or "excess" not in keys]
        headings = {key: heading(key, numeric=key not in COLUMNS[:2]) for key in keys}
        headings |= {"outcome": Heading(tr("Why it stopped"), numeric=False)} if keys else {}
        rows = [self._cells(results, history) for history in self.player.histories.values() if results]
        if line := self.state.hand_line:
            yours = Cell(tr("Your line"), icon=swatch(self.theme.hand_style))
            rows.append(
                {"solver": yours}
                | {key: number_cell(getattr(line, key)) for key in ("mse", "test_mse", "loss")}
            )
        self.keys = list(headings)
        self.rows = [[cells.get(key, Cell()) for key in headings] for cells in rows]
        self.table.show_rows(list(headings.values()), self.rows)
        self._fit_columns()

    def _cells(self, results: Results, history: History) -> dict[str, Cell]:
        problem, step = results.problem, history.at(self.player.cursor)
        result = results.of(history, step)
        cells = {"solver": Cell(say(result.solver), icon=self.state.swatch(history.spec))}
        notes = "\n".join(map(say, result.notes))
        if step is None:
            return cells | {"outcome": Cell(notes, colour=self.theme.muted)}
        epochs = "" if result.epochs is None else tr("Epochs: {epochs}", epochs=readable(result.epochs, 4))
        cells |= {
            "equation": Cell(
                readable_equation(problem, step.coefficients),
                lambda: equation(problem, step.coefficients),
            ),
            "mse": number_cell(result.mse),
            "test_mse": number_cell(result.test_mse),
            "r2": number_cell(result.r2, 4),
            "excess": Cell(_percent(result.excess), numeric=True),
            "loss": number_cell(result.loss),
            "steps": Cell(f"{result.steps:,}", lambda: str(result.steps), numeric=True, tip=epochs),
            "seconds": Cell(_duration(history.seconds) if step is history.steps[-1] else "", numeric=True),
            "outcome": Cell(epochs, colour=self.theme.muted),
        }
        if history.outcome and step is history.steps[-1]:
            status = history.outcome.status
            colour = {Status.CONVERGED: None, Status.DIVERGED: self.theme.danger}.get(
                status, self.theme.caution
            )
            text = " · ".join(filter(None, (say(result.outcome), say(result.notes[0]), epochs)))
            cells["outcome"] = Cell(text, colour=colour, tip=f"{text}\n{notes.partition(chr(10))[2]}".strip())
        return cells

    def _fit_columns(self) -> None:
        """Figures get what they need, and never less than before; then the equation, and the outcome has the rest."""
        headings, metrics, digit = self.table.cells.headings, self.fontMetrics(), self.table.digit_width
        if not headings:
            return
        widths = []
        for place, top in enumerate(headings[:-1]):
            texts = [top.text, *(cells[place].text[:200] for cells in self.rows)]
            needed = (
                max(map(metrics.horizontalAdvance, texts))
                + 2 * digit
                + (SWATCH.width() + 6 if place == 0 else 0)
            )
            steady = self.table.columnWidth(place) if self.player.playing and self.player.last_step > 1 else 0
            widths.append(max(needed, steady) if place else min(needed, 38 * digit))
        equation_needs, widths[1] = widths[1], 0
        # On a narrow window the least needed figures give way, so that nothing scrolls sideways.
        for key in ("seconds", "excess", "loss", "steps", "r2"):
            room = min(equation_needs, (60 if self.theme.projector else 26) * digit) + OUTCOME_DIGITS * digit
            if key in self.keys and self.width() - sum(widths) < room:
                widths[self.keys.index(key)] = 0
        widths[1] = max(6 * digit, min(equation_needs, self.width() - sum(widths) - OUTCOME_DIGITS * digit))
        for place, width in enumerate([*widths, 6 * digit]):
            self.table.setColumnHidden(place, not width)
            self.table.setColumnWidth(place, width)

    def _selection_moved(self) -> None:
        runs, rows = list(self.player.histories), self.table.selectionModel().selectedRows()
        if self.table.hasFocus() and len(rows) == 1 and rows[0].row() < len(runs):
            self.setup.select(runs[rows[0].row()])


def _percent(share: float | None) -> str:
    if share is None:
        return readable(None)
    if share < 1e-6:
        return "0%" if share < 1e-14 else "<0.0001%"
    if share >= 10:
        return f"{share:,.0%}" if share < 1e4 else ">1,000,000%"
    return f"{readable(100 * share, 2 if share < 0.1 else 3)}%"


def _duration(seconds: float) -> str:
    return "<1 ms" if seconds < 1e-3 else f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
