"""Threads that last, both for the system and for Python, because any of them may be the first to load a library.

Compiled libraries remember the thread that loaded them. On Windows, Polars' allocator (mimalloc) crashes once that
thread has ended. pybind11, in contourpy and SciPy, crashes once Python's record of it has gone, and on a thread of
Qt's that record lasts only for one call into Python. So neither QThreadPool nor a QThread for each job will do.
"""

import _thread
from collections.abc import Callable
from queue import SimpleQueue
from threading import Semaphore

from PySide6.QtCore import QThread

_tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
_idle_threads = Semaphore(0)


class EventThread(QThread):
    def run(self) -> None:
        """One call into Python that lasts as long as the thread."""
        self.exec()


def run_in_background(task: Callable[[], None]) -> None:
    """At once, on a new thread if none is idle. The task must not raise."""
    _tasks.put(task)
    if not _idle_threads.acquire(blocking=False):
        # `threading` would wait for it to start, and Windows starts none while a library is loading.
        _thread.start_new_thread(_serve, ())


def _serve() -> None:
    while True:
        _tasks.get()()
        _idle_threads.release()
