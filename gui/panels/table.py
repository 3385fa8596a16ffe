"""The data as a table, with the rows that are left out marked. Cells can be edited."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QLocale, QMimeData, Qt, Slot
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from engine.core import InputError, Note, Progress
from engine.data.edits import add_row, clear_cells, delete_rows
from engine.data.table import Kind, Table
from gui.look.language import tr
from gui.state.state import Notice, State
from gui.view import View
from gui.widgets import STRETCH, Cell, CellTable, Heading, column, label, row, tool_button
from gui.widgets.controls import commit_typing

USUAL_DIGITS = {Kind.NUMBER: 10, Kind.DATE: 16, Kind.TEXT: 16}


class DataTable(CellTable):
    """It may have a million rows, so they are copied in the background."""

    def __init__(self, state: State) -> None:
        super().__init__(tr("Table"), numbered=True)
        self.app_state = state

    def event(self, event: QEvent) -> bool:
        """F2 edits a cell, as in a spreadsheet. The window has it turn to this page, which is open already."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_F2)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Delete):
            super().keyPressEvent(event)
            return
        table = self.app_state.document.experiment.table
        for block in self.selectionModel().selection().toList():
            rows, places = range(block.top(), block.bottom() + 1), range(block.left(), block.right() + 1)
            table = clear_cells(table, rows, places)
        self.app_state.document.edit(table=table)

    def copy(self, spans: Sequence[range], columns: Sequence[int]) -> None:
        table, state = self.app_state.document.experiment.table, self.app_state

        def work(progress: Progress) -> QByteArray:
            from engine.exports.copying import copied_cells  # Slow to import.

            text = QByteArray()
            for piece in copied_cells([table.columns[place] for place in columns], spans, progress):
                text.append(QByteArray(piece))
            return text

        def done(text: QByteArray) -> None:
            copied = QMimeData()
            copied.setData("text/plain", text)
            QGuiApplication.clipboard().setMimeData(copied)
            if (count := sum(map(len, spans))) * len(columns) > 1:
                state.tell(Note("Copied {rows} × {columns} cells.", rows=f"{count:,}", columns=len(columns)))

        state.jobs.start("copy", work, done, title=Note("Copying"))


class TablePanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.table = DataTable(state)
        self.table.cells.edited = self._edit
        self.remark = label(style="muted", wrap=True)
        self.next_gap = tool_button(tr("Next left-out row"), self._go_to_gap)
        add = tool_button(tr("Add a row"), self._add)
        delete = tool_button(tr("Delete the row"), self._delete, tr("Edits never change your file."))
        self.remark.setIndent(4)
        self.setLayout(column(row(add, delete, STRETCH, self.next_gap), self.table, self.remark))
        self.watch(self._refresh, self.document.edited, self.player.prepared)
        state.cells_pasted.connect(self._paste)

    def _refresh(self) -> None:
        table, problem = self.document.experiment.table, self.player.problem
        marked = (
            problem
            if problem and problem.table is table and problem.rows_left_out > table.malformed
            else None
        )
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
        renamed = headings != self.table.cells.headings
        self.table.show_cells(headings, table.row_count, cell)
        if renamed:
            self.table.fit_columns(["0" * USUAL_DIGITS[source.kind] for source in table.columns])
        self.next_gap.setVisible(marked is not None)
        self.remark.setText(
            tr("Shaded rows are left out.") if marked else tr("Edits never change your file.")
        )

    def _go_to(self, line: int, place: int | None = None) -> None:
        place = max(0, self.table.currentIndex().column()) if place is None else place
        self.table.setCurrentIndex(self.table.cells.index(line, place))
        self.table.setFocus()

    def _go_to_gap(self) -> None:
        if problem := self.player.problem:
            start = self.table.currentIndex().row() + 1
            later = problem.left_out[start:]
            self._go_to(int(start + later.argmax() if later.any() else problem.left_out.argmax()))

    def _edit(self, line: int, place: int, text: str) -> None:
        from engine.data.pasting import type_cell  # Slow to import.

        try:
            self.document.edit(table=type_cell(self.document.experiment.table, line, place, text))
        except InputError as error:
            self.state.complain(error.note)

    @Slot(str)
    def _paste(self, text: str) -> None:
        if not self.isVisible():  # It belongs to a look that is being replaced.
            return
        table, (spans, places) = self.document.experiment.table, self.table.selected_spans()
        reading = self.document.source.reading if self.document.source else None
        marks = (QLocale.system().decimalPoint(), reading and reading.detected.decimal)

        def work(progress: Progress) -> tuple[Table, Note]:
            from engine.data.pasting import paste_cells  # Slow to import.

            return paste_cells(table, spans[0].start, places[0], text, progress, "," in marks)

        def done(pasted: tuple[Table, Note]) -> None:
            if self.document.experiment.table is table:
                self.document.edit(table=pasted[0])
                self._go_to(spans[0].start, places[0])
                self.state.tell(pasted[1])
            else:
                failed(Note("The table changed meanwhile, so nothing was pasted."))

        def failed(note: Note) -> None:
            as_new = partial(self.state.cells_offered.emit, text) if text.strip() else None
            self.state.notify(Notice(note, button=Note("Open them as new data"), action=as_new))

        if spans:
            self.jobs.start("paste", work, done, failed, Note("Pasting"))
        else:
            failed(Note("To paste into this table, first click the cell to begin at."))

    def _add(self) -> None:
        commit_typing()
        self.document.edit(table=add_row(self.document.experiment.table, {}))
        self._go_to(self.document.experiment.table.row_count - 1)

    def _delete(self) -> None:
        commit_typing()
        table, (spans, _) = self.document.experiment.table, self.table.selected_spans()
        if 0 < (count := sum(map(len, spans))) < table.row_count:
            self.document.edit(table=delete_rows(table, [row for span in spans for row in span]))
            self._go_to(min(spans[0].start, table.row_count - count - 1))
