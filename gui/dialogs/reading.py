"""How a file was read, and a window that shows its cells and reads it in another way."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog

from engine.core import InputError, Note, Progress
from engine.data.options import ReadOptions
from engine.data.ranges import CellRange
from gui.dialogs.files import Files
from gui.dialogs.raw_cells import RawCells
from gui.dialogs.reading_form import DECIMALS, ReadingForm, encoding_name, separator_name
from gui.look.language import say, tr
from gui.state.document import Source
from gui.widgets import STRETCH, Field, boxed, column, label, row, switch, tool_button
from gui.widgets.controls import tooltip
from gui.widgets.layouts import ask_to_confirm

if TYPE_CHECKING:
    from engine.data.read.preview import Preview, Sample

PAUSE_MILLISECONDS = 150
"""The cells are read anew once typing or dragging has paused for this long."""
LONGEST_REMARK = 240


def describe_reading(detected: ReadOptions) -> str:
    header = detected.header_row
    parts = [
        detected.encoding and encoding_name(detected.encoding),
        detected.separator and separator_name(detected.separator),
        detected.decimal == "," and say(DECIMALS[","]),
        detected.cell_range and str(detected.cell_range),
        detected.transpose and tr("transposed"),
        (header != 1 or not (detected.separator or detected.transpose))
        and (tr("names in row {row}", row=header) if header else tr("no names")),
    ]
    return " · ".join(part for part in parts if isinstance(part, str) and part)


class ReadingDialog(QDialog):
    def __init__(self, files: Files, source: Source) -> None:
        super().__init__(files.window)
        self.setWindowTitle(tr("How to read it"))
        self.files, self.source, self.jobs = files, source, files.state.jobs
        self.samples: dict[tuple[str | None, str | None], Sample] = {}
        """The latest, under its encoding and sheet: opening a workbook is slow."""
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self._look)

        self._make_range_controls(source.options)
        self.form = ReadingForm(source.options, self.pause.start, self._start_afresh)
        self.cells = RawCells(files.state.theme, lambda cells: self._set_range(str(cells)))
        self.size_line, self.remark = label(style="heading", wrap=True), label(wrap=True)
        self.remark.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 4)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        tools = row(label(tr("Range")), self.cell_range, self.find_table, STRETCH, self.transpose)
        sheet = column(
            tools, boxed(column(self.cells, margin=3), "card"), self.size_line, self.remark, spacing=6
        )
        sheet.setStretch(1, 1)
        body = row(sheet, column(self.form, STRETCH), spacing=18)
        body.setStretch(0, 1)
        ask_to_confirm(self, tr("Read again"), body)
        self.resize(QSize(980, 600).boundedTo(files.window.size() - QSize(40, 50)))
        self._look()

    def _make_range_controls(self, options: ReadOptions) -> None:
        self.cell_range = Field(
            tr("Range"),
            tr("Drag over the cells, or type their corners. B3:F goes on to the last row."),
            lambda _: None,
        )
        self.cell_range.setMinimumWidth(24 * self.fontMetrics().horizontalAdvance("0"))
        self.cell_range.show_text(str(options.cell_range or ""))
        self.cell_range.textEdited.connect(self._type_range)
        self.find_table = tool_button(
            tr("Find the table"), lambda: self._type_range(""), tr("Forget the range.")
        )
        self.transpose = switch(
            tr("Transpose"), tr("The variables run along the rows."), lambda _: self._move_names()
        )
        self.transpose.setChecked(options.transpose)

    def accept(self) -> None:
        if options := self._options():
            super().accept()
            self.files.read(replace(self.source, options=options))

    def done(self, result: int) -> None:
        self.pause.stop()
        self.jobs.cancel(self)
        super().done(result)

    def _options(self) -> ReadOptions | None:
        """None, with the reason on show, while the range cannot be understood."""
        typed = self.cell_range.text().strip()
        try:
            cells = CellRange.parse(typed) if typed else None
        except InputError as error:
            self._say("", error.note, is_bad=True)
            return None
        return replace(self.form.options(), cell_range=cells, transpose=self.transpose.isChecked())

    def _type_range(self, text: str) -> None:
        self.cells.clearSelection()
        self._set_range(text)

    def _set_range(self, text: str) -> None:
        self.cell_range.show_text(text)
        self._move_names()

    def _start_afresh(self) -> None:
        self.transpose.setChecked(False)
        self._type_range("")

    def _move_names(self) -> None:
        self.form.forget_columns()
        self.pause.start()

    def _look(self) -> None:
        self.pause.stop()
        self.jobs.cancel(self)
        self.find_table.setVisible(bool(self.cell_range.text()))
        if not (options := self._options()):
            return
        origin, key = self.source.origin, (options.encoding, options.sheet)
        known = self.samples.get(key)

        def work(progress: Progress) -> "tuple[Sample, Preview]":
            from engine.data.read.preview import sample_of  # Slow to import.

            sample = known or sample_of(origin, options, progress)
            return sample, sample.preview(options, progress)

        def done(result: "tuple[Sample, Preview]") -> None:
            self.samples = {key: result[0]}
            self.form.show_found(options, *result)
            self._show_cells(options, *result)

        def failed(note: Note) -> None:
            self.cells.show_lines([], False, False)
            self._say("", note, is_bad=True)

        if not known:
            self._say(tr("Reading"), None)
        self.jobs.start(self, work, done, failed)

    def _show_cells(self, options: ReadOptions, sample: "Sample", preview: "Preview") -> None:
        self.cells.show_lines(preview.cells, not sample.is_whole, preview.has_more_columns)
        self.cell_range.setPlaceholderText(tr("such as B3:F20"))
        if not preview.reading:
            self.cells.show_table(options.cell_range, None)
            self._say("", preview.trouble, is_bad=True)
            return
        table, extent, header = preview.reading.table, preview.reading.extent, preview.found.header_row
        assert extent
        if not sample.is_whole and (extent.bottom or 0) + 2 >= len(preview.cells):
            extent = replace(extent, bottom=options.cell_range.bottom if options.cell_range else None)
        line = extent.left + (header or 0) - 1 if options.transpose else header or 0
        names = CellRange(left=line, right=line) if options.transpose else CellRange(top=line, bottom=line)
        self.cells.show_table(extent, names if header else None)
        self.cell_range.setPlaceholderText(tr("automatic: {found}", found=str(extent)))
        size = tr(
            "Rows: {rows} · Columns: {columns}", rows=f"{table.row_count:,}", columns=len(table.columns)
        )
        if not sample.is_whole:
            shown = tr("Only the first {count} lines are shown.", count=f"{len(preview.cells):,}")
            size = (
                f"{size} · {shown}" if (extent.bottom or len(preview.cells)) < len(preview.cells) else shown
            )
        self._say(size, *table.notes)

    def _say(self, size: str, *notes: Note | None, is_bad: bool = False) -> None:
        text = " ".join(say(note) for note in notes if note)
        text = text or tr("Drag over the cells to read another range.")
        self.size_line.setText(size)
        self.remark.setText(text if len(text) <= LONGEST_REMARK else text[:LONGEST_REMARK] + "…")
        self.remark.setToolTip(tooltip(text))
        theme = self.files.state.theme
        colour = theme.danger if is_bad and any(notes) else theme.muted
        self.remark.setStyleSheet(f"QLabel {{ color: {colour.name()}; }}")
