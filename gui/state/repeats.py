"""Repeats the random runs over many seeds, while somebody is looking."""

import time
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.running.study import SEEDS, Ending, Study, over_seeds
from gui.state.player import REPORT_SECONDS, Player

SLICE_SECONDS = 0.012


@dataclass(eq=False)
class Repeat:
    study: Study
    endings: list[Ending] = field(default_factory=list)
    refusal: Note | None = None

    @property
    def left(self) -> int:
        return 0 if self.refusal else SEEDS - len(self.endings)


class Repeats(QObject):
    """Each slice of work is a job, and the window draws before it orders the next."""

    listed = Signal()
    """There are other runs, or a new problem."""
    grew = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.setup, self.jobs = player, player.setup, player.jobs
        self.of: dict[RunSpec, Repeat] = {}
        self._watched = False
        self._in_hand: Repeat | None = None
        self._untold, self._told_at = False, 0.0
        self._rest = QTimer(self, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._rest.timeout.connect(self._order)
        player.prepared.connect(self._start_over)
        for signal in (player.entered, self.setup.selection_changed):
            signal.connect(self._list)

    @property
    def left(self) -> int:
        return sum(repeat.left for repeat in self.of.values())

    @property
    def endings(self) -> list[Ending]:
        return [ending for repeat in self.of.values() for ending in repeat.endings]

    def set_watched(self, watched: bool) -> None:
        """Unwatched, it rests; what it has found stays."""
        self._watched = watched
        self._rest.start()

    @Slot()
    def _start_over(self) -> None:
        self.of = {}
        self._list()

    @Slot()
    def _list(self) -> None:
        problem, before, self.of = self.player.problem, self.of, {}
        if problem:
            experiment = self.player.document.experiment
            for run in (*experiment.runs, self.setup.selected):
                if run.is_random:
                    self.of[run] = before.get(run) or Repeat(Study(over_seeds(problem, run, experiment.seed)))
        if self._in_hand and self._in_hand not in self.of.values():
            self._in_hand = None
            self.jobs.cancel(self)
        self.listed.emit()
        self._rest.start()

    @Slot()
    def _order(self) -> None:
        self._rest.stop()
        # While a new problem is prepared, the one in hand is out of date.
        if self._in_hand or not self._watched or "problem" in self.jobs.running:
            return
        in_turn = [self.of.get(self.setup.selected), *self.of.values()]
        if repeat := next((repeat for repeat in in_turn if repeat and repeat.left), None):
            self._in_hand = repeat
            work = partial(repeat.study.advance, SLICE_SECONDS)
            self.jobs.start(self, work, partial(self._note, repeat), partial(self._note, repeat, []))

    def _note(self, repeat: Repeat, endings: list[Ending], refusal: Note | None = None) -> None:
        repeat.endings += endings
        repeat.refusal, self._in_hand = refusal, None
        self._untold |= bool(endings or refusal)
        if self._untold and (not repeat.left or time.monotonic() > self._told_at + REPORT_SECONDS):
            self.grew.emit()
            self._untold, self._told_at = False, time.monotonic()
        self._rest.start()
