"""What shows only in a process of its own: which threads load the libraries, and the application's events."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from engine.lessons.builtin import LESSONS

OPENING = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from gui.shell.app import Application, open_window

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
QStandardPaths.writableLocation = lambda kind: sys.argv[1]
loaded_early = {"numpy", "polars"} & sys.modules.keys()
application = Application([])
window = open_window(application)
state = window.state
"""


@pytest.fixture
def run(tmp_path):
    def run(program, *arguments):
        done = subprocess.run(
            [sys.executable, "-c", OPENING + textwrap.dedent(program), tmp_path, *arguments],
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_an_unexpected_error_is_shown_and_logged_and_the_work_stays(run, tmp_path):
    printed = run("""
        state.player.prepared.connect(lambda: state.player.problem and QTimer.singleShot(0, lambda: 1 / 0))
        state.noticed.connect(lambda: (print(state.notice.note, state.player.problem.rows_used), window.close()))
        window.files.open_sample("seven")
        application.exec()
    """)
    assert "ZeroDivisionError" in printed
    assert printed.split()[-1] == "7"
    assert "Traceback" in (tmp_path / "errors.log").read_text(encoding="utf-8")


@pytest.mark.parametrize("warm_up", ["pass", "gui.shell.app._warm_up = id"], ids=["usual", "no warm-up"])
def test_each_thread_that_loads_a_library_lives_on(run, tmp_path, warm_up):
    """Otherwise the process dies on Windows, in Polars or in contourpy."""
    (tmp_path / "base.csv").write_text("x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n")
    printed = run(f"""
        import threading, time, weakref
        import gui.shell.app
        from engine.running.race import FULL_SPEED

        loaders, own = [], threading.local()

        def watch(event, details):
            if event == "import" and str(details[1]).endswith((".so", ".pyd")):
                # Python drops this together with its record of the thread.
                mark = vars(own).setdefault("mark", threading.Event())
                loaders.append((details[0], weakref.ref(mark)))

        def settle():
            while state.jobs.busy or state.player.armed and not state.player.finished:
                application.processEvents()
                time.sleep(0.001)

        {warm_up}
        sys.addaudithook(watch)
        state.player.set_pace(FULL_SPEED)
        for _ in range(3):
            window.files.open([Path(sys.argv[1], "base.csv")])
            settle()
            state.staging.set_stage(plots=("landscape",), tab="statistics")
            settle()
        print(*(name for name, mark in loaders if mark()))
        print([name for name, mark in loaders if not mark()])
        window.close()
    """)
    lasting, passing = printed.splitlines()
    assert passing == "[]"
    assert all(library in lasting for library in ("polars", "contourpy", "scipy"))


def test_files_that_macos_opens_together_arrive_together(run):
    printed = run(
        """
        from PySide6.QtGui import QFileOpenEvent

        window.files.marking_asked.connect(lambda paths: (print(len(paths), state.document.lesson), window.close()))
        QTimer.singleShot(0, lambda: [application.sendEvent(application, QFileOpenEvent(n)) for n in sys.argv[2:]])
        application.exec()
        """,
        *(lesson.path for lesson in LESSONS[:3]),
    )
    assert printed.split() == ["3", "None"]


def test_numpy_and_polars_load_only_after_their_threads_are_limited(run):
    assert run("print(sorted(loaded_early)); window.close()").strip() == "[]"
