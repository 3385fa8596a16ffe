"""The solvers to tick, and the settings of the selected run."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from engine.solvers.registry import SOLVERS
from gui.look.icons import icon
from gui.look.language import say, tr
from gui.panels.run_list import RunList
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, Line, boxed, column, label, row, tool_button
from gui.widgets.controls import commit_typing
from gui.widgets.settings_form import SettingsForm


class SolverPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.forms: dict[str, SettingsForm] = {}
        self._shown: tuple[object, ...] = ()
        self.list, self.heading = RunList(state), Line("heading")
        self.heading.shortens = False  # The list shows the name too.
        tip = tr("Race this run against a copy of it with another setting.")
        self.duplicate = tool_button(tr("Duplicate"), self._duplicate, tip)
        self.duplicate.setIcon(icon("add", self.theme.accent))
        self.duplicate.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.remove = tool_button(
            tr("Remove"), self.setup.remove_selected, tr("Take this run out of the race.")
        )
        self.remove.setIcon(icon("remove", self.theme.accent))
        hint = label(tr("Change a setting, and this copy joins the race."), wrap=True)
        self.hint = boxed(row(hint, margin=4), "news")
        tip = tr("This run depends on chance. See how much its result varies.")
        self.repeat = tool_button(tr("Repeat over 20 seeds"), self._repeat, tip)
        self.body = column()
        heading = row(self.heading, self.duplicate, self.remove, spacing=0)
        self.settings = boxed(column(heading, self.hint, self.body, row(self.repeat, STRETCH)))
        self.setLayout(column(self.list, self.settings))
        self.watch(self._refresh, self.document.changed)
        self.watch(self._show_automatic, self.player.reported, self.setup.selection_changed)

    def form_of_selected(self) -> SettingsForm:
        """Made when it is first wanted."""
        solver = self.setup.selected.solver
        if solver not in self.forms:
            changed = partial(self._set, solver)
            self.forms[solver] = SettingsForm(SOLVERS[solver].Settings, changed, self.theme.projector)
            self.body.addWidget(self.forms[solver])
        return self.forms[solver]

    def _refresh(self) -> None:
        runs, selected, copying = self.document.experiment.runs, self.setup.selected, self.setup.copying
        before, self._shown = self._shown, (self.document.serial, runs, selected, copying)
        if before == self._shown:
            return
        self.list.refresh()
        shown = self.form_of_selected()
        shown.show_settings(selected.settings)
        for form in sorted(self.forms.values(), key=lambda form: form is shown):
            form.setVisible(form is shown)
        self.heading.set_text(say(selected.kind.title))
        self.settings.setVisible(bool(shown.described))
        self.hint.setVisible(copying)
        self.duplicate.setEnabled(selected in runs and not copying)
        self.remove.setVisible(copying or sum(run.solver == selected.solver for run in runs) > 1)
        self.repeat.setVisible(selected in runs and selected.is_random and not copying)

    def _show_automatic(self) -> None:
        history = self.player.histories.get(self.setup.selected)
        self.form_of_selected().show_automatic(history.automatic if history else {})

    def _duplicate(self) -> None:
        commit_typing()
        self.setup.duplicate()
        self.jobs.soon(self, self._reveal_settings)

    def _reveal_settings(self) -> None:
        """On a small screen they lie below the edge of the sidebar."""
        holder = self.parentWidget()
        while holder and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(self.settings, 0, 0)

    def _repeat(self) -> None:
        commit_typing()
        self.staging.set_stage(page="compare")

    def _set(self, solver: str, name: str, values: list[Any]) -> None:
        selected = self.setup.selected
        if selected.solver != solver:
            return  # A field of the form that is being put away.
        runs = [selected.changed(**{name: value}) for value in values]
        if runs != [selected]:
            self.setup.edit_selected(runs)
