"""A seeded user who does anything at all. pytest-qt fails the test for whatever is raised in the window.

For a longer hunt, set FITSCOPE_SEEDS to a range such as 100:160.
"""

import os
import random
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QSpinBox

from engine.analysis.results import Results
from engine.core import InputError, brief
from engine.data.options import ReadOptions
from engine.data.samples import SAMPLES
from engine.data.table import Kind
from engine.lessons.builtin import LESSONS
from engine.lessons.file import open_lesson, save_lesson
from engine.running.history import History
from engine.running.run import Run
from engine.views.cloud import Box
from engine.views.fit import fit_view
from gui.dialogs.questions import Answer
from gui.state.document import Source
from gui.widgets import Choice, Field
from gui.widgets.ticks import TickList

SEEDS = range(*map(int, os.environ.get("FITSCOPE_SEEDS", "0:4").split(":")))
ACTIONS, CHECK_EVERY = 100, 10
FILES = {
    "line.csv": "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n6,8\n",
    "huge.csv": "x,y\n1e60,2e50\n2e60,4e50\n3e60,5e50\n4e60,4e50\n",
    "flat.csv": "x,y\n1,3\n1,3\n2,3\n",
    "房价.csv": "面积,区,日期,总价\n"
    + "".join(f"{50 + 7 * n},{'东西南'[n % 3]},2024-03-{n + 1:02},{n * n % 11 or ''}\n" for n in range(20)),
    "bad.csv": "nothing here",
}
TEXTS = ["", "0", "1", "-3", "0.01", "2", "7", "0.1 0.2", "1e200", "1e-200", "-1e308", "1e90", "no", "<b>", "a*x^b",
         "a+b*x", "a*exp(bx)", "a/(x-b)", "2024-01-05"]  # fmt: skip
CELLS = ["1\t2\n3\t4", "5", "x\ty\n1\t1\n2\t3\n3\t4", "word\n\n1e200", "1\t2\t3\t4\t5\t6"]
READINGS = [{}, {"header_row": 0}, {"header_row": 2}, {"missing": ("4",)}, {"kinds": {"1": Kind.TEXT}}]
KEYS = "F5 F6 F7 F8 F9 F11 Esc Ctrl+B Ctrl+F Ctrl+K Ctrl+D Ctrl+Shift+C Ctrl+Shift+E".split()  # noqa: SIM905
KEYS += [f"Ctrl+{n}" for n in range(1, 8)] + [f"Alt+{n}" for n in range(1, 8)]


