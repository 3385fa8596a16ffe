"""Edits of the table's points, which can be undone."""

from engine.data.table import Table
from gui.state.document import Document

MOST_UNDO_CELLS = 20_000_000


class TableEdits:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.past: list[Table] = []
        self.future: list[Table] = []
        document.opening.connect(self._forget)

    def edit(self, table: Table, continuing: bool = False) -> None:
        """`continuing` joins this edit to the last one, so that one drag is one undo."""
        if not continuing:
            most = max(3, MOST_UNDO_CELLS // max(1, table.row_count * len(table.columns)))
            self.past = [*self.past, self.document.experiment.table][-most:]
        self.future = []
        self.document.edit(table=table)

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[Table], destination: list[Table]) -> None:
        if source:
            destination.append(self.document.experiment.table)
            self.document.edit(table=source.pop())

    def _forget(self) -> None:
        self.past, self.future = [], []
