"""A class's lesson files, rerun into one table."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QDialog

from engine.core import Note
from engine.marking import ROW_HEADINGS, Row, replay, save_replay
from gui.dialogs.files import Files
from gui.look.language import say, tr, translate
from gui.state.jobs import SAVING
from gui.widgets import STRETCH, Cell, CellTable, Heading, button, column, label, number_cell, row, text_box

WIDEST_COLUMN = 220
FIRST_COLUMNS = ("file", "student", "fingerprint", "solver", "outcome", "mse", "answer")
LONG_COLUMNS = ("answer", "model", "settings", "coefficients", "remark")


class MarkingDialog(QDialog):
    def __init__(self, files: Files, paths: Sequence[Path]) -> None:
        super().__init__(files.window)
        self.setWindowTitle(tr("Marking"))
        self.resize(files.window.width() * 9 // 10, files.window.height() * 2 // 3)
        self.files, self.jobs = files, files.state.jobs
        self.rows: list[Row] = []
        self.status = label(tr("Rerunning the lessons…"), "muted", wrap=True)
        self.table = CellTable(tr("Marking"))
        self.save = button(tr("Save as CSV…"), self._save)
        self.save.setEnabled(False)
        buttons = row(STRETCH, self.save, button(tr("Close"), self.reject))
        self.detail = text_box(tr("The highlighted row"))
        self.detail.setMaximumHeight(7 * self.fontMetrics().lineSpacing())
        self.table.selectionModel().currentRowChanged.connect(self._spell_out)
        self.setLayout(column(self.status, self.table, self.detail, buttons, margin=10, spacing=8))
        self.jobs.start(self, partial(replay, paths), self._show, self._tell, Note("Rerunning the lessons…"))

    def reject(self) -> None:
        self.jobs.cancel(self)
        super().reject()

    def _show(self, rows: list[Row]) -> None:
        self.rows = rows
        headings = [Heading(say(heading), numeric=False) for heading in ROW_HEADINGS]
        self.table.show_cells(headings, len(rows), lambda line, place: _cell(rows[line][place]))
        for place, heading in enumerate(headings):
            texts = [heading.text, *(_cell(one[place]).text[:60] for one in rows[:40])]
            self.table.setColumnWidth(
                place, min(WIDEST_COLUMN, 16 + max(map(self.fontMetrics().horizontalAdvance, texts)))
            )
        for place, field in enumerate(FIRST_COLUMNS):
            header = self.table.horizontalHeader()
            header.moveSection(header.visualIndex(Row._fields.index(field)), place)
        self.table.setCurrentIndex(self.table.cells.index(0, 0))
        self.save.setEnabled(True)
        self._tell(Note("A row for each run. Files with the same data have the same fingerprint."))

    def _spell_out(self, index: QModelIndex) -> None:
        cells = zip(Row._fields, ROW_HEADINGS, self.rows[index.row()], strict=True) if index.isValid() else ()
        long = [(name, _cell(value).text) for field, name, value in cells if field in LONG_COLUMNS and value]
        self.detail.setPlainText(
            "\n".join(tr("{label}: {state}", label=name, state=text) for name, text in long)
        )

    def _save(self) -> None:
        if path := self.files.ask_to_save({".csv": "CSV"}, "-marking"):
            rows, saved = self.rows, Note("Saved “{name}”.", name=path.name)
            self.jobs.start(
                (self, path),
                lambda _: save_replay(rows, path, translate),
                lambda _: self._tell(saved),
                self._tell,
                SAVING,
            )

    def _tell(self, note: Note) -> None:
        self.status.setText(say(note))


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        return number_cell(value)
    return Cell(say(value) if isinstance(value, Note) else "" if value is None else str(value))
