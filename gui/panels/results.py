"""A row for each run, at the step on show."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt

from engine.analysis.equation import equation, printed_equation
from engine.analysis.results import Results
from engine.core import brief, readable
from engine.running.history import History
from engine.solvers.outcome import Status
from gui.look.language import say, tr
from gui.look.styles import SWATCH, swatch
from gui.panels.result_widths import LONGEST_NAME, shared_out, wrapped_height, wrapped_width, wraps
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, Heading, column, number_cell
from gui.widgets.cells import Wrapping, heading, row_height

COLUMNS = ("solver", "equation", "mse", "test_mse", "r2", "excess", "loss", "steps", "seconds")
WRAPPED = ("solver", "outcome")
TELLING_DIGITS = 24  # Less of an equation says nothing.
PADDING = 3
MARGINS = 2 * PADDING + 8
"""All that stands beside a cell's text: Qt adds some of its own."""


class ResultsPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = CellTable(tr("Results"))
        self.table.setIconSize(SWATCH)
        self.table.setStyleSheet(f"QTableView::item {{ padding: 0 {PADDING}px; }}")
        self.table.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.table.horizontalHeader().setMinimumSectionSize(20)
        self.table.selectionModel().selectionChanged.connect(self._selection_moved)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.keys: list[str] = []
        self.rows: list[list[Cell]] = []
        self.needs: dict[str, int] = {}
        self.cut: set[int] = set()
        """The rows whose equation has too little room."""
        self.table.clicked.connect(self._clicked)
        self.table.viewport().installEventFilter(self)
        self.table.setItemDelegate(Wrapping(self.table, lambda place: self.keys[place] in WRAPPED))
        self.table.setVerticalScrollMode(CellTable.ScrollMode.ScrollPerPixel)
        self.setLayout(column(self.table))
        self.watch(self._refresh, self.player.reported, self.state.hand_moved)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The room changes with the window, and when a scroll bar comes or goes."""
        if event.type() == QEvent.Type.Resize:
            self._fit_columns()
        return False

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
        self.table.show_cells(list(headings.values()), len(self.rows), self._cell)
        self._fit_columns()

    def _cell(self, line: int, place: int) -> Cell:
        """An equation that is cut is a link to its coefficients."""
        cell = self.rows[line][place]
        if self.keys[place] != "equation" or line not in self.cut:
            return cell
        telling = self.table.columnWidth(place) > TELLING_DIGITS * self.table.digit_width
        text, tip = cell.text if telling else tr("Show it…"), tr("Click for all of its coefficients.")
        return replace(cell, text=text, colour=self.theme.accent, tip=f"{cell.text}\n{tip}")

    def _cells(self, results: Results, history: History) -> dict[str, Cell]:
        problem, step = results.problem, history.at(self.player.cursor)
        result = results.of(history, step)
        cells = {"solver": Cell(say(result.solver), icon=self.state.swatch(history.spec))}
        notes = "\n".join(map(say, result.notes))
        if step is None:
            return cells | {"outcome": Cell(notes, colour=self.theme.muted)}
        epochs = "" if result.epochs is None else tr("Epochs: {epochs}", epochs=brief(result.epochs, 4))
        cells |= {
            "equation": Cell(
                printed_equation(problem, step.coefficients),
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
        if not self.keys:
            return
        metrics = self.fontMetrics()
        needs = {}
        for place, (key, top) in enumerate(zip(self.keys, self.table.cells.headings, strict=True)):
            texts = [top.text, *(cells[place].text[:200] for cells in self.rows)]
            needs[key] = max(map(metrics.horizontalAdvance, texts)) + MARGINS + 1
        if wraps(self):
            reasons = (wrapped_width(self.font(), cells[-1].text) for cells in self.rows)
            needs["outcome"] = max(reasons, default=0) + MARGINS
        needs["solver"] += SWATCH.width() + 6
        # While the runs go on, no column gets narrower: the table would shiver.
        if self.player.playing and self.player.last_step > 1:
            needs = {key: max(need, self.needs.get(key, 0)) for key, need in needs.items()}
        self.needs, self.cut = needs, set()
        widths = shared_out(needs, self.table.viewport().width(), self.table.digit_width)
        for place, key in enumerate(self.keys):
            self.table.setColumnHidden(place, key not in widths)
            self.table.setColumnWidth(place, widths.get(key, 0))
        for line, cells in enumerate(self.rows):
            self._fit_row(line, dict(zip(self.keys, cells, strict=True)), widths)

    def _fit_row(self, line: int, cells: dict[str, Cell], widths: dict[str, int]) -> None:
        written, room = cells["equation"].text, widths.get("equation", 0) - MARGINS
        if written and self.fontMetrics().horizontalAdvance(written) > room:
            self.cut.add(line)
        rooms = {"solver": widths["solver"] - SWATCH.width() - 6, "outcome": widths["outcome"]}
        heights = [
            wrapped_height(self.font(), cells[key].text, room - MARGINS) for key, room in rooms.items()
        ]
        self.table.setRowHeight(line, max(self.table.verticalHeader().defaultSectionSize(), max(heights) + 4))

    def _clicked(self, index: QModelIndex) -> None:
        if self.keys[index.column()] == "equation" and index.row() in self.cut:
            self.staging.show_tab("coefficients")

    def _selection_moved(self) -> None:
        runs, rows = list(self.player.histories), self.table.selectionModel().selectedRows()
        if self.table.hasFocus() and len(rows) == 1 and rows[0].row() < len(runs):
            self.setup.select(runs[rows[0].row()])


def results_height(view: View) -> int:
    """With room for the reasons before they come. An exact solver's is short, and one with epochs is long."""
    runs, metrics = view.document.experiment.runs, view.fontMetrics()
    line = wrapped_height(view.font(), tr("Solver"), view.width())  # Chinese comes from a taller font.
    usual, double = max(row_height(view), line + 4), 2 * line + 4
    longest = LONGEST_NAME * metrics.horizontalAdvance("0") - SWATCH.width() - 6 - MARGINS
    long = sum(
        run.kind.stochastic
        or (run.kind.iterative and wraps(view))
        or metrics.horizontalAdvance(view.state.title(run)) > longest
        for run in runs
    )
    return max(3, len(runs) + 1 + view.staging.stage.by_hand) * usual + long * (double - usual) + 12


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
