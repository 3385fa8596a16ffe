"""Starts the window, and tunes the process so that the window never waits long for anything."""

import gc
import importlib
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from resources import FOLDER

# The engine loads NumPy, so nothing of it is imported before `open_window` has limited the threads.
if TYPE_CHECKING:
    from engine.core import Progress
    from gui.shell.window import Window

LATE_IMPORTS = ("engine.data.read.reader", "scipy.linalg.blas", "scipy.special", "contourpy")
"""Each takes tenths of a second, so they load behind the first paint."""


class Application(QApplication):
    files_arrived = Signal(object)

    def __init__(self, arguments: Sequence[str]) -> None:
        super().__init__(arguments)
        self._arriving: list[Path] = []
        self._lull = QTimer(self, singleShot=True, interval=100)
        self._lull.timeout.connect(self._pass_on)

    def event(self, event: QEvent) -> bool:
        # macOS hands over files that were opened together one by one, in this way.
        if isinstance(event, QFileOpenEvent):
            self._arriving.append(Path(event.file()))
            self._lull.start()
        return super().event(event)

    def _pass_on(self) -> None:
        paths, self._arriving = self._arriving, []
        self.files_arrived.emit(paths)


class Collector(QObject):
    """Collects garbage on the window's thread alone: another thread must not destroy Qt objects."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self.rounds = 0
        self.timer = QTimer(self, interval=500)
        self.timer.timeout.connect(self.collect)

    def start(self, *unused: object) -> None:
        """What is loaded by now stays for good, and a full collection of it would hold the window for 50 ms."""
        gc.freeze()
        self.timer.start()

    def collect(self) -> None:
        self.rounds += 1
        gc.collect(2 if self.rounds % 40 == 0 else 1 if self.rounds % 4 == 0 else 0)


def run_window(arguments: Sequence[str]) -> int:
    application = Application(sys.argv[:1])
    window = open_window(application)
    from engine.core.wildcards import expand_wildcards

    window.files.open(expand_wildcards(argument for argument in arguments if not argument.startswith("-")))
    window.leftovers.look()
    return application.exec()


def open_window(application: Application) -> "Window":
    # Before NumPy and Polars load: their threads must leave a core to the window.
    for name in ("OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"):
        os.environ.setdefault(name, str(max(1, (os.cpu_count() or 2) - 1)))
    # Painting takes and gives back the interpreter hundreds of times a frame, and may wait this long each time.
    sys.setswitchinterval(1e-4)
    application.setApplicationName("Fitscope")
    application.setDesktopFileName("fitscope")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
    collector = Collector(application)
    from gui.shell.window import Window

    window = Window()
    collector.setParent(window)
    application.files_arrived.connect(window.files.open)
    _report_errors_in(window)
    window.show()
    # By then the first plots are made.
    QTimer.singleShot(250, window, lambda: window.state.jobs.start("warm-up", _warm_up, collector.start))
    return window


def _warm_up(progress: "Progress") -> None:
    from engine.solvers.search.scikit_opt import load_library

    load_library()
    for module in LATE_IMPORTS:
        progress(0)
        importlib.import_module(module)


def _report_errors_in(window: "Window") -> None:
    from engine.core import Note
    from gui.state.recovery import own_folder

    log_file = own_folder() / "errors.log"

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log(log_file, error)
        note = Note(
            "Something went wrong, but your work is still open: {error}. See {log}.",
            error=repr(error)[:200],
            log=str(log_file),
        )
        window.state.jobs.refused.emit(note)

    sys.excepthook = report


def _log(log_file: Path, error: BaseException) -> None:
    from logging.handlers import RotatingFileHandler

    log = logging.getLogger("fitscope")
    if not log.handlers:
        log.addHandler(logging.StreamHandler())
        try:
            log_file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(log_file, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.addHandler(handler)
        except OSError:
            log.warning("The log file cannot be written.")
    log.error("Unexpected error", exc_info=error)
