"""The read-outs under the plots. Each is made when it is first opened."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from engine.core import Note
from engine.lessons.lesson import TabName
from gui.look.language import say, tr
from gui.panels.explanation import AboutPanel, StepPanel
from gui.panels.lesson import NotesPanel
from gui.panels.predict import PredictPanel
from gui.panels.results import ResultsPanel
from gui.panels.statistics import StatisticsPanel
from gui.panels.table import TablePanel
from gui.state.state import State
from gui.view import View
from gui.widgets import boxed, column

TABS: dict[TabName, tuple[Note, Callable[..., View]]] = {
    "results": (Note("Results"), ResultsPanel),
    "step": (Note("This step"), StepPanel),
    "statistics": (Note("Statistics"), StatisticsPanel),
    "predict": (Note("Predict"), PredictPanel),
    "table": (Note("Table"), TablePanel),
    "about": (Note("About the solver"), AboutPanel),
    "notes": (Note("Notes"), NotesPanel),
}


class Tabs(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.panels: dict[TabName, View] = {}
        self.pages = {name: column() for name in TABS}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Read-outs"))
        for name, (title, _) in TABS.items():
            self.tabs.addTab(boxed(self.pages[name]), say(title))
        self.tabs.tabBar().setVisible(not self.theme.projector)
        self.tabs.currentChanged.connect(lambda index: self.staging.set_stage(tab=list(TABS)[index]))
        self.setLayout(column(self.tabs))
        self.setMinimumHeight(90)
        self.watch(self._refresh, self.staging.staged)

    def panel(self, name: TabName) -> View:
        if name not in self.panels:
            self.panels[name] = TABS[name][1](self.state)
            self.pages[name].addWidget(self.panels[name])
        return self.panels[name]

    def _refresh(self) -> None:
        name = self.staging.stage.tab
        self.panel(name)
        self.tabs.setCurrentIndex(list(TABS).index(name))
