"""Retakes the pictures in the docs, from the real window."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer

from gui.shell.app import Application, open_window

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def wait(condition: Callable[[], object] = lambda: True) -> None:
    calm = 0
    while calm < 4:
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        calm = calm + 1 if condition() and not window.state.jobs.busy else 0


def take(name: str, step: int | None = None) -> None:
    wait()
    player.run()
    wait(lambda: player.finished)
    player.rewind(step or player.last_step)
    wait()
    if focused := window.focusWidget():
        focused.clearFocus()
    window.grab().save(str(IMAGES / f"{name}.png"))
    document.give_up()


def race_on_houses(name: str) -> None:
    window.files.open_sample("houses")
    wait()
    player.reset()
    solvers = ("least-squares", "batch-gd", "sgd", "pso", "sa")
    document.edit(runs=tuple(setup.drafts[solver] for solver in solvers))
    player.clear_earlier()
    staging.toggle_plot("landscape")
    take(name, step=9)


with tempfile.TemporaryDirectory() as settings:
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
    application = Application([])
    window = open_window(application)
    document, player, preferences = window.document, window.state.player, window.preferences
    setup, staging = window.state.setup, window.state.staging
    window.resize(1280, 720)
    IMAGES.mkdir(exist_ok=True)

    preferences.choose(language="en", theme="light")
    race_on_houses("window")
    window.files.open_sample("seven")
    wait()
    player.reset()
    descent = setup.drafts["batch-gd"]
    document.edit(runs=tuple(descent.changed(rate=rate) for rate in (0.003, 0.01, 0.027)))
    setup.select(document.experiment.runs[-1])
    player.clear_earlier()
    staging.set_stage(plots=("landscape", "loss"), tab="step")
    take("landscape", step=250)

    staging.set_stage(plots=("fit", "landscape"), tab="results", landscape="surface")
    descent = descent.changed(rate=0.02)
    document.edit(runs=tuple(descent.changed(rule=rule) for rule in ("plain", "momentum")))
    setup.select(document.experiment.runs[-1])
    player.clear_earlier()
    take("surface", step=60)
    window.files.open_sample("houses")
    wait()
    player.reset()
    document.edit(runs=(setup.drafts["pso"].changed(particles=20),))
    setup.select(document.experiment.runs[0])
    player.clear_earlier()
    staging.toggle_plot("inside")
    take("inside", step=4)

    preferences.choose(language="zh_CN")
    race_on_houses("window-zh")
    staging.toggle_plot("landscape")
    player.reset()
    player.clear_earlier()
    preferences.projector = True
    preferences.choose(theme="dark")
    take("projector", step=9)
    window.close()
