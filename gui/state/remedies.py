"""Tries each remedy in the background, so that only those that help get a button."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal, Slot

from engine.running.history import History
from engine.running.remedies import helps
from engine.solvers.outcome import Finding
from gui.state.player import Player


class Remedies(QObject):
    proven = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.jobs = player, player.jobs
        self._verdicts: WeakKeyDictionary[History, dict[str, bool]] = WeakKeyDictionary()
        self._on_trial: History | None = None
        player.entered.connect(self._drop_stale_trial)

    def is_proven(self, history: History, finding: Finding) -> bool:
        """False until it is. Asking starts the trial, once any other has ended."""
        verdicts, key = self._verdicts.setdefault(history, {}), repr((finding.code, finding.changes))
        if key not in verdicts and not self._on_trial and (problem := self.player.problem):
            self._on_trial, experiment = history, self.player.document.experiment
            trial = partial(helps, experiment, problem, history.spec, finding, history.steps[-1].loss)
            note = partial(self._note, verdicts, key)
            self.jobs.start(self, trial, note, lambda _: note(False))
        return verdicts.get(key, False)

    def _note(self, verdicts: dict[str, bool], key: str, helped: bool) -> None:
        verdicts[key], self._on_trial = helped, None
        self.proven.emit()

    @Slot()
    def _drop_stale_trial(self) -> None:
        if self._on_trial not in self.player.histories.values():
            self._on_trial = None
            self.jobs.cancel(self)
