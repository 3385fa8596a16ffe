"""A file's cells as they stand, with the table outlined. Dragging over them chooses another range."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QItemSelection, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from engine.data.ranges import CellRange, column_letters
from gui.look.language import tr
from gui.look.theme import Theme
from gui.widgets import Cell, CellTable, Heading

MEASURED_ROWS = 30
MEASURED_COLUMNS = 20


class RawCells(CellTable):
    def __init__(self, theme: Theme, chosen: Callable[[CellRange], object]) -> None:
        super().__init__(tr("The file's cells"), numbered=True)
        self.theme, self.chosen = theme, chosen
        self.lines: Sequence[Sequence[str]] = ()
        self.has_more_rows = self.has_more_columns = False
        self.outline: CellRange | None = None
        self.names: CellRange | None = None
        self.setShowGrid(True)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(
            f"QTableView {{ gridline-color: {theme.faded(theme.rule, 0.6).name()}; }}"
            f"QHeaderView, QTableCornerButton::section {{ background: {theme.paper.name()}; border: 0; }}"
        )
        self.setSelectionMode(CellTable.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(CellTable.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self._note_selection)

    def show_lines(self, lines: Sequence[Sequence[str]], more_rows: bool, more_columns: bool) -> None:
        self.has_more_rows, self.has_more_columns = more_rows, more_columns
        if lines == self.lines:
            return
        self.lines = lines
        width = max(map(len, lines), default=0)
        headings = [Heading(column_letters(column + 1), numeric=False) for column in range(width)]
        self.show_cells(headings, len(lines), self._cell)
        for column in range(min(width, MEASURED_COLUMNS)):
            texts = (line[column][:40] for line in lines[:MEASURED_ROWS] if column < len(line))
            widest = max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + 2 * self.digit_width
            self.setColumnWidth(column, min(max(widest, 8 * self.digit_width), 22 * self.digit_width))

    def show_table(self, outline: CellRange | None, names: CellRange | None) -> None:
        self.outline, self.names = outline, names
        self.show_cells(self.cells.headings, len(self.lines), self._cell)

    def copy(self, spans: Sequence[range], columns: Sequence[int]) -> None:
        if self.has_more_rows and spans[-1].stop == len(self.lines):
            why = tr("Only the first lines are shown here. Copy the whole table on the Data page.")
            QToolTip.showText(self.mapToGlobal(self.rect().center()), why, self)
        else:
            super().copy(spans, columns)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (
            not self.outline
            or self.outline.top > len(self.lines)
            or self.outline.left > len(self.cells.headings)
        ):
            return
        bottom = min(self.outline.bottom or len(self.lines), len(self.lines))
        right = min(self.outline.right or len(self.cells.headings), len(self.cells.headings))
        first, last = self._place(self.outline.top, self.outline.left), self._place(bottom, right)
        frame = QRect(first.topLeft(), last.bottomRight())
        # A table that goes on below what is shown is left open.
        goes_on = self.has_more_rows and bottom == len(self.lines)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QPen(self.theme.accent, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(frame.adjusted(1, 1, 0, self.height() * goes_on))

    def _place(self, row: int, column: int) -> QRect:
        return self.visualRect(self.cells.index(row - 1, column - 1))

    def _cell(self, row: int, column: int) -> Cell:
        def lies_in(cells: CellRange | None) -> bool:
            return bool(cells and cells.has_row(row + 1) and cells.has_column(column + 1))

        line = self.lines[row]
        cell = Cell(" ".join(line[column][:2000].split()) if column < len(line) else "")
        if lies_in(self.outline):
            cell.background = self.theme.faded(self.theme.accent, 0.22 if lies_in(self.names) else 0.05)
        elif self.outline:
            cell.colour = self.theme.muted
        return cell

    def _note_selection(self, added: QItemSelection, removed: QItemSelection) -> None:
        blocks = self.selectionModel().selection().toList()
        if not blocks:
            return
        top, left = min(block.top() for block in blocks) + 1, min(block.left() for block in blocks) + 1
        bottom, right = (
            max(block.bottom() for block in blocks) + 1,
            max(block.right() for block in blocks) + 1,
        )
        if (top, left) == (bottom, right):
            return
        cells = CellRange(top, left, bottom, right)
        # Up to the edge of what is shown means on to the file's own.
        if self.has_more_rows and bottom == len(self.lines):
            cells = replace(cells, bottom=None)
        if self.has_more_columns and right == len(self.cells.headings):
            cells = replace(cells, right=None)
        self.chosen(cells)
