"""`fitscope --self-check FOLDER` works the real window of an installed copy, for `bundle/check.py` to judge.

It opens and drops each file in FOLDER/data, and only opens those in FOLDER/formats. Its exports, its settings and what
it saw go into a new FOLDER/seen.
"""

import json
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QMimeData, QPoint, QSettings, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from engine.lessons.builtin import LESSONS
from engine.running.race import FULL_SPEED
from gui.shell.app import Application, open_window
from resources import FOLDER

MOST_SECONDS = 120


def run_self_check(folder: str) -> int:
    output = Path(folder, "seen")
    try:
        output.mkdir()
    except OSError as error:
        print(f"fitscope: {error}", file=sys.stderr)
        return 1
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(output))
    application = Application(sys.argv[:1])
    tour = Tour(application, output)
    try:
        seen = tour.take(sorted(Path(folder, "data").iterdir()), sorted(Path(folder).glob("formats/*")))
    except Exception:
        seen = {"error": traceback.format_exc()}
    (output / "seen.json").write_text(json.dumps(seen), "utf-8")
    tour.document.give_up()
    tour.window.close()
    return int("error" in seen)


class Complaint(Exception):
    """What the window tells its user has gone wrong."""


class Tour:
    def __init__(self, application: Application, output: Path) -> None:
        self.output, self.window = output, open_window(application)
        self.state = self.window.state
        self.document, self.setup, self.player = self.state.document, self.state.setup, self.state.player
        self.errors: list[BaseException] = []
        # In place of the user's own error log.
        sys.excepthook = lambda kind, error, trace: self.errors.append(error)

    def take(self, files: list[Path], formats: list[Path]) -> dict[str, Any]:
        self.wait(self.window.windowHandle().isExposed)
        self.player.set_pace(FULL_SPEED)
        seen: dict[str, Any] = {"platform": Application.platformName(), "resources": str(FOLDER)}
        seen["icon"] = not self.window.windowIcon().pixmap(32).isNull()
        seen["formats"] = {path.name: self.read(path) for path in formats}
        seen["opened"] = {path.name: self.fit(path, self.open) for path in files}
        seen["dropped"] = {path.name: self.fit(path, self.drop) for path in files}
        self.export(files[-1])
        seen["reopened"] = self.play(self.output / "lesson.fitscope", built_in=False)
        seen["lessons"] = {lesson.name: self.play(lesson.path, built_in=True) for lesson in LESSONS}
        self.window.files.open_sample("houses")
        self.wait()
        seen["sample_rows"] = self.document.experiment.table.row_count
        seen["words"] = {language: self.speak(language) for language in ("en", "zh_CN")}
        self.window.grab().save(str(self.output / "window.png"))
        manual = self.window.pop_ups.manual()
        self.wait()
        seen["manual"] = manual.reader.toPlainText()[:100]
        return seen

    def open(self, path: Path) -> None:
        self.window.files.ask_to_open = lambda kinds: path  # type: ignore[method-assign]
        self.window.commands.open.trigger()

    def drop(self, path: Path) -> None:
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(path)])
        held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        for kind in (QDragEnterEvent, QDropEvent):
            Application.sendEvent(self.window, kind(QPoint(), Qt.DropAction.CopyAction, mime, *held))

    def read(self, path: Path) -> list[float] | str:
        """The last column, or why the file is refused."""
        self.open(path)
        try:
            self.wait(lambda: self.document.source is not None and self.document.source.origin == path)
        except Complaint as complaint:
            self.state.notify(None)
            return str(complaint)
        return list(self.document.experiment.table.columns[-1].values.tolist())

    def fit(self, path: Path, load: Callable[[Path], None]) -> dict[str, Any]:
        load(path)
        self.wait(lambda: self.document.source is not None and self.document.source.origin == path)
        for run in list(self.setup.drafts.values()):
            self.setup.tick(run, True)
        return self.finish()

    def play(self, lesson: Path, built_in: bool) -> dict[str, Any]:
        self.window.files.open_lesson(lesson, built_in)
        self.wait()
        return self.finish()

    def finish(self) -> dict[str, Any]:
        self.player.run()
        self.wait(lambda: self.player.finished)
        return {
            spec.solver: {
                "status": history.outcome.status,
                "coefficients": history.steps[-1].coefficients.tolist(),
            }
            for spec, history in self.player.histories.items()
            if history.outcome
        }

    def export(self, new_rows: Path) -> None:
        export = self.window.export
        self.setup.select(self.setup.drafts["batch-gd"])
        self.state.staging.show_tab("statistics")
        self.save("plots.png", export.picture)
        self.save("plots.svg", export.picture)
        self.save("report.html", export.report)
        self.save("script.py", export.script)
        self.save("results.csv", export.results)
        self.save("steps.csv", export.history)
        self.save("predictions.csv", lambda: export.predictions(new_rows))
        self.save("lesson.fitscope", self.window.files.save)
        self.save("run.gif", export.animation)

    def save(self, name: str, command: Callable[[], object]) -> None:
        path = self.output / name
        self.window.files.ask_to_save = lambda *_, **__: path  # type: ignore[method-assign]
        command()
        self.wait(path.exists)

    def speak(self, language: str) -> dict[str, str]:
        self.state.preferences.choose(language=language)
        self.wait()
        return {
            "Fitscope": self.window.menus.actions()[0].text(),
            "Qt": QCoreApplication.translate("QPlatformTheme", "Cancel"),
        }

    def wait(self, done: Callable[[], bool] = lambda: True) -> None:
        """Also until the window is idle. Whatever it complains of meanwhile ends the tour."""
        deadline = time.monotonic() + MOST_SECONDS
        while time.monotonic() < deadline:
            loop = QEventLoop()
            QTimer.singleShot(50, loop.quit)
            loop.exec()
            if self.errors:
                raise self.errors[0]
            notice = self.state.notice
            if complaint := notice.note if notice and notice.bad else self.player.trouble:
                raise Complaint(str(complaint))
            if done() and not self.state.jobs.busy:
                return
        raise TimeoutError
