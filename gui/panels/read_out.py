"""The base of a tab that is worked out for the highlighted run, at the step on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.analysis.statistics import Fit
from engine.core import InputError, Note
from engine.objective.problem import Problem
from gui.look.language import tr
from gui.state.state import State
from gui.view import View
from gui.widgets import Choice


class ReadOut(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.run = Choice(
            tr("Run on show"), tr("The highlighted run, which this is about."), self.setup.select, 16
        )
        signals = self.player.fit_changed, self.player.entered, self.setup.selection_changed
        self.watch(self.request, *signals)

    def work(self, problem: Problem, fit: Fit) -> Callable[[], object]:
        """What to compute in the background."""
        raise NotImplementedError

    def present(self, problem: Problem, fit: Fit, result: Any) -> None:
        raise NotImplementedError

    def explain(self, note: Note) -> None:
        """In place of a result."""
        raise NotImplementedError

    def request(self) -> None:
        player, job = self.player, self.jobs.running.get(self)
        self.run.offer(
            {run: self.state.title(run) for run in player.histories}, player.shown and player.shown.spec
        )
        problem, fit = player.problem, player.fit
        if problem and fit and player.playing and job and not job.cancelled:
            return  # Or on large data, each step's work would be cancelled by the next.
        self.jobs.cancel(self)
        try:
            if not (problem and fit):
                raise InputError("{reason}", reason=player.why_no_fit)
            work = self.work(problem, fit)
            self.jobs.start(self, lambda _: work(), partial(self._done, problem, fit), self.explain)
        except InputError as error:
            self.explain(error.note)

    def _done(self, problem: Problem, fit: Fit, result: object) -> None:
        if problem is self.player.problem and (
            fit == self.player.fit or (self.awake and self.player.playing)
        ):
            self.present(problem, fit, result)
        if self.awake and fit != self.player.fit:
            self.request()
