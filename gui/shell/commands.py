"""Every action, with its name, its shortcut and what it does."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtGui import QAction, QKeySequence

from engine.core import Note
from engine.lessons.lesson import PageName
from engine.running.race import PACES
from gui.dialogs.files import Files
from gui.dialogs.pop_ups import PopUps
from gui.look.icons import icon
from gui.look.language import LANGUAGES, say, tr
from gui.panels.tabs import TABS
from gui.plots.deck import PLOTS
from gui.shell.export import Export
from gui.widgets.controls import commit_typing, tooltip

PAGES: dict[PageName, tuple[Note, Note, str]] = {
    "data": (Note("Data"), Note("The table: see what was read, and edit it."), "F2 Alt+5"),
    "fit": (Note("Fit"), Note("Watch the solvers fit the model."), "F3"),
    "compare": (Note("Compare"), Note("Set many runs side by side."), "F4"),
}
# People have learnt these numbers, so they stay whatever the order on screen.
PLOT_NUMBERS = {"fit": 1, "loss": 2, "landscape": 3, "actual": 4, "residuals": 5, "cost": 6, "inside": 7}
TAB_NUMBERS = {
    "results": 1,
    "step": 2,
    "statistics": 3,
    "predict": 4,
    "about": 6,
    "notes": 7,
    "coefficients": 8,
}
MOST_DRAWING_SECONDS = 10


class Commands(QObject):
    def __init__(self, export: Export, pop_ups: PopUps, parent: QObject) -> None:
        super().__init__(parent)
        self.state, self.player, self.export = export.state, export.player, export
        self.all: list[QAction] = []
        self.needing_data: list[QAction] = []
        self._add_files(export.files, pop_ups)
        self._add_exports(export)
        self._add_running()
        self._add_views()
        for signal in (self.state.document.changed, self.state.staging.staged, self.player.reported):
            signal.connect(self._refresh)
        self._refresh()

    def action(
        self,
        name: str,
        keys: str,
        do: Callable[[], object],
        tip: str = "",
        needs_data: bool = True,
        checkable: bool = False,
    ) -> QAction:
        def trigger() -> None:
            commit_typing()
            do()
            self._refresh()

        action = QAction(name, self, checkable=checkable)
        # macOS would guess from the name, and move "About the solver" to the application's menu.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tooltip(f"{tip or name} ({shortcut})"))
        action.triggered.connect(trigger)
        self.all.append(action)
        self.needing_data += [action] * needs_data
        return action

    def _add_files(self, files: Files, pop_ups: PopUps) -> None:
        always = partial(self.action, needs_data=False)
        self.open = always(tr("Open…"), "Ctrl+O", files.choose, tr("Open a data file or a lesson."))
        self.paste = always(
            tr("Paste cells"), "Ctrl+V", files.paste, tr("Fit cells copied from a spreadsheet.")
        )
        self.generate = always(tr("Generate data…"), "Ctrl+G", pop_ups.generator)
        self.mark = always(tr("Mark a folder of lessons…"), "Ctrl+M", files.choose_folder)
        self.save = self.action(tr("Save lesson"), "Ctrl+S", files.save)
        self.save_as = self.action(tr("Save lesson as…"), "Ctrl+Shift+S", partial(files.save, elsewhere=True))
        self.quit = always(tr("Quit"), "Ctrl+Q", files.window.close)
        self.manual = always(tr("Manual"), "F1", pop_ups.manual)
        self.about = always(tr("About Fitscope"), "Shift+F1", pop_ups.about)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.undo = self.action(tr("Undo"), "Ctrl+Z", self.state.document.undo)
        self.redo = self.action(tr("Redo"), "Ctrl+Shift+Z Ctrl+Y", self.state.document.redo)

    def _add_exports(self, export: Export) -> None:
        self.exports = [
            self.action(
                tr("Copy the plots"), "Ctrl+Shift+C", self._with_plots(export.copy_picture, any_plots=True)
            ),
            self.action(
                tr("Plots as PNG or SVG…"), "Ctrl+E", self._with_plots(export.picture, any_plots=True)
            ),
            self.action(
                tr("The run as an animated GIF…"), "Ctrl+Shift+G", self._with_plots(export.animation)
            ),
            self.action(tr("Copy the equation"), "Ctrl+Shift+E", export.copy_equation),
            self.action(
                tr("Copy the equation as LaTeX"), "Ctrl+Shift+L", partial(export.copy_equation, latex=True)
            ),
            self.action(tr("Results as CSV…"), "Ctrl+Shift+T", export.results),
            self.action(tr("Step history as CSV…"), "Ctrl+Shift+H", export.history),
            self.action(tr("Predictions for a file…"), "Ctrl+Shift+D", export.predictions),
            self.action(tr("Report as HTML…"), "Ctrl+Shift+W", self._with_plots(export.report)),
            self.action(tr("The run as a Python script…"), "Ctrl+Shift+Y", export.script),
        ]

    def _add_running(self) -> None:
        player, theme = self.player, self.state.theme
        self.run = self.action(
            tr("Run"), "F5 Ctrl+R", self._on_fit(player.run), tr("Start the ticked solvers.")
        )
        self.pause = self.action(tr("Pause"), "F6 Ctrl+P", player.pause)
        self.back = self.action(tr("Step back"), "F7", self._on_fit(player.step_back))
        self.step = self.action(
            tr("Step"), "F8", self._on_fit(player.step), tr("Take one step with each ticked solver.")
        )
        self.reset = self.action(
            tr("Reset"), "F9", self._on_fit(player.reset), tr("Go back to the start. The curves stay, faded.")
        )
        for shape in ("run", "pause", "back", "step", "reset"):
            getattr(self, shape).setIcon(icon(shape, theme.paper if shape == "run" else theme.ink))
            getattr(self, shape).setIconVisibleInMenu(False)
        self.slower = self.action(tr("Slower"), "Ctrl+[", partial(self._change_pace, -1))
        self.faster = self.action(tr("Faster"), "Ctrl+]", partial(self._change_pace, 1))
        self.forget = self.action(tr("Clear earlier runs"), "Ctrl+K", player.clear_earlier)

    def _add_views(self) -> None:
        staging, preferences = self.state.staging, self.state.preferences
        toggle, always = partial(self.action, checkable=True), partial(self.action, needs_data=False)
        self.pages = {
            name: toggle(say(title), keys, partial(staging.show_page, name), say(tip))
            for name, (title, tip, keys) in PAGES.items()
        }
        self.plots = {
            name: toggle(
                say(plot.title),
                f"Ctrl+{PLOT_NUMBERS[name]}",
                partial(staging.toggle_plot, name),
                say(plot.tip),
            )
            for name, plot in PLOTS.items()
        }
        self.tabs = [
            self.action(say(title), f"Alt+{TAB_NUMBERS[name]}", partial(staging.show_tab, name))
            for name, (title, _) in TABS.items()
        ]
        tip = tr("Drag a line of your own, and add, move or delete points.")
        self.by_hand = toggle(tr("By hand"), "Ctrl+B", staging.toggle_by_hand, tip)
        self.fill = self.action(tr("Fill the window with the next plot"), "Ctrl+F", staging.fill_with_next)
        self.escape = always(tr("Back to the usual view"), "Esc", self._escape)
        tip = tr("Large type, thick lines and only the main controls.")
        self.projector = toggle(tr("Projector"), "F11", preferences.toggle_projector, tip)
        self.projector.setChecked(self.state.theme.projector)
        other_theme = partial(preferences.choose, theme="light" if self.state.theme.dark else "dark")
        self.dark = toggle(tr("Dark theme"), "Ctrl+D", other_theme, needs_data=False)
        self.dark.setChecked(self.state.theme.dark)
        other = preferences.other_language
        switch = partial(preferences.choose, language=other)
        self.language = always(LANGUAGES[other], "Ctrl+L", switch, "English / 中文")
        follow = partial(preferences.choose, language="", theme="")
        self.follow = always(tr("Follow the system's language and theme"), "Ctrl+0", follow)

    def _on_fit(self, do: Callable[[], object]) -> Callable[[], None]:
        """What moves the runs turns to the page where they can be seen."""

        def turn_and_do() -> None:
            self.state.staging.show_page("fit")
            do()

        return turn_and_do

    def _with_plots(self, export: Callable[[], object], any_plots: bool = False) -> Callable[[], None]:
        """Plots are drawn only while they are on show, so on a page without them their picture must wait for that."""

        def when_drawn(deadline: float) -> None:
            if self.state.jobs.busy and time.monotonic() < deadline:
                QTimer.singleShot(30, self, partial(when_drawn, deadline))
            elif self.state.staging.stage.page == "fit":
                export()

        def turn_and_export() -> None:
            if self.state.staging.stage.page == "fit" or (
                any_plots and self.export.on_show is not self.export.deck()
            ):
                export()
            else:
                self.state.staging.show_page("fit")
                when_drawn(time.monotonic() + MOST_DRAWING_SECONDS)

        return turn_and_export

    def _escape(self) -> None:
        if self.state.staging.filling and self.state.staging.stage.page == "fit":
            self.state.staging.fill_with(None)
        elif self.state.preferences.projector:
            self.state.preferences.toggle_projector()
        else:
            self.state.dismiss()

    def _change_pace(self, change: int) -> None:
        self.player.set_pace(PACES[max(0, min(PACES.index(self.player.pace) + change, len(PACES) - 1))])

    @Slot()
    def _refresh(self) -> None:
        staging, steps, player = self.state.staging, self.state.document.steps, self.player
        if self.state.document.lesson is None:
            for action in self.needing_data:
                action.setEnabled(False)
            return
        has_steps = any(history.steps for history in player.histories.values())
        enabled = {
            self.pause: player.playing,
            self.step: not player.finished or player.cursor is not None,
            self.back: player.last_step > 0 and player.cursor != 0,
            self.undo: bool(steps.past),
            self.redo: bool(steps.future),
            self.forget: bool(player.earlier),
            self.reset: has_steps or player.playing,
        }
        for action in self.needing_data:
            action.setEnabled(enabled.get(action, True))
        for page, action in self.pages.items():
            action.setChecked(page == staging.stage.page)
        for name, action in self.plots.items():
            action.setChecked(name in staging.stage.plots)
        self.by_hand.setChecked(staging.stage.by_hand)
