"""The data's name and size, the target, and the features to predict it from."""

from dataclasses import replace

from engine.data.defaults import numeric_features
from engine.data.options import suggests_transposing
from engine.data.table import Column, Kind, Table
from gui.dialogs.files import Files
from gui.dialogs.reading import describe_reading
from gui.dialogs.reading_form import KINDS
from gui.look.language import say, tr
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, Cell, Choice, Line, boxed, button, column, form, label, row, tool_button
from gui.widgets.ticks import TickList


class Origin(View):
    """Which file it is, how it was read, and how many of its rows are used."""

    def __init__(self, state: State, files: Files, name_style: str = "") -> None:
        super().__init__(state)
        self.files = files
        self.name, self.detected = Line(name_style), label(style="muted", wrap=True)
        self.count = label(style="muted", wrap=True)
        change = tool_button(
            tr("Change…"),
            lambda: files.reading_asked.emit(self.document.source),
            tr("Change how the file is read."),
        )
        self.reading = boxed(line := row(self.detected, change))
        line.setStretch(0, 1)
        turn = button(tr("Transpose"), self._transpose, tr("The variables run along the rows."))
        self.sideways = boxed(
            line := row(label(tr("The table seems to lie on its side."), wrap=True), turn, margin=5), "advice"
        )
        line.setStretch(0, 1)
        self.setLayout(column(self.name, self.reading, self.sideways, self.count, spacing=2))
        self.watch(self._refresh, self.document.edited)
        self.watch(self._count_rows, self.player.prepared)

    def _refresh(self) -> None:
        source = self.document.source
        reading = source.reading if source else None
        self.name.set_text(self.document.experiment.table.name)
        self.reading.setVisible(reading is not None)
        self.sideways.setVisible(reading is not None and suggests_transposing(*reading.table.notes))
        if reading:
            self.detected.setText(describe_reading(reading.detected))

    def _count_rows(self) -> None:
        problem, table = self.player.problem, self.document.experiment.table
        parts = [tr("{count} rows", count=f"{table.row_count + table.malformed:,}")]
        if problem and problem.rows_left_out:
            parts.append(tr("{count} left out", count=f"{problem.rows_left_out:,}"))
        if problem and problem.test:
            parts.append(tr("{count} held out", count=f"{problem.rows_held_out:,}"))
        self.count.setText(" · ".join(parts))

    def _transpose(self) -> None:
        if source := self.document.source:
            self.files.read(replace(source, options=source.options.transposed()))


class DataPanel(View):
    def __init__(self, state: State, files: Files) -> None:
        super().__init__(state)
        self.candidates: list[Column] = []
        self.sheet = Choice(tr("Sheet"), tr("The workbook's sheet to read."), files.read_sheet)
        self.target = Choice(tr("Target"), tr("The column that the model predicts."), self._choose_target)
        self.choices = form(self.sheet, self.target)
        self.features = TickList(tr("Features"), self._toggle, most_rows=5)
        self.use_all = tool_button(tr("Use all"), self._use_all, tr("Tick every numeric column."))
        self.use_one = tool_button(tr("Just one"), self._use_one, tr("Tick only the highlighted column."))
        heading = row(label(tr("Features")), STRETCH, self.use_one, self.use_all)
        self.setLayout(column(Origin(state, files), self.choices, heading, self.features, spacing=2))
        # A sheet that fails to load leaves a notice, and the choice must go back.
        self.watch(self._refresh, self.document.edited, state.noticed)

    def _refresh(self) -> None:
        table, model = self.document.experiment.table, self.document.experiment.model
        source = self.document.source
        reading = source.reading if source else None
        self.choices.setRowVisible(self.sheet, reading is not None and len(reading.sheets) > 1)
        if reading:
            self.sheet.offer({name: name for name in reading.sheets}, reading.detected.sheet)
        self.target.offer({c.name: c.title for c in table.columns if c.kind is not Kind.TEXT}, model.target)
        others = (column for column in table.columns if column.name != model.target)
        self.candidates = sorted(others, key=lambda column: column.kind is Kind.TEXT)
        chosen, kinds = set(model.features), {kind: say(title) for kind, title in KINDS.items()}
        titles = {
            c: c.title if c.kind is Kind.NUMBER else f"{c.title} · {kinds[c.kind]}" for c in self.candidates
        }
        self.features.show_ticks([(Cell(title), c.name in chosen) for c, title in titles.items()])
        self.use_all.setVisible(len(self.candidates) > 1)
        self.use_one.setVisible(len(chosen) > 1)

    def _choose_target(self, name: str) -> None:
        model = self.document.experiment.model
        features = tuple(feature for feature in model.features if feature != name)
        self.setup.edit_model(target=name, features=features or (model.target,) * (name != model.target))

    def _toggle(self, place: int, ticked: bool) -> None:
        chosen, name = set(self.document.experiment.model.features), self.candidates[place].name
        chosen = chosen | {name} if ticked else chosen - {name}
        self.setup.edit_model(features=tuple(c.name for c in self.candidates if c.name in chosen))

    def _use_all(self) -> None:
        table: Table = self.document.experiment.table
        target = table.column(self.document.experiment.model.target)
        self.setup.edit_model(features=tuple(column.name for column in numeric_features(table, target)))

    def _use_one(self) -> None:
        row, chosen = self.features.currentIndex().row(), self.document.experiment.model.features
        self.setup.edit_model(features=(self.candidates[row].name,) if row >= 0 else chosen[:1])
