"""Where the panels and plots stand once there are data."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from engine.models.spec import ModelSpec
from gui.dialogs.files import Files
from gui.look.language import tr
from gui.panels.data import DataPanel
from gui.panels.lesson import Banner
from gui.panels.messages import Advice
from gui.panels.model import ModelPanel
from gui.panels.solvers import SolverPanel
from gui.panels.tabs import TABS, Tabs
from gui.panels.timeline import Timeline
from gui.plots.deck import Deck
from gui.shell.commands import Commands
from gui.view import View
from gui.widgets import STRETCH, Fold, boxed, column, row, scrolling
from gui.widgets.controls import action_button

SIDEBAR_WIDTH = 258


class Workspace(View):
    def __init__(self, files: Files, commands: Commands) -> None:
        state = files.state
        super().__init__(state)
        self.data, self.model, self.solvers = DataPanel(state, files), ModelPanel(state), SolverPanel(state)
        sections = {tr("Data"): self.data, tr("Model and loss"): self.model, tr("Solvers"): self.solvers}
        self.folds = {
            panel: Fold(title, panel, "section", unfolded=True) for title, panel in sections.items()
        }
        folds = column(*self.folds.values(), STRETCH, spacing=6)
        folds.setContentsMargins(0, 0, 4, 0)
        self.sidebar = scrolling(boxed(folds))
        self.sidebar.setFixedWidth(round(SIDEBAR_WIDTH * (1.15 if self.theme.projector else 1)))

        self.chips = boxed(
            row(
                *map(action_button, commands.plots.values()),
                STRETCH,
                action_button(commands.by_hand),
                spacing=2,
            )
        )
        self.banner, self.deck, self.timeline = Banner(state), Deck(state), Timeline(state)
        self.advice, self.tabs = Advice(state), Tabs(state)
        upper = column(self.banner, self.chips, self.deck, self.timeline, self.advice, spacing=3)
        upper.setStretch(2, 1)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(boxed(upper))
        self.splitter.addWidget(self.tabs)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._keep_split)
        self.split_by_hand = False
        self.setLayout(row(self.sidebar, self.splitter, margin=8))
        # The plots and tabs are made one by one in idle moments: neither the launch nor a click waits for them.
        plots = [partial(self.deck.plot, name) for name in commands.plots]
        tabs = [partial(self.tabs.panel, name) for name in TABS]
        self._unmade: list[Callable[[], QWidget]] = [
            *plots[:2],
            tabs[0],
            self.solvers.form_of_selected,
            self._rehearse,
            *plots[2:],
            *tabs[1:],
        ]
        self._maker = QTimer(self, interval=15)
        self._maker.timeout.connect(self._make_next)
        self._maker.start()
        self.watch(self._fold, self.document.opened)
        self.watch(self._arrange, self.staging.staged)
        self.watch(self._split, self.staging.staged, self.document.edited)

    def _rehearse(self) -> QWidget:
        """The first layout and paint load styles and glyphs, and take several times as long as later ones."""
        if not self.isVisible():
            self.grab()
        return self

    def _make_next(self) -> None:
        if self._unmade and not self.player.playing:
            self._unmade.pop(0)().ensurePolished()
        elif not self._unmade:
            self._maker.stop()

    @property
    def _in_lesson(self) -> bool:
        return bool(self.document.lesson and self.document.lesson.notes)

    def _fold(self) -> None:
        """The solvers' settings need the room. A lesson has chosen its data, and most other fits are a line."""
        model = self.document.experiment.model
        plain = model == ModelSpec(model.target, model.features)
        self.folds[self.data].unfold(not self._in_lesson)
        self.folds[self.model].unfold(not plain or self._in_lesson)

    def _arrange(self) -> None:
        desk, usual = not self.theme.projector, self.staging.filling is None
        # A lesson may need its read-out and the model, even on a projector.
        in_lesson = self._in_lesson
        self.folds[self.data].setVisible(desk)
        self.folds[self.model].setVisible(desk or in_lesson)
        self.chips.setVisible(desk and usual)
        self.timeline.setVisible(desk or in_lesson)
        self.tabs.setVisible(usual and (desk or in_lesson or self.staging.stage.tab != "results"))
        for part in (self.sidebar, self.banner):
            part.setVisible(usual)

    def _keep_split(self) -> None:
        self.split_by_hand = True

    def _split(self) -> None:
        """The read-out gets the lines that it needs, up to a third of the window."""
        if not self.split_by_hand:
            stage = self.staging.stage
            results = len(self.document.experiment.runs) + 1 + stage.by_hand
            lines = {"results": results, "table": 9, "statistics": 7}.get(stage.tab, 5)
            needed = round(self.theme.zoom * (22 * max(lines, 3) + 6)) + 30 * (not self.theme.projector)
            lower = min(
                needed,
                self.window().height() // (4 if self.theme.projector and stage.tab != "results" else 3),
            )
            self.splitter.setSizes([self.splitter.height() - lower, lower])
