"""The base of every panel and plot: it redraws from the state, and only while it can be seen."""

from collections.abc import Callable

from PySide6.QtCore import QObject, SignalInstance, Slot
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from gui.state.state import State


class Watcher(QObject):
    """A child of its view, so that Qt drops the connections when the view goes."""

    def __init__(self, view: "View", redraw: Callable[[], object]) -> None:
        super().__init__(view)
        self.view, self.redraw, self.stale = view, redraw, True

    @Slot()
    def notice(self) -> None:
        self.stale = True
        if self.view.awake:
            self.catch_up()

    def catch_up(self) -> None:
        if self.stale and (self.view.document.lesson or not self.view.needs_data):
            self.stale = False
            self.redraw()


class View(QFrame):
    needs_data = True

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state, self.document, self.player, self.theme = state, state.document, state.player, state.theme
        self.setup, self.staging, self.jobs = state.setup, state.staging, state.jobs
        self.awake = False
        self._watchers: list[Watcher] = []

    def watch(self, redraw: Callable[[], object], *signals: SignalInstance) -> None:
        self._watchers.append(Watcher(self, redraw))
        for signal in signals:
            signal.connect(self._watchers[-1].notice)

    def wake(self) -> None:
        self.awake = self.isVisible()
        for watcher in self._watchers if self.awake else ():
            watcher.catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self.wake()

    def hideEvent(self, event: QHideEvent) -> None:
        self.awake = False
