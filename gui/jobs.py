"""Work that is too slow for the event loop: each job gets a QThread, and a cancelled one goes silent."""

import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot

from engine.notes import InputError, Note
from engine.progress import Cancelled, Progress

T = TypeVar("T")
SAVING = Note("Saving")
COMPUTING = Note("Computing")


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

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class JobThread(QThread):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job = job
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.job.work(self.job.report)
        except Exception as error:
            self.error = error


class Jobs(QObject):
    """One job at a time for each key: a newer one cancels the older.

    A job whose key is a widget, or a tuple that starts with one, goes silent when that widget goes.
    """

    changed = Signal()
    refused = Signal(object)
    """The Note of a failure that its job does not deal with itself."""

    def __init__(self) -> None:
        super().__init__()
        self.threads: dict[Hashable, JobThread] = {}
        self.waiting: dict[Hashable, Job] = {}
        self._chores: dict[Hashable, Callable[[], object]] = {}
        self._turn = QTimer(self, singleShot=True, interval=1)
        self._turn.timeout.connect(self._take_turn)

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
        if key in self.threads:
            self.threads[key].job.cancelled = True

    def abandon(self, job: Job) -> None:
        """The user's own Cancel, of which the job's owner is told."""
        self.cancel(job.key)
        self._deliver(job, job.failed, Note("Cancelled."))

    @property
    def busy(self) -> bool:
        return bool(self.threads or self._chores)

    @property
    def titled(self) -> list[Job]:
        return [
            thread.job for thread in self.threads.values() if thread.job.title and not thread.job.cancelled
        ]

    def shut_down(self) -> None:
        self._turn.stop()
        self._chores.clear()
        for key in self.threads:
            self.cancel(key)
        for thread in self.threads.values():
            thread.finished.disconnect(self._note_end)
            thread.wait()
        self.threads.clear()

    def _start_waiting(self, key: Hashable) -> None:
        if key in self.waiting and key not in self.threads:
            thread = self.threads[key] = JobThread(self.waiting.pop(key))
            thread.job.started = time.monotonic()
            thread.finished.connect(self._note_end)
            thread.start()
        self.changed.emit()

    @Slot()
    def _note_end(self) -> None:
        thread = self.sender()
        if isinstance(thread, JobThread) and thread in self.threads.values():
            self.soon(thread, partial(self._collect, thread))

    @Slot()
    def _take_turn(self) -> None:
        key = next(iter(self._chores))
        chore = self._chores.pop(key)
        if self._chores:
            self._turn.start()
        if _is_alive(key):
            chore()

    def _collect(self, thread: JobThread) -> None:
        thread.wait()
        job, result, error = thread.job, thread.result, thread.error
        del self.threads[job.key]
        thread.result = thread.error = None
        self._start_waiting(job.key)
        if job.cancelled:
            return
        if error is None:
            self._deliver(job, job.done, result)
        elif isinstance(error, InputError):
            self._deliver(job, job.failed, error.note)
        elif isinstance(error, MemoryError):
            self._deliver(job, job.failed, Note("There is not enough memory for this."))
        else:
            sys.excepthook(type(error), error, error.__traceback__)

    def _deliver(self, job: Job, receiver: Callable[[Any], object], value: object) -> None:
        if _is_alive(job.key):
            receiver(value)


def _is_alive(key: Hashable) -> bool:
    owner = key[0] if isinstance(key, tuple) else key
    return not isinstance(owner, QObject) or shiboken6.isValid(owner)
