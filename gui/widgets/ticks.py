"""A list of things to tick, quick even with thousands of them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListView

from gui.widgets.cells import Cell, CellModel, Heading

CHECKED = Qt.CheckState.Checked


class TickList(QListView):
    def __init__(self, name: str, toggled: Callable[[int, bool], object], most_rows: int) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.most_rows, self.row_size = most_rows, QSize(10, round(1.54 * self.font().pixelSize()))
        self.cells = CellModel(self, Qt.ItemFlag.ItemIsUserCheckable)
        self.cells.edited = lambda row, _, state: toggled(row, Qt.CheckState(state) == CHECKED)
        self.setModel(self.cells)

    def show_ticks(self, ticks: Sequence[tuple[Cell, bool]]) -> None:
        for cell, ticked in ticks:
            cell.tick, cell.size = CHECKED if ticked else Qt.CheckState.Unchecked, cell.size or self.row_size
        self.cells.show_cells([Heading("")], len(ticks), lambda row, _: ticks[row][0])
        self.viewport().update()
        height = sum((cell.size or self.row_size).height() for cell, _ in ticks[: self.most_rows])
        self.setFixedHeight(max(height, self.row_size.height()) + 2 * self.frameWidth() + 2)