class RandomUser:
    def __init__(self, user, seed):
        self.user, self.window, self.document = user, user.window, user.document
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.files = [user.write(name, text) for name, text in FILES.items()]

    def act(self):
        weights = {
            self.open: 1, self.read_again: 1, self.shortcut: 6, self.undo: 4, self.type: 6, self.choose: 4,
            self.press: 4, self.spin: 1, self.tick: 3, self.point: 4, self.edit_table: 2, self.save: 1,
        }  # fmt: skip
        (action,) = self.random.choices([*weights], weights.values())
        print(action.__name__, action())
        # Half of the time the next action comes while the last is still being worked on.
        self.user.settle() if self.random.random() < 0.5 else QApplication.processEvents()
        self.close_dialogs()

    def close_dialogs(self):
        while self.user.question:
            self.user.answer(self.pick([Answer.Discard, Answer.Cancel]))
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.activateWindow()
        assert "went wrong" not in self.user.text_on_show()

    def any(self, kind):
        parts = (self.window.workspace, self.window.notices)
        found = [w for part in parts for w in part.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.pick(found) if found else None

    def open(self):
        files = self.window.files
        match self.pick("ffsl"):
            case "f":
                files.open([chosen := self.pick([*self.files, *self.user.folder.glob("saved.fitscope")])])
            case "s":
                files.open_sample(chosen := self.pick([*SAMPLES]))
            case _:
                files.open_lesson(chosen := self.pick(LESSONS).path, built_in=True)
        return chosen

    def read_again(self):
        if source := self.document.source:
            options = self.pick(READINGS)
            self.window.files.read(Source(source.origin, ReadOptions(**options), source.reading))
            return options
        return None

    def shortcut(self):
        self.user.qtbot.keySequence(self.window, keys := self.pick(KEYS))
        return keys

    def undo(self):
        self.pick([self.window.commands.undo] * 2 + [self.window.commands.redo]).trigger()

    def type(self):
        if field := self.any(Field):
            text, name = self.pick(TEXTS), field.accessibleName()
            field.setFocus()
            field.selectAll()
            self.user.qtbot.keyClicks(field, text or "\b")
            self.user.qtbot.keyClick(field, Qt.Key.Key_Return)
            return name, text
        return None

    def choose(self):
        if (choice := self.any(Choice)) and choice.count():
            choice.setCurrentIndex(self.random.randrange(choice.count()))
            chosen = choice.accessibleName(), choice.currentText()
            choice.activated.emit(choice.currentIndex())
            return chosen
        return None

    def press(self):
        if button := self.any(QAbstractButton):
            name = button.accessibleName()
            button.click()
            return name
        return None

    def spin(self):
        if box := self.any(QSpinBox):
            box.stepBy(self.pick([-1, 1, 4]))

    def tick(self):
        if (ticks := self.any(TickList)) and ticks.cells.count:
            ticks.setCurrentIndex(ticks.cells.index(self.random.randrange(ticks.cells.count), 0))
            self.user.qtbot.keyClick(ticks, Qt.Key.Key_Space)

    def point(self):
        name = self.pick(self.user.staging.stage.plots)
        plot = self.user.workspace.deck.plot(name)
        places = [plot.visible_box.at(self.random.random(), self.random.random()) for _ in range(3)]
        if name == "fit" and plot.view and self.random.random() < 0.7:
            handles = [handle.pos().toTuple() for handle in plot.by_hand.handles]
            places[0] = self.pick([*zip(plot.view.train.x[:4], plot.view.train.y[:4], strict=True), *handles])
        if not (plot.isVisible() and plot.visible_box.contains(Box(*np.repeat(places[0], 2)))):
            return None
        path = self.pick([places[:1], places, [*places[:2], self.document.undo, places[2]]])
        self.user.mouse(plot, *path)
        return name, len(path)

    def edit_table(self):
        self.user.staging.show_page("data")
        table = self.user.workspace.page("data").table
        if table.isVisible():
            place = map(self.random.randrange, (table.cells.count, len(table.cells.headings)))
            table.setCurrentIndex(table.cells.index(*place))
            QGuiApplication.clipboard().setText(self.pick(CELLS))
            typed = partial(table.cells.setData, table.currentIndex(), self.pick(TEXTS))
            self.pick([typed, self.window.commands.paste.trigger])()

    def save(self):
        self.user.will_save_as("saved.fitscope")
        self.window.commands.save.trigger()

    def check(self):
        """What is on show is what the lesson gives when it is saved, opened and fitted afresh."""
        user, player = self.user, self.user.player
        user.settle()
        self.close_dialogs()
        player.pause()
        user.settle()
        save_lesson(self.document.lesson, user.folder / "check.fitscope")
        lesson = open_lesson(user.folder / "check.fitscope")
        assert (lesson.selected, lesson.notebook()) == (user.setup.selected, self.document.lesson.notebook())
        try:
            problem = lesson.experiment.problem()
        except InputError as error:
            assert str(player.trouble) == str(error)  # noqa: PT017
            return
        assert [*player.histories] == [*lesson.experiment.runs]
        figures = []
        for run, history in player.histories.items():
            step, fresh = history.at(player.cursor), History(run)
            if step:
                fresh.add(Run(problem, run, lesson.experiment.seed).advance(max(step.number, 1)))
                np.testing.assert_array_equal(step.coefficients, fresh.at(step.number).coefficients)
            result = Results(lesson.experiment, problem).of(fresh, step and fresh.at(step.number))
            figures.append(brief(result.mse) if step else "")
        self.check_views(lesson, problem, figures)

    def check_views(self, lesson, problem, figures):
        workspace = self.user.workspace
        results, fit = workspace.tabs.panel("results"), workspace.deck.plot("fit")
        if results.isVisible():
            assert [row[results.keys.index("mse")].text for row in results.rows[: len(figures)]] == figures
        if fit.isVisible():
            view = fit_view(problem, lesson.along)
            np.testing.assert_array_equal([fit.view.train.x, fit.view.train.y], [view.train.x, view.train.y])
            if fit.by_hand.active and lesson.drawing and lesson.drawing.axes == view.axis_names:
                with np.errstate(all="ignore"):
                    errors = view.train.y - lesson.drawing.intercept - lesson.drawing.slope * view.train.x
                    assert self.user.state.hand_line.mse == pytest.approx(np.mean(errors**2), nan_ok=True)
        if workspace.model.isVisible():
            model = lesson.experiment.model
            assert (workspace.model.family.key, workspace.model.loss.key) == (model.family, model.loss)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_raised_and_what_is_shown_is_a_fresh_fit(user, seed, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    user.will_save_as("saved.fitscope")
    wanderer = RandomUser(user, seed)
    user.drop(wanderer.files[seed % 4])
    user.press("Model and loss")
    user.press("By hand")
    for count in range(1, ACTIONS + 1):
        wanderer.act()
        if count % CHECK_EVERY == 0:
            wanderer.check()

    last, steps = user.document.lesson, len(user.document.steps.past)
    for travel in (user.document.undo, user.document.redo):
        for _ in range(steps):
            travel()
        wanderer.check()
    assert user.document.lesson == last
