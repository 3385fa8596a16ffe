"""The read-outs under the plots. Each is made when it is first opened."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from engine.core import Note
from engine.lessons.lesson import TabName
from gui.look.language import say, tr
from gui.panels.coefficients import CoefficientsPanel
from gui.panels.explanation import AboutPanel, StepPanel
from gui.panels.lesson import NotesPanel
from gui.panels.predict import PredictPanel
from gui.panels.results import ResultsPanel, results_height
from gui.panels.statistics import StatisticsPanel
from gui.state.staging import WITH_WORKING
from gui.state.state import State
from gui.view import View
from gui.widgets import boxed, column

TABS: dict[TabName, tuple[Note, Callable[..., View]]] = {
    "results": (Note("Results"), ResultsPanel),
    "coefficients": (Note("Coefficients"), CoefficientsPanel),
    "step": (Note("This step"), StepPanel),
    "statistics": (Note("Statistics"), StatisticsPanel),
    "predict": (Note("Predict"), PredictPanel),
    "about": (Note("About the solver"), AboutPanel),
    "notes": (Note("Notes"), NotesPanel),
}
WORKING_HEIGHT = 200


class Tabs(View):
    widened = Signal()
    """Or narrowed: it may now want another height."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.panels: dict[TabName, View] = {}
        self.pages = {name: column() for name in TABS}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Read-outs"))
        for name, (title, _) in TABS.items():
            self.tabs.addTab(boxed(self.pages[name]), say(title))
        self.tabs.currentChanged.connect(self._turned)
        self.setLayout(column(self.tabs))
        self.setMinimumHeight(90)
        self.tabs.setMinimumWidth(200)  # Or the widest tab would set the width of the working beside a plot.
        self.watch(self._refresh, self.staging.staged)

    def panel(self, name: TabName) -> View:
        if name not in self.panels:
            self.panels[name] = TABS[name][1](self.state)
            self.pages[name].addWidget(self.panels[name])
        return self.panels[name]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.jobs.soon(self, self.widened.emit)

    def wanted_height(self, window_height: int) -> int:
        """It follows the tab and the set-up, never what the runs bring, so that the plots stay still."""
        name, zoom = self.staging.tab, self.theme.zoom
        bar = self.tabs.tabBar().sizeHint().height() * self._has_bar
        if name == "step":
            share = 0.3 if self.theme.projector and WITH_WORKING not in self.staging.stage.plots else 0.4
            return round(min(WORKING_HEIGHT * zoom + bar, share * window_height))
        if name == "results":
            return min(results_height(self) + bar, window_height // 3)
        lines = 7 if name in ("coefficients", "statistics") else 5
        return min(round(zoom * (22 * lines + 6)) + bar, window_height // (4 if self.theme.projector else 3))

    @property
    def _has_bar(self) -> bool:
        return not (self.theme.projector or self.staging.working_beside)

    def _turned(self, index: int) -> None:
        if (name := list(TABS)[index]) != self.staging.tab:
            self.staging.show_tab(name)

    def _refresh(self) -> None:
        if name := self.staging.tab:
            self.panel(name)
            self.tabs.setCurrentIndex(list(TABS).index(name))
            self.tabs.tabBar().setVisible(self._has_bar)
