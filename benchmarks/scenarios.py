"""What a user does to the window, timed from inside. Prints one JSON object."""

import json
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from gui.shell.app import Application, open_window

if TYPE_CHECKING:  # The launch is timed too, and must import no more than the app does.
    from gui.plots.plot import Plot

FRAMES = 60


class Stage(QObject):
    """The window, with a 5 ms timer whose longest gap is the longest hold of the event loop."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        QSettings.setPath(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / str(os.getpid()))
        )
        self.folder, self.application = folder, Application([])
        self.window = open_window(self.application)
        self.window.resize(1280, 720)
        recovery = self.window.state.recovery
        recovery.draft = type(recovery.draft)(folder / f"draft-{os.getpid()}")  # Not among the user's own.
        self.state, self.document, self.player = (
            self.window.state,
            self.window.document,
            self.window.state.player,
        )
        self.frames, self.longest, self.beat = 0, 0.0, time.perf_counter()
        self.timer = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self.timer.start()

    def tick(self) -> None:
        before, self.beat = self.beat, time.perf_counter()
        self.longest = max(self.longest, self.beat - before)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.frames += event.type() == QEvent.Type.Paint
        return False

    def wait(self, seconds: float) -> None:
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()

    def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.wait(0.005)
            if self.state.notice and self.state.notice.bad:
                raise SystemExit(str(self.state.notice.note))

    def settle(self) -> None:
        for _ in range(3):
            self.wait(0.08)
            self.until(lambda: not self.state.jobs.busy)

    def hold(self, *actions: Callable[[], object], settle: bool = True) -> float:
        self.longest, self.beat = 0.0, time.perf_counter()
        for action in actions:
            action()
            self.wait(0.016)
        if settle:
            self.settle()
        return self.longest

    def load(self, path: Path) -> None:
        self.window.files.open([path])
        self.until(lambda: self.window.workspace.deck.plot("fit").view)

    def enter_all(self, **settings: object) -> None:
        self.player.reset()
        runs = list(self.state.setup.drafts.values())[:8]
        self.document.edit(runs=tuple(run.changed(**settings) if "gd" in run.solver else run for run in runs))
        self.player.clear_earlier()


def launch(stage: Stage) -> dict[str, float]:
    while not stage.window.windowHandle().isExposed():
        stage.application.processEvents()
    stage.application.processEvents()
    return {}


def race(stage: Stage, file: str) -> dict[str, float]:
    player, deck = stage.player, stage.window.workspace.deck
    launch(stage)
    starting = stage.hold(lambda: stage.wait(0.5))
    started = time.perf_counter()
    result = {
        "starting": starting,
        "loading": stage.hold(lambda: stage.load(Path(file)), settle=False),
        "load_time": time.perf_counter() - started,
    }
    result["loading"] = max(result["loading"], stage.hold())
    stage.enter_all()
    stage.settle()

    def frames_a_second() -> None:
        """Over the part of the race in which there is a new step for every frame."""
        stage.until(lambda: player.last_step > 100 or player.finished)
        stage.frames, since = 0, time.perf_counter()
        stage.until(lambda: player.finished)
        result["frames"] = stage.frames / (time.perf_counter() - since)

    deck.plot("loss").canvas.viewport().installEventFilter(stage)
    started = time.perf_counter()
    result["racing"] = stage.hold(player.run, frames_a_second, settle=False)
    result["race_time"] = time.perf_counter() - started

    numbers = player.recorded_steps()
    result["scrubbing"] = stage.hold(
        *(lambda n=n: player.rewind(n) for n in numbers[:: -1 - len(numbers) // 80])
    )

    def zoom(factor: float) -> None:
        for plot in deck.plots.values():
            plot.view_box.scaleBy((factor, factor))
            plot.view_box.sigRangeChangedManually.emit([True, True])

    result["zooming"] = stage.hold(*[lambda: zoom(0.9)] * 15, stage.settle, *[lambda: zoom(1.1)] * 15)

    from engine.running.race import FULL_SPEED

    player.set_pace(FULL_SPEED)
    stage.enter_all(epsilon=0.0)
    player.run()
    stage.wait(0.3)
    moves = [time.perf_counter()]
    player.moved.connect(lambda: moves.append(time.perf_counter()))
    player.pause()
    stage.wait(0.5)
    return result | {"pause": moves[-1] - moves[0]}


def tour(stage: Stage, file: str) -> dict[str, float]:
    from engine.running.race import FULL_SPEED
    from gui.panels.tabs import TABS
    from gui.plots.deck import PLOTS

    window, document, player, export = stage.window, stage.document, stage.player, stage.window.export
    setup, staging = stage.state.setup, stage.state.staging
    window.files.ask_to_save = lambda kinds, *_, **__: stage.folder / f"out{next(iter(kinds))}"
    player.set_pace(FULL_SPEED)
    stage.wait(0.5)  # By then the libraries have begun to load.
    stage.settle()
    result = {"Load": stage.hold(lambda: stage.load(Path(file)))}

    def for_a_while() -> None:
        deadline = time.perf_counter() + 3
        stage.until(lambda: player.finished or time.perf_counter() > deadline)
        player.pause()

    everything = tuple(document.experiment.table.names[:-1])
    result["Use all the features"] = stage.hold(lambda: setup.edit_model(features=everything))
    stage.enter_all()
    result["Race at full speed"] = stage.hold(player.run, for_a_while)
    result["Open each tab"] = max(
        stage.hold(lambda name=name: staging.show_tab(name)) for name in [*TABS, "results"]
    )
    toggles = [lambda name=name: staging.toggle_plot(name) for name in list(PLOTS)[2:5] for _ in range(2)]
    result["Open each plot"] = max(map(stage.hold, toggles))
    result["Export a PNG"] = stage.hold(export.picture)
    result["Export a GIF"] = stage.hold(
        export.animation, lambda: stage.until(lambda: (stage.folder / "out.gif").exists())
    )
    (stage.folder / "out.gif").unlink()
    result["Export the report, script and CSV"] = max(
        map(stage.hold, (export.report, export.script, export.history))
    )
    result["Save a lesson"] = stage.hold(window.files.save)
    result["Huber loss"] = stage.hold(
        lambda: setup.edit_model(features=everything[:1], loss="huber"), player.run, for_a_while
    )
    staging.show_tab("statistics")
    wave = {"family": "formula", "formula": "a + b*x + c*sin(d*x + p)", "loss": "squared"}
    result["A typed formula, with Statistics open"] = stage.hold(
        lambda: setup.edit_model(**wave), player.run, for_a_while
    )
    stage.hold(
        lambda: setup.edit_model(family="linear"), lambda: staging.show_tab("results"), staging.toggle_by_hand
    )

    from engine.data.edits import move_row

    def drag(y: float) -> None:
        document.edit("drag", table=move_row(document.experiment.table, 0, {"y": y}))

    result["Drag a point"] = stage.hold(*(lambda y=y: drag(float(y)) for y in range(30)))
    result["Undo"] = stage.hold(document.undo, document.redo)
    result["Keep a draft"] = stage.hold(lambda: drag(-1.0), lambda: stage.wait(2))
    result["Read again, keeping the edits"] = stage.hold(
        lambda: window.files.read(document.source), player.pause
    )
    stage.hold(player.pause, lambda: staging.show_page("data"))
    table = window.workspace.page("data").table
    result["Select all and copy"] = stage.hold(table.selectAll, lambda: table.copy(*table.selected_spans()))
    stage.application.clipboard().setText("1.5\t2.5\n" * 20_000)
    result["Paste 20,000 rows"] = stage.hold(window.files.paste)
    result["Switch the language"] = stage.hold(window.commands.language.trigger)
    return result


def pictures(stage: Stage, file: str) -> dict[str, float]:
    """For each picture, its longest hold, and its frames a second when each follows the last at once."""
    from engine.running.race import FULL_SPEED

    state, player, deck = stage.state, stage.player, stage.window.workspace.deck
    result = {}

    def animate(name: str, plot: "Plot", frame: Callable[[int], object]) -> None:
        def frames() -> None:
            started = time.perf_counter()
            for number in range(FRAMES):
                stage.frames = 0
                frame(number)
                while not stage.frames:
                    stage.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            result[f"{name}: frames"] = FRAMES / (time.perf_counter() - started)

        plot.canvas.viewport().installEventFilter(stage)
        result[f"{name}: hold"] = stage.hold(frames)
        plot.canvas.viewport().removeEventFilter(stage)

    def run(*solvers: str) -> None:
        player.reset()
        stage.document.edit(runs=tuple(state.setup.drafts[solver] for solver in solvers))
        state.setup.select(stage.document.experiment.runs[0])
        player.clear_earlier()
        player.run()
        stage.settle()
        stage.until(lambda: player.finished)
        stage.settle()

    stage.load(Path(file))
    state.setup.edit_model(features=tuple(stage.document.experiment.table.names[:-1]))
    player.set_pace(FULL_SPEED)
    state.staging.toggle_plot("inside")
    for solver in ("batch-gd", "minibatch-gd", "pso", "ga", "sa"):
        run(solver)
        steps = player.recorded_steps()[1:FRAMES]
        name = f"Inside: {state.setup.selected.kind.title}"
        animate(name, deck.plot("inside"), lambda n, steps=steps: player.rewind(steps[n % len(steps)]))
    run("batch-gd", "pso", "sa")
    state.staging.set_stage(plots=("fit", "landscape"), landscape="surface", tab="results")
    stage.settle()
    landscape = deck.plot("landscape")
    left = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Left, Qt.KeyboardModifier.NoModifier)
    animate(
        "Turning the 3-D surface", landscape, lambda _: stage.application.sendEvent(landscape.canvas, left)
    )
    state.staging.set_stage(landscape="curve")
    stage.settle()
    animate("The curve, with three runs", landscape, lambda n: player.rewind(n + 1))
    result["Two solvers over 20 seeds: hold"] = stage.hold(
        lambda: state.staging.show_page("compare"), lambda: stage.until(lambda: not state.repeats.left)
    )
    result["Open the manual: hold"] = stage.hold(stage.window.commands.manual.trigger)
    return result


def memory(stage: Stage, file: str, seconds: str) -> dict[str, float]:
    from engine.running.race import FULL_SPEED

    def megabytes(key: str) -> float:
        return int(re.search(rf"{key}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6

    stage.settle()
    idle = megabytes("VmRSS")
    stage.load(Path(file))
    stage.state.setup.edit_model(features=tuple(stage.document.experiment.table.names[:-1]))
    stage.enter_all(epsilon=0.0, steps=10**9)
    stage.player.set_pace(FULL_SPEED)
    stage.player.run()
    stage.wait(float(seconds) / 10)
    early = megabytes("VmRSS")
    stage.wait(0.9 * float(seconds))
    assert stage.player.playing
    return {"idle": idle, "early": early, "late": megabytes("VmRSS"), "peak": megabytes("VmHWM")}


if __name__ == "__main__":
    folder, name, *arguments = sys.argv[1:]
    scenarios = {"launch": launch, "race": race, "tour": tour, "pictures": pictures, "memory": memory}
    print(json.dumps(scenarios[name](Stage(Path(folder)), *arguments)), flush=True)
    os._exit(0)
