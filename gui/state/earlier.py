"""What each faded run was run with, so that it can be labelled by what has changed since."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Slot

from engine.core import Note
from engine.running.experiment import Experiment, RunSpec
from engine.running.history import History
from gui.state.player import Player


class Earlier(QObject):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player
        self._origins: WeakKeyDictionary[History, Experiment] = WeakKeyDictionary()
        self._now: Experiment | None = None
        player.entered.connect(self._note_origins)

    def labels(self) -> dict[History, Note]:
        """The latest first. A curve that lies under a later one of the same run gets none."""
        player, now, labels = self.player, self._now, {}
        if now is None:
            return {}
        runs = [*now.runs, *(history.spec for history in player.earlier)]
        covering: list[tuple[RunSpec, tuple[str, ...]]] = [
            (run, ()) for run, h in player.histories.items() if h.finished and player.cursor is None
        ]
        for history in reversed(player.earlier):
            run = history.spec
            changes = now.changes_since(self._origins[history], run)
            if (curve := (run, tuple(map(str, changes)))) not in covering:
                covering.append(curve)
                solver = [run.kind.title] * all(run.solver != present.solver for present in now.runs)
                parts = [*solver, *run.distinctions(runs), *changes]
                labels[history] = Note("{value}", value=parts or Note("same settings"))
        return labels

    @Slot()
    def _note_origins(self) -> None:
        # The document may be ahead of the problem that is being run.
        if problem := self.player.problem:
            self._now = replace(self.player.document.experiment, table=problem.table, model=problem.spec)
            for history in self.player.histories.values():
                self._origins.setdefault(history, self._now)
