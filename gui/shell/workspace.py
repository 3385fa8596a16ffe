"""Where the pages, panels and plots stand once there are data."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from engine.lessons.lesson import PageName
from engine.models.spec import ModelSpec
from gui.dialogs.files import Files
from gui.look.language import tr
from gui.panels.advice import Advice
from gui.panels.data import DataPanel
from gui.panels.data_page import DataPage
from gui.panels.lesson import LessonColumn
from gui.panels.model import ModelPanel
from gui.panels.solvers import SolverPanel
from gui.panels.tabs import TABS, Tabs
from gui.panels.timeline import Timeline
from gui.plots.deck import Deck
from gui.plots.spread import SpreadDeck
from gui.shell.commands import Commands
from gui.shell.compare import ComparePage
from gui.view import View
from gui.widgets import STRETCH, Fold, boxed, column, row
from gui.widgets.controls import action_button
from gui.widgets.layouts import side_bar

ROOM_FOR_A_TALL_LESSON = 1400
"""In a narrower window the lesson stands beside the plots alone, and the read-outs keep their width."""
ROOM_FOR_SETTINGS_TOO = 1000
"""In a narrower window, the Inside plot and its working take the sidebar's place."""
WORKING_WIDTH = 0.4


class Workspace(View):
    menu_asked = Signal(str, QPoint)
    """For a plot on any page."""

    def __init__(self, files: Files, commands: Commands) -> None:
        state = files.state
        super().__init__(state)
        self.data, self.model, self.solvers = DataPanel(state, files), ModelPanel(state), SolverPanel(state)
        sections = {tr("Data"): self.data, tr("Model and loss"): self.model, tr("Solvers"): self.solvers}
        self.folds = {
            panel: Fold(title, panel, "section", unfolded=True) for title, panel in sections.items()
        }
        self.sidebar = side_bar(column(*self.folds.values(), STRETCH, spacing=6), self.theme)

        self.chips = boxed(
            row(
                *map(action_button, commands.plots.values()),
                STRETCH,
                action_button(commands.by_hand),
                spacing=2,
            )
        )
        self.chips.hide()  # Until it is known to be wanted: in large type it would widen the window.
        self.lesson, self.deck, self.timeline = LessonColumn(state), Deck(state), Timeline(state)
        self.advice, self.tabs = Advice(state), Tabs(state)
        self.deck.menu_asked.connect(self.menu_asked)
        self.beside_plots = row(self.deck)
        self.beside_plots.setStretch(0, 1)
        upper = column(self.beside_plots, self.timeline, self.advice, spacing=3)
        upper.setStretch(0, 1)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(boxed(upper))
        self.splitter.addWidget(self.tabs)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._keep_split)
        self.split_by_hand = False
        stage = column(self.chips, self.splitter, spacing=3)
        stage.setStretch(1, 1)

        self.makers: dict[PageName, Callable[[], QWidget]] = {
            "data": partial(DataPage, files),
            "fit": lambda: boxed(row(self.sidebar, stage)),
            "compare": self._compare_page,
        }
        self.pages: dict[PageName, QWidget] = {}
        self.stack = row()
        self.beside_pages = row(self.stack, self.lesson, margin=8)
        self.beside_pages.setStretch(0, 1)
        self.setLayout(self.beside_pages)
        self.page("fit").show()
        # The plots, tabs and pages are made one by one in idle moments: neither the launch nor a click waits for them.
        plots = [partial(self.deck.plot, name) for name in commands.plots]
        tabs = [partial(self.tabs.panel, name) for name in TABS]
        self._unmade: list[Callable[[], QWidget]] = [
            *plots[:2],
            tabs[0],
            self.solvers.form_of_selected,
            self._rehearse,
            *plots[2:],
            *tabs[1:],
            *(partial(self.page, name) for name in self.makers),
            *(partial(self._compare_plot, name) for name in SpreadDeck.wanted),
        ]
        self._maker = QTimer(self, interval=60)  # The first paint comes first.
        self._maker.timeout.connect(self._make_next)
        self._maker.start()
        self.watch(self._fold, self.document.opened)
        self.watch(self._arrange, self.staging.staged)
        self.watch(self._place_lesson, self.staging.staged, self.document.changed, self.lesson.toggled)
        self.watch(self._split, self.staging.staged, self.document.edited, self.tabs.widened)

    def page(self, name: PageName) -> QWidget:
        if name not in self.pages:
            self.pages[name] = self.makers[name]()
            self.pages[name].hide()
            self.stack.addWidget(self.pages[name])
        return self.pages[name]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.awake:
            self._place_lesson()
            self._split()

    def _compare_page(self) -> ComparePage:
        page = ComparePage(self.state)
        page.deck.menu_asked.connect(self.menu_asked)
        return page

    def _compare_plot(self, name: str) -> QWidget:
        return cast(ComparePage, self.page("compare")).deck.plot(name)

    def _rehearse(self) -> QWidget:
        """The first layout and paint load styles and glyphs, and take several times as long as later ones."""
        if not self.isVisible():
            self.grab()
        return self

    def _make_next(self) -> None:
        self._maker.setInterval(15)
        # Beside a job, such as the loading of libraries, each would take twice as long.
        if self._unmade and not (self.player.playing or self.jobs.running):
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
        tab = self.staging.tab
        self.tabs.setVisible(tab is not None and (desk or in_lesson or tab != "results"))
        shown = self.page(self.staging.stage.page)
        for page in sorted(self.pages.values(), key=lambda page: page is shown):
            page.setVisible(page is shown)

    def _place_lesson(self) -> None:
        on_fit, usual = self.staging.stage.page == "fit", self.staging.filling is None
        displaces = (
            self._in_lesson and self.lesson.unfolded and self.lesson.crowds(len(self.staging.stage.plots))
        )
        beside = self.staging.working_beside
        displaces |= beside and (self._in_lesson or self.width() < ROOM_FOR_SETTINGS_TOO * self.theme.zoom)
        narrow = self.width() < ROOM_FOR_A_TALL_LESSON * self.theme.zoom
        place = self.beside_plots if on_fit and narrow and not displaces else self.beside_pages
        self.sidebar.setVisible(usual and not displaces)
        if place.indexOf(self.lesson) < 0:
            place.addWidget(self.lesson)
        self.lesson.setVisible(self._in_lesson and (usual or not on_fit))
        self.lesson.updateGeometry()

    def _keep_split(self) -> None:
        self.split_by_hand = True

    def _split(self) -> None:
        beside = self.staging.working_beside
        way = Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
        if way != self.splitter.orientation():
            self.splitter.setOrientation(way)
            self.splitter.setStretchFactor(0, not beside)
            self.split_by_hand = False
        if self.split_by_hand:
            return
        if beside:
            whole = self.width()  # Only the proportion counts.
            self.splitter.setSizes([round((1 - WORKING_WIDTH) * whole), round(WORKING_WIDTH * whole)])
        else:
            lower = self.tabs.wanted_height(self.window().height())
            chips = self.chips.sizeHint().height() * self.chips.isVisibleTo(self)
            self.splitter.setSizes([self.height() - chips - lower, lower])
