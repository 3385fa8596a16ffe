"""Work that is too slow for the event loop: each job runs in the background, and a cancelled one goes silent."""

import sys
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from engine.core import Cancelled, InputError, Note, Progress
from gui.state.threads import run_in_background

T = TypeVar("T")
SAVING = Note("Saving")
COMPUTING = Note("Computing")
WENT_WRONG = Note("Something went wrong.")
NO_MEMORY = Note("There is not enough memory for this.")


@dataclass(eq=False)
class Job:
    key: Hashable
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[Note], object]
    title: Note | None
    """Shown with a progress bar if the job takes long."""
    started: float = 0.0
    share: float = 0.0
    cancelled: bool = False
    result: Any = None
    error: BaseException | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        try:
            self.result = self.work(self.report)
        except BaseException as error:  # A panic inside Polars is no Exception.
            self.error = error

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    """One job at a time for each key: a newer one cancels the older.

    A job whose key is a widget, or a tuple that starts with one, goes silent when that widget goes.
    """

    changed = Signal()
    refused = Signal(object)
    """The Note of a failure that its job does not deal with itself."""
    _ended = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.running: dict[Hashable, Job] = {}
        self.waiting: dict[Hashable, Job] = {}
        self._chores: dict[Hashable, Callable[[], object]] = {}
        self._turn = QTimer(self, singleShot=True, interval=1)
        self._turn.timeout.connect(self._take_turn)
        self._ended.connect(self._note_end)

    def soon(self, key: Hashable, chore: Callable[[], object]) -> None:
        """For work that must stay on the window's thread: one chore to a turn, with input and painting between."""
        self._chores[key] = chore
        if not self._turn.isActive():
            self._turn.start()

    def start(
        self,
        key: Hashable,
        work: Callable[[Progress], T],
        done: Callable[[T], object] = lambda result: None,
        failed: Callable[[Note], object] | None = None,
        title: Note | None = None,
    ) -> None:
        self.cancel(key)
        self.waiting[key] = Job(key, work, done, failed or self.refused.emit, title)
        self._start_waiting(key)

    def cancel(self, key: Hashable) -> None:
        self.waiting.pop(key, None)
        if key in self.running:
            self.running[key].cancelled = True

    def abandon(self, job: Job) -> None:
        """The user's own Cancel, of which the job's owner is told."""
        self.cancel(job.key)
        if _is_alive(job.key):
            job.failed(Note("Cancelled."))

    @property
    def busy(self) -> bool:
        return bool(self.running or self._chores)

    @property
    def titled(self) -> list[Job]:
        return [job for job in self.running.values() if job.title and not job.cancelled]

    def shut_down(self) -> None:
        self._turn.stop()
        self._chores.clear()
        for key in self.running:
            self.cancel(key)
        for job in self.running.values():
            job.ended.wait()
        self.running.clear()

    def _start_waiting(self, key: Hashable) -> None:
        if key in self.waiting and key not in self.running:
            job = self.running[key] = self.waiting.pop(key)
            job.started = time.monotonic()
            run_in_background(partial(self._run, key, job.ended))
        self.changed.emit()

    def _run(self, key: Hashable, ended: threading.Event) -> None:
        """In the background. It keeps no hold on the job, whose Qt objects only the window's thread may free."""
        self.running[key].run()
        self._ended.emit(key)
        ended.set()

    @Slot(object)
    def _note_end(self, key: Hashable) -> None:
        if job := self.running.get(key):
            self.soon(job, partial(self._collect, job))

    @Slot()
    def _take_turn(self) -> None:
        key = next(iter(self._chores))
        chore = self._chores.pop(key)
        if self._chores:
            self._turn.start()
        if _is_alive(key):
            chore()

    def _collect(self, job: Job) -> None:
        result, error = job.result, job.error
        del self.running[job.key]
        job.result = job.error = None
        self._start_waiting(job.key)
        if job.cancelled:
            return
        if error and _is_alive(job.key):
            job.failed(NO_MEMORY if isinstance(error, MemoryError) else getattr(error, "note", WENT_WRONG))
        elif _is_alive(job.key):
            job.done(result)
        if error and not isinstance(error, InputError | MemoryError):
            sys.excepthook(type(error), error, error.__traceback__)


def _is_alive(key: Hashable) -> bool:
    owner = key[0] if isinstance(key, tuple) else key
    return not isinstance(owner, QObject) or shiboken6.isValid(owner)
