"""Which plots and which tab are on show."""

from dataclasses import replace
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from engine.lessons.lesson import PlotName, Stage, TabName
from gui.state.document import Document


class Staging(QObject):
    staged = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.filling: PlotName | None = None
        """The plot that fills the window."""
        document.opening.connect(lambda: setattr(self, "filling", None))
        document.opened.connect(self.staged)

    @property
    def stage(self) -> Stage:
        return self.document.lesson.stage if self.document.lesson else Stage()

    def set_stage(self, **changes: Any) -> None:
        if self.document.lesson and replace(self.stage, **changes) != self.stage:
            self.document.lesson = replace(self.document.lesson, stage=replace(self.stage, **changes))
            self.staged.emit()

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
        if "fit" not in self.stage.plots:
            self.toggle_plot("fit")
        self.set_stage(by_hand=not self.stage.by_hand)
