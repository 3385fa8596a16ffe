import pyqtgraph as pg
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QMessageBox, QWidget

from engine.running.race import FULL_SPEED
from gui.shell.window import Window
from gui.widgets import Line

PATIENCE = 240_000  # Only against a hang: under Wine, beside a build, a long race can take over a minute.


class User:
    """Works the real window with real events."""

    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder, self.monkeypatch = qtbot, folder, monkeypatch
        self.window = Window()
        self.state = self.window.state
        self.document, self.player = self.state.document, self.state.player
        self.setup, self.staging = self.state.setup, self.state.staging
        # It would drop mouse moves that come as fast as ours.
        monkeypatch.setitem(pg.CONFIG_OPTIONS, "mouseRateLimit", 0)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitActive(self.window)
        self.player.set_pace(FULL_SPEED)

    @property
    def workspace(self):
        return self.window.workspace

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        # The last piece of work may leave events behind, which may start more work.
        self.wait(lambda: self.is_idle() and self.is_idle())

    def is_idle(self):
        """Nothing is under way or about to be, apart from runs that are playing."""
        QApplication.processEvents()
        QApplication.sendPostedEvents()
        paused = not self.player.playing
        timers = [*self.window.findChildren(QTimer), *self.player.findChildren(QTimer) * paused]
        due = any(timer.isActive() and timer.isSingleShot() and timer.interval() < 1000 for timer in timers)
        return not (self.state.jobs.busy or due or (paused and self.player.in_flight))

    def finish(self):
        self.settle()
        self.wait(lambda: self.player.finished)
        self.settle()

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.write_text(text, encoding=encoding)
        return path

    def drop(self, *paths, onto=None):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        return self.drop_data(mime, onto)

    def drop_data(self, mime, onto=None):
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(
                QPointF(5, 5), actions, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
            )
            QApplication.sendEvent(onto or self.window, event)
        self.settle()
        return event

    def open_sample(self, name):
        """Leaves it at the start, with nothing run."""
        self.window.files.open_sample(name)
        self.settle()
        self.player.reset()
        self.player.clear_earlier()

    def only(self, *solvers):
        self.document.edit(runs=tuple(self.setup.drafts[solver] for solver in solvers))
        self.setup.select(self.document.experiment.runs[0])

    def find(self, name, kind=QWidget, within=None):
        found = [
            w
            for w in (within or self.window).findChildren(kind)
            if w.isVisible() and w.accessibleName() == name
        ]
        assert found, f"nothing called {name!r} is on show"
        return found[0]

    def press(self, name, within=None):
        self.qtbot.mouseClick(
            self.find(name, QAbstractButton, within), Qt.MouseButton.LeftButton, pos=QPoint(8, 8)
        )
        self.settle()

    def type(self, name, text, within=None, enter=True):
        field = self.find(name, within=within)
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text + "\b" * (not text))
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, name, key, within=None):
        choice = self.find(name, within=within)
        choice.show_key(key)
        choice.activated.emit(choice.keys.index(key))
        self.settle()

    def keys(self, sequence):
        self.qtbot.keySequence(self.window, sequence)
        self.settle()

    def step(self):
        before = self.player.last_step
        self.press("Step")
        self.wait(lambda: self.player.last_step > before)
        self.settle()

    def plot(self, name):
        if name not in self.staging.stage.plots:
            self.staging.toggle_plot(name)
        self.settle()
        return self.workspace.deck.plot(name)

    def tab(self, name):
        self.staging.show_tab(name)
        self.settle()
        return self.workspace.tabs.panel(name)

    def page(self, name):
        self.staging.show_page(name)
        self.settle()
        return self.workspace.page(name)

    def mouse(self, plot, *places, button=Qt.MouseButton.LeftButton):
        """A click at one place in the plot's own units, or a drag through several. A function is called on the way."""
        none, viewport = Qt.MouseButton.NoButton, plot.canvas.viewport()
        pixels = [
            p if callable(p) else QPointF(plot.canvas.mapFromScene(plot.view_box.mapViewToScene(QPointF(*p))))
            for p in places
        ]

        def send(kind, pixel, changed, held):
            place, plain = viewport.mapToGlobal(pixel), Qt.KeyboardModifier.NoModifier
            QApplication.sendEvent(viewport, QMouseEvent(kind, pixel, place, changed, held, plain))
            QApplication.processEvents()

        send(QEvent.Type.MouseMove, pixels[0], none, none)
        send(QEvent.Type.MouseButtonPress, pixels[0], button, button)
        for pixel in pixels[1:]:
            pixel() if callable(pixel) else send(QEvent.Type.MouseMove, pixel, none, button)
        send(QEvent.Type.MouseButtonRelease, pixels[-1], button, none)
        self.settle()

    @property
    def question(self):
        return next((box for box in self.window.findChildren(QMessageBox) if box.isVisible()), None)

    def answer(self, choice):
        self.qtbot.mouseClick(self.question.button(choice), Qt.MouseButton.LeftButton)
        self.window.activateWindow()
        self.settle()

    def will_save_as(self, name):
        path = self.folder / name
        self.monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    def text_on_show(self):
        labels = [label.text() for label in self.window.findChildren(QLabel) if label.isVisible()]
        return "\n".join(labels + [line.text for line in self.window.findChildren(Line) if line.isVisible()])

    def results(self):
        table = self.tab("results").table
        return [
            {
                heading.text: table.cells.cell(row, place).text
                for place, heading in enumerate(table.cells.headings)
            }
            for row in range(table.cells.count)
        ]

    def leave(self):
        self.document.give_up()
        jobs = list(self.state.jobs.running.values())
        self.window.close()
        self.wait(self.window.isHidden)
        assert self.player.worker_thread.isFinished()
        assert all(job.ended.is_set() for job in jobs)
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
