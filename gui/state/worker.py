"""The solvers' thread. It works a slice when asked and then rests, so that the window can draw."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal, Slot

from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.running.race import Pace, Race

SLICE_SECONDS = 0.007


@dataclass(frozen=True, eq=False)
class Order:
    race: Race
    histories: dict[RunSpec, History]
    """The unfinished runs. The worker never touches a history: it only addresses updates to it."""
    continuing: list[RunSpec]
    """Those that go on from where they were; the others start anew."""
    pace: Pace | None
    """None for a single step."""
    elapsed: float


class Worker(QObject):
    stepped = Signal(object, object)
    """A History and its update: one iteration at teaching speeds, a batch of them at higher ones."""
    rested = Signal(object)
    """With the exception, if one cut the slice short."""

    @Slot(object)
    def work(self, order: Order) -> None:
        race, specs = order.race, list(order.histories)
        try:
            race.keep_only(order.continuing)
            if order.pace is None:
                updates = race.step(specs)
            else:
                updates = race.advance(specs, order.pace, order.elapsed, SLICE_SECONDS)
            for update in updates:
                self.stepped.emit(order.histories[update.spec], update)
        except Exception as error:
            self.rested.emit(error)
        else:
            self.rested.emit(None)
