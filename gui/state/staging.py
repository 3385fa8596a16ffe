"""Which page, which plots and which tab are on show."""

from dataclasses import replace
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from engine.lessons.lesson import PageName, PlotName, Stage, TabName
from gui.state.document import TURNING, Document

WITH_WORKING = "inside"
"""The plot that is read together with the working of its step."""


class Staging(QObject):
    staged = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.filling: PlotName | None = None
        """The plot that fills the window."""
        self._announced: Stage | None = None
        self._displaced = Stage()
        """What made room for the Inside plot, and returns when that closes."""
        document.opening.connect(self._renew)
        document.changed.connect(self._announce)

    @property
    def stage(self) -> Stage:
        return self.document.lesson.stage if self.document.lesson else Stage()

    @property
    def tab(self) -> TabName | None:
        """The one on show. A plot that fills the window keeps none but its working."""
        if self.stage.page != "fit":
            return None
        if self.filling:
            return "step" if self.filling == WITH_WORKING else None
        return self.stage.tab

    @property
    def working_beside(self) -> bool:
        """A screen is wide, so the Inside plot on its own has its working beside it."""
        alone = self.filling == WITH_WORKING or self.stage.plots == (WITH_WORKING,)
        return alone and self.tab == "step"

    def set_stage(self, **changes: Any) -> None:
        if self.document.lesson:
            gesture = TURNING if changes.keys() <= {"tab", "page"} else None
            self.document.change(gesture, stage=replace(self.stage, **changes))

    def show_page(self, name: PageName) -> None:
        self.set_stage(page=name)

    def show_tab(self, name: TabName) -> None:
        self.fill_with(None)
        self.set_stage(tab=name, page="fit")

    def toggle_plot(self, name: PlotName) -> None:
        """The last open plot stays. From another page, a plot is only ever opened."""
        self.filling = None
        opens = name not in self.stage.plots or self.stage.page != "fit"
        stage = self._opened(name) if opens else self._closed(name)
        self.show_page("fit")
        self.set_stage(plots=stage.plots, tab=stage.tab)
        self.staged.emit()

    def _opened(self, name: PlotName) -> Stage:
        stage = self.stage
        if name != WITH_WORKING:
            return replace(
                stage, plots=tuple(plot for plot in get_args(PlotName) if plot in (*stage.plots, name))
            )
        if name not in stage.plots:
            self._displaced = stage
        return replace(stage, plots=(name,), tab="step")

    def _closed(self, name: PlotName) -> Stage:
        if others := tuple(plot for plot in self.stage.plots if plot != name):
            return replace(self.stage, plots=others)
        return self._displaced if name == WITH_WORKING else self.stage

    def fill_with(self, name: PlotName | None) -> None:
        """Asked a second time, it gives the window back."""
        self.filling = None if name == self.filling else name
        self.staged.emit()

    def fill_with_next(self) -> None:
        self.show_page("fit")
        order = (None, *self.stage.plots, None)
        self.fill_with(order[order.index(self.filling) + 1])

    def toggle_by_hand(self) -> None:
        plots = self.stage.plots if "fit" in self.stage.plots else ("fit", *self.stage.plots)
        self.set_stage(plots=plots, by_hand=not self.stage.by_hand or self.stage.page != "fit", page="fit")

    def _renew(self) -> None:
        self.filling = self._announced = None
        self._displaced = Stage()

    def _announce(self) -> None:
        before, self._announced = self._announced, self.stage
        if before and before.plots != self.stage.plots:
            self.filling = None
        if before != self.stage:
            self.staged.emit()
