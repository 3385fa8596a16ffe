"""The solvers to tick, and the settings of the selected one."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex

from engine.running.experiment import RunSpec
from engine.solvers.registry import SOLVERS
from gui.look.language import say, tr
from gui.look.styles import SWATCH
from gui.state.state import State
from gui.view import View
from gui.widgets import Cell, Line, column
from gui.widgets.settings_form import SettingsForm
from gui.widgets.ticks import TickList

ON_A_PROJECTOR = ("rate", "scale")


class SolverPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.runs: list[RunSpec] = []
        """One to a row: a solver's runs, or its draft while it has none."""
        self.forms: dict[str, SettingsForm] = {}
        self.list = TickList(tr("Solvers"), lambda row, on: self.setup.tick(self.runs[row], on), most_rows=12)
        self.list.setIconSize(SWATCH * self.theme.zoom)
        self.list.selectionModel().currentChanged.connect(self._row_chosen)
        self.heading = Line("heading")
        self.body = column(self.list, self.heading)
        self.setLayout(self.body)
        self.watch(self._refresh, self.document.edited, self.setup.selection_changed)

    def form_of_selected(self) -> SettingsForm:
        """Made when it is first wanted."""
        solver = self.setup.selected.solver
        if solver not in self.forms:
            only = ON_A_PROJECTOR if self.theme.projector else None
            self.forms[solver] = SettingsForm(SOLVERS[solver].Settings, partial(self._set, solver), only)
            self.body.addWidget(self.forms[solver])
        return self.forms[solver]

    def _refresh(self) -> None:
        ticked, selected = self.document.experiment.runs, self.setup.selected
        self.runs = [
            run
            for solver, draft in self.setup.drafts.items()
            for run in [r for r in ticked if r.solver == solver] or [draft]
        ]
        self.list.show_ticks([self._tick(run, run in ticked) for run in self.runs])
        if selected in self.runs:
            self.list.setCurrentIndex(self.list.cells.index(self.runs.index(selected), 0))
        shown = self.form_of_selected()
        shown.show_settings(selected.settings)
        for form in sorted(self.forms.values(), key=lambda form: form is shown):
            form.setVisible(form is shown)
        self.heading.set_text(self.state.title(selected))
        self.heading.setVisible(bool(shown.described))

    def _tick(self, run: RunSpec, ticked: bool) -> tuple[Cell, bool]:
        title = self.state.title(run) if ticked else say(run.kind.title)
        return Cell(title, tip=f"{title}\n{say(run.kind.about[0])}", icon=self.state.swatch(run)), ticked

    def _row_chosen(self, index: QModelIndex) -> None:
        if index.isValid():
            self.setup.select(self.runs[index.row()])

    def _set(self, solver: str, name: str, values: list[Any]) -> None:
        selected = self.setup.selected
        if selected.solver != solver:
            return  # A field of the form that is being put away.
        runs = [selected.changed(**{name: value}) for value in values]
        if runs != [selected]:
            self.setup.replace_run(selected, runs)
