"""The data as a table, with the rows that are left out marked. Cells can be edited."""

from engine.core import InputError
from engine.data.edits import add_row, delete_row, move_row
from engine.data.table import Kind
from gui.look.language import tr
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, CellTable, Heading, Line, column, row, tool_button


class TablePanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = CellTable(tr("Table"), numbered=True)
        self.table.cells.edited = self._edit
        self.remark = Line("muted")
        self.next_gap = tool_button(tr("Next left-out row"), self._go_to_gap)
        add = tool_button(tr("Add a row"), self._add)
        delete = tool_button(tr("Delete the row"), self._delete, tr("Edits never change your file."))
        tools = row(self.remark, self.next_gap, add, delete)
        tools.setContentsMargins(6, 2, 6, 0)
        self.setLayout(column(tools, self.table, spacing=0))
        self.watch(self._refresh, self.document.edited, self.player.prepared)

    def _refresh(self) -> None:
        table, problem = self.document.experiment.table, self.player.problem
        marked = problem if problem and problem.table is table and problem.rows_left_out else None
        chosen = {marked.target, *marked.features} if marked else set()
        weak, strong = (self.theme.faded(self.theme.caution, strength) for strength in (0.15, 0.45))
        why = tr("This row is left out of the fit.")

        def cell(line: int, place: int) -> Cell:
            source = table.columns[place]
            made = Cell(
                source.text(line), numeric=source.kind is not Kind.TEXT and line not in source.unreadable
            )
            if marked and marked.left_out[line]:
                to_blame = source in chosen and (not made.text or line in source.unreadable)
                made.background, made.tip = strong if to_blame else weak, why
            return made

        headings = [Heading(source.title, numeric=source.kind is not Kind.TEXT) for source in table.columns]
        self.table.show_cells(headings, table.row_count, cell)
        self.next_gap.setVisible(marked is not None)
        self.remark.set_text(
            tr("Shaded rows are left out.") if marked else tr("Edits never change your file.")
        )

    def _go_to(self, line: int) -> None:
        self.table.setCurrentIndex(self.table.cells.index(line, max(0, self.table.currentIndex().column())))
        self.table.setFocus()

    def _go_to_gap(self) -> None:
        if problem := self.player.problem:
            start = self.table.currentIndex().row() + 1
            later = problem.left_out[start:]
            self._go_to(int(start + later.argmax() if later.any() else problem.left_out.argmax()))

    def _edit(self, line: int, place: int, text: str) -> None:
        from engine.data.values.typed_value import parse_cell  # Slow to import.

        table = self.document.experiment.table
        source = table.columns[place]
        try:
            value = parse_cell(text, source) if text.strip() else float("nan")
        except InputError as error:
            self.state.complain(error.note)
        else:
            self.table_edits.edit(move_row(table, line, {source.name: value}))

    def _add(self) -> None:
        self.table_edits.edit(add_row(self.document.experiment.table, {}))
        self._go_to(self.document.experiment.table.row_count - 1)

    def _delete(self) -> None:
        table, line = self.document.experiment.table, self.table.currentIndex().row()
        if line >= 0 and table.row_count > 1:
            self.table_edits.edit(delete_row(table, line))
            self._go_to(min(line, table.row_count - 2))
