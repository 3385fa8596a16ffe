"""The read-outs under the plots. Each is made when it is first opened."""

from collections.abc import Callable
from pathlib import Path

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

TABS: dict[TabName, Note] = {
    "results": Note("Results"),
    "step": Note("This step"),
    "statistics": Note("Statistics"),
    "predict": Note("Predict"),
    "table": Note("Table"),
    "about": Note("About the solver"),
    "notes": Note("Notes"),
}


class Tabs(View):
    def __init__(self, state: State, predict_file: Callable[[Path | None], object]) -> None:
        super().__init__(state)
        self.makers: dict[TabName, Callable[[State], View]] = {
            "results": ResultsPanel,
            "step": StepPanel,
            "statistics": StatisticsPanel,
            "predict": lambda state: PredictPanel(state, predict_file),
            "table": TablePanel,
            "about": AboutPanel,
            "notes": NotesPanel,
        }
        self.panels: dict[TabName, View] = {}
        self.pages = {name: column() for name in TABS}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Read-outs"))
        for name, title in TABS.items():
            self.tabs.addTab(boxed(self.pages[name]), say(title))
        self.tabs.tabBar().setVisible(not self.theme.projector)
        self.tabs.currentChanged.connect(lambda index: self.staging.set_stage(tab=list(TABS)[index]))
        self.setLayout(column(self.tabs))
        self.setMinimumHeight(90)
        self.watch(self._refresh, self.staging.staged)

    def panel(self, name: TabName) -> View:
        if name not in self.panels:
            self.panels[name] = self.makers[name](self.state)
            self.pages[name].addWidget(self.panels[name])
        return self.panels[name]

    def _refresh(self) -> None:
        name = self.staging.stage.tab
        self.panel(name)
        self.tabs.setCurrentIndex(list(TABS).index(name))
