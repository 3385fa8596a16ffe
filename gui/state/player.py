"""Runs the document's experiment, and holds what has happened so far."""

import time
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from engine.analysis.results import Results
from engine.analysis.statistics import Fit, fit_of
from engine.core import Note
from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.history import History
from engine.running.race import SPEEDING_UP, Pace, Race
from engine.solvers.base import Step
from gui.state.jobs import Jobs
from gui.state.setup import Setup
from gui.state.threads import EventThread
from gui.state.worker import Order, Worker

FRAME_SECONDS = 0.016
REPORT_SECONDS = 0.2
MOST_EARLIER_RUNS = 8
NOTHING_YET = Note("Run a solver first.")
_yardstick = attrgetter("target", "objective.loss")


class Player(QObject):
    prepared = Signal()
    """There is a new problem, or none."""
    fit_changed = Signal()
    """The highlighted run, or its step on show."""
    entered = Signal()
    """The runs on show have changed."""
    moved = Signal()
    """For plots: every frame."""
    reported = Signal()
    """For text: as often as it can be read."""
    paced = Signal()
    ordered = Signal(object)

    def __init__(self, setup: Setup, jobs: Jobs) -> None:
        super().__init__()
        self.setup, self.document, self.jobs = setup, setup.document, jobs
        self.problem: Problem | None = None
        self.trouble: Note | None = None
        """Why there is no problem."""
        self.fit: Fit | None = None
        """The highlighted run at the step of the latest report."""
        self.histories: dict[RunSpec, History] = {}
        self.earlier: list[History] = []
        self.cursor: int | None = None
        """The step on show after a rewind; None follows the runs."""
        self.pace = SPEEDING_UP
        self.armed = False
        """Run was pressed, and not Pause or Reset since: a run that is edited starts again by itself."""
        self.in_flight = False
        """The worker has an order."""

        self._wanted: Experiment | None = None
        self._race: Race | None = None
        self._sent: dict[RunSpec, History] = {}
        self._changed = False
        self._single_steps = 0
        self._ordered_at = self._reported_at = 0.0
        self._frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frame.timeout.connect(self._order)
        self._report = QTimer(self, singleShot=True)
        self._report.timeout.connect(self._send_report)

        self.worker, self.worker_thread = Worker(), EventThread()
        self.worker.moveToThread(self.worker_thread)
        self.ordered.connect(self.worker.work)
        self.worker.stepped.connect(self._record)
        self.worker.rested.connect(self._rest)
        self.worker_thread.start()
        self.document.opened.connect(self._forget)
        self.document.edited.connect(self._follow_document)
        setup.selection_changed.connect(self._review_fit)

    @property
    def finished(self) -> bool:
        return bool(self.histories) and all(history.finished for history in self.histories.values())

    @property
    def playing(self) -> bool:
        return (
            self.armed and not self.finished and self.trouble is None and bool(self.document.experiment.runs)
        )

    @property
    def last_step(self) -> int:
        return max((h.steps[-1].number for h in self.histories.values() if h.steps), default=0)

    @property
    def shown(self) -> History | None:
        """The selected run's history, or else the first one."""
        return self.histories.get(self.setup.selected) or next(iter(self.histories.values()), None)

    @property
    def shown_step(self) -> Step | None:
        return self.shown.at(self.cursor) if self.shown else None

    @property
    def shown_fit(self) -> Fit | None:
        shown = self.shown
        return fit_of(shown, self.cursor, self.document.experiment.title(shown.spec)) if shown else None

    @property
    def why_no_fit(self) -> Note:
        if self.shown and self.shown.diverged:
            return Note("This run diverged. Go back a few steps, or highlight another.")
        return (self.shown and self.shown.refusal) or NOTHING_YET

    @property
    def number(self) -> int:
        """Of the step on show."""
        return self.last_step if self.cursor is None else self.cursor

    @property
    def results(self) -> Results | None:
        return Results(self.document.experiment, self.problem) if self.problem else None

    def run(self) -> None:
        if self.finished:
            self.reset()
        if self.trouble:
            self._prepare()
        self.armed, self.cursor = True, None
        self._wake()

    def pause(self) -> None:
        self.armed = False
        self._show()

    def step(self) -> None:
        self.armed = False
        if self.cursor is not None:
            self.rewind(self._neighbour(1))
        elif not self.finished:
            self._single_steps += 1
            self._wake()

    def step_back(self) -> None:
        self.rewind(self._neighbour(-1))

    def rewind(self, number: int) -> None:
        self.armed, self.cursor = False, number if number < self.last_step else None
        self._show()

    def reset(self) -> None:
        self.armed, self._single_steps = False, 0
        self._enter(restart=True)

    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self.paced.emit()

    def clear_earlier(self) -> None:
        self.earlier = []
        self.entered.emit()

    def recorded_steps(self) -> list[int]:
        return sorted({step.number for history in self.histories.values() for step in history.steps})

    def shut_down(self) -> None:
        self.armed, self._race = False, None
        self.worker_thread.quit()
        self.worker_thread.wait()

    def _neighbour(self, direction: int) -> int:
        """The next recorded step, forwards or backwards."""
        here = self.number
        beyond = [number for number in self.recorded_steps() if (number - here) * direction > 0]
        return min(beyond, key=lambda number: abs(number - here), default=here)

    @Slot()
    def _forget(self) -> None:
        self.armed, self._wanted, self.histories, self.earlier = False, None, {}, []
        self._set_problem(None)

    @Slot()
    def _follow_document(self) -> None:
        before, now = self._wanted, self.document.experiment
        if before and (before.table, before.model, before.seed) == (now.table, now.model, now.seed):
            self._enter()
        else:
            self._prepare()

    def _prepare(self) -> None:
        self._wanted, self._race, self.trouble = self.document.experiment, None, None
        refuse = partial(self._set_problem, None)
        self.jobs.start("problem", self._wanted.problem, self._set_problem, refuse, Note("Preparing the fit"))

    def _set_problem(self, problem: Problem | None, trouble: Note | None = None) -> None:
        before, self.problem, self.trouble = self.problem, problem, trouble
        # Earlier curves stay only while their losses can be compared with the new ones.
        if not (before and problem and _yardstick(before) == _yardstick(problem)):
            self.histories, self.earlier = {}, []
        self._race = Race(problem, self.document.experiment.seed) if problem else None
        self.fit = None
        # Before anyone is told, so that no view meets the old runs with the new problem.
        self._renew_histories(restart=True)
        self.prepared.emit()
        self.fit_changed.emit()
        self._enter()

    def _renew_histories(self, restart: bool) -> None:
        """Gives each of the document's runs a history, keeping those that are under way."""
        before = self.histories
        specs = self.document.experiment.runs if self.problem else ()
        self.histories = {spec: (not restart and before.get(spec)) or History(spec) for spec in specs}
        ended = [h for h in before.values() if h is not self.histories.get(h.spec) and len(h.steps) > 2]
        self.earlier = [*self.earlier, *ended][-MOST_EARLIER_RUNS:]
        self.cursor = None

    def _enter(self, restart: bool = False) -> None:
        self._renew_histories(restart)
        self.entered.emit()
        self._wake()

    def _wake(self) -> None:
        self._ordered_at = time.monotonic()
        self._show()
        self._order()

    @Slot()
    def _order(self) -> None:
        unfinished = {spec: history for spec, history in self.histories.items() if not history.finished}
        if self.in_flight or not (self._race and unfinished and (self.armed or self._single_steps)):
            return
        continuing = [spec for spec, history in unfinished.items() if self._sent.get(spec) is history]
        pace = None if self._single_steps else self.pace
        self._single_steps = max(0, self._single_steps - 1)
        before, self._ordered_at = self._ordered_at, time.monotonic()
        self.in_flight, self._sent = True, unfinished
        self.ordered.emit(Order(self._race, unfinished, continuing, pace, self._ordered_at - before))

    @Slot(object, object)
    def _record(self, history: History, update: History) -> None:
        if history is not self.histories.get(history.spec):
            return
        history.add(update)
        self._changed = True

    @Slot()
    def _review_fit(self) -> None:
        fit = self.shown_fit
        if fit != self.fit:
            self.fit = fit
            self.fit_changed.emit()

    @Slot(object)
    def _rest(self, error: Exception | None) -> None:
        self.in_flight = False
        if error:
            self._single_steps = 0
            self.pause()
            raise error
        if self.finished:
            self._single_steps = 0
        if self._changed:
            self._changed = False
            self._show()
        # Even a late frame gets a moment to paint before the worker takes the interpreter again.
        self._frame.start(max(2, round(1000 * (self._ordered_at + FRAME_SECONDS - time.monotonic()))))

    def _show(self) -> None:
        self.moved.emit()
        wait = self._reported_at + REPORT_SECONDS - time.monotonic()
        if wait <= 0 or not self.playing:
            self._send_report()
        elif not self._report.isActive():
            self._report.start(round(1000 * wait))

    @Slot()
    def _send_report(self) -> None:
        self._report.stop()
        self._note_report()
        self._review_fit()
        self.reported.emit()
        # Counted again once it is painted: where text is slow to draw, every frame would otherwise be a report.
        QTimer.singleShot(1, self, self._note_report)

    def _note_report(self) -> None:
        self._reported_at = time.monotonic()
