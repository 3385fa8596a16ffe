"""The open plots side by side. Each is made when it is first wanted."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QGridLayout

from engine.lessons.lesson import PlotName
from gui.plots.cost import CostPlot
from gui.plots.errors import ActualPlot, ResidualPlot
from gui.plots.fit import FitPlot
from gui.plots.inside.plot import InsidePlot
from gui.plots.landscape import LandscapePlot
from gui.plots.legend import Legend
from gui.plots.loss import LossPlot
from gui.plots.plot import Plot
from gui.state.state import State
from gui.view import View
from gui.widgets import column

PLOTS: dict[PlotName, type[Plot]] = {
    "fit": FitPlot,
    "loss": LossPlot,
    "landscape": LandscapePlot,
    "inside": InsidePlot,
    "actual": ActualPlot,
    "residuals": ResidualPlot,
    "cost": CostPlot,
}


class Deck(View):
    menu_asked = Signal(str, QPoint)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.plots: dict[PlotName, Plot] = {}
        self.shown: tuple[PlotName, ...] = ()
        self.grid = QGridLayout()
        self.grid.setSpacing(6)
        self.legend = Legend(state)
        layout = column(self.grid, self.legend, spacing=3)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.watch(self._arrange, self.staging.staged)

    def plot(self, name: PlotName) -> Plot:
        if name not in self.plots:
            plot = self.plots[name] = PLOTS[name](self.state)
            plot.setParent(self)
            plot.hide()
            plot.fill_asked.connect(lambda: self.staging.fill_with(name))
            plot.menu_asked.connect(lambda place: self.menu_asked.emit(name, place))
        return self.plots[name]

    @property
    def wanted(self) -> tuple[PlotName, ...]:
        return (self.staging.filling,) if self.staging.filling else self.staging.stage.plots

    def _arrange(self) -> None:
        wanted = self.wanted
        # Otherwise the list of solvers is the legend.
        self.legend.setVisible(self.staging.filling not in (None, "inside"))
        if wanted == self.shown:
            return
        if unmade := [name for name in wanted if name not in self.plots]:
            self.plot(unmade[0])
            self.jobs.soon(self, self._arrange)
            return
        for name in self.shown:
            self.grid.removeWidget(self.plots[name])
            self.plots[name].setVisible(name in wanted)
        self.shown = wanted
        # The Inside plot holds a picture and a diagram, so it has a double column of its own.
        wide = "inside" in wanted and len(wanted) > 1
        others = [name for name in wanted if not (wide and name == "inside")]
        across = min(len(others), 2 if wide or len(others) == 4 else 3)
        down = -(-len(others) // across)
        for place, name in enumerate(others):
            self.grid.addWidget(self.plots[name], place // across, place % across)
        if wide:
            self.grid.addWidget(self.plots["inside"], 0, across, down, 1)
        for name in wanted:
            self.plots[name].show()
        for index in range(3):
            self.grid.setColumnStretch(index, 2 if wide and index == across else index < across)
            self.grid.setRowStretch(index, index < down)
