"""Which plots and which tab are on show."""

from dataclasses import replace
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from engine.lessons.lesson import PlotName, Stage, TabName
from gui.state.document import TURNING_TO_A_TAB, Document


class Staging(QObject):
    staged = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.filling: PlotName | None = None
        """The plot that fills the window."""
        self._announced: Stage | None = None
        document.opening.connect(self._renew)
        document.changed.connect(self._announce)

    @property
    def stage(self) -> Stage:
        return self.document.lesson.stage if self.document.lesson else Stage()

    @property
    def shows_table(self) -> bool:
        return self.stage.tab == "table" and not self.filling

    def set_stage(self, **changes: Any) -> None:
        if self.document.lesson:
            gesture = TURNING_TO_A_TAB if changes.keys() == {"tab"} else None
            self.document.change(gesture, stage=replace(self.stage, **changes))

    def show_tab(self, name: TabName) -> None:
        self.fill_with(None)
        self.set_stage(tab=name)

    def toggle_plot(self, name: PlotName) -> None:
        """The last open plot stays."""
        plots = tuple(n for n in get_args(PlotName) if (n in self.stage.plots) != (n == name))
        self.filling = None
        self.set_stage(plots=plots or self.stage.plots)
        self.staged.emit()

    def fill_with(self, name: PlotName | None) -> None:
        """Asked a second time, it gives the window back."""
        self.filling = None if name == self.filling else name
        self.staged.emit()

    def fill_with_next(self) -> None:
        order = (None, *self.stage.plots, None)
        self.fill_with(order[order.index(self.filling) + 1])

    def toggle_by_hand(self) -> None:
        plots = self.stage.plots if "fit" in self.stage.plots else ("fit", *self.stage.plots)
        self.set_stage(plots=plots, by_hand=not self.stage.by_hand)

    def _renew(self) -> None:
        self.filling = self._announced = None

    def _announce(self) -> None:
        before, self._announced = self._announced, self.stage
        if before and before.plots != self.stage.plots:
            self.filling = None
        if before != self.stage:
            self.staged.emit()
