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
        stage, self.filling = self.stage, None
        opens = name not in stage.plots or stage.page != "fit"
        wanted = {*stage.plots, name} if opens else {*stage.plots} - {name}
        tab = stage.tab
        if name == WITH_WORKING and opens:
            self._displaced, wanted, tab = self._displaced if name in stage.plots else stage, {name}, "step"
        elif name == WITH_WORKING and not wanted:
            wanted, tab = {*self._displaced.plots}, self._displaced.tab
        plots = tuple(plot for plot in get_args(PlotName) if plot in wanted)
        self.show_page("fit")
        self.set_stage(plots=plots or stage.plots, tab=tab)
        self.staged.emit()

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
