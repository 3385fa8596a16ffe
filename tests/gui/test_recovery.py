import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engine.data.edits import move_row
from engine.lessons.file import open_lesson, save_lesson
from engine.lessons.lesson import Lesson
from engine.running.experiment import sample_experiment
from gui.dialogs.questions import Answer

DOOMED = """
import sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
import gui.state.recovery
from engine.lessons.lesson import Lesson
from engine.running.experiment import sample_experiment
from gui.shell.window import Window

gui.state.recovery.own_folder = lambda: Path(sys.argv[1], "own")
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
application = QApplication([])
window = Window()
window.document.open(Lesson(sample_experiment("seven")))
window.document.change(answer="斜率是 6.6")
application.exec()
"""


def drafts(folder):
    return sorted(folder.glob("own/drafts/*/*.work"))


def kept(user):
    """Waits until the draft holds the work as it stands."""
    user.wait(lambda: not user.state.recovery._timer.isActive() and not user.state.jobs.busy)
    user.settle()  # Qt shows a new message a turn after it is made.


def crash(user):
    """The window does nothing more, and the system takes its lock away."""
    kept(user)
    user.state.recovery.draft.lock.unlock()
    user.state.recovery.shut_down = lambda: None


def restart(start):
    user = start()
    user.window.leftovers.look()
    user.settle()
    return user


@pytest.fixture
def worked(user):
    user.open_sample("seven")
    user.document.change(answer="6.6")
    return user


def test_the_work_of_a_killed_process_is_offered_and_that_of_a_living_one_is_not(start, tmp_path):
    with subprocess.Popen([sys.executable, "-c", DOOMED, tmp_path], cwd=Path(__file__).parents[2]) as process:
        try:
            first = start()
            first.wait(lambda: drafts(tmp_path))
            assert not restart(start).question
        finally:
            process.kill()
    user = restart(start)
    assert "“seven-points”" in user.question.text()
    user.answer(Answer.Open)
    assert (user.document.lesson.answer, user.document.unsaved) == ("斜率是 6.6", True)
    assert user.player.problem.optimum.coefficients[1] == pytest.approx(6.535714)


def test_the_latest_work_comes_back_even_after_a_second_crash(worked, start):
    kept(worked)
    worked.document.edit(table=move_row(worked.document.experiment.table, 0, {"y": 1.5}))
    kept(worked)
    worked.setup.edit_model(loss="huber")
    crash(worked)
    for _ in range(2):
        user = restart(start)
        user.answer(Answer.Open)
        experiment = user.document.experiment
        assert (experiment.table.column("y").values[0], experiment.model.loss) == (1.5, "huber")
        crash(user)
    assert len(drafts(worked.folder)) == 1


def test_recovered_work_is_saved_to_its_own_file_unless_that_has_changed(worked, start):
    path, _ = worked.will_save_as("mine.fitscope"), worked.keys("Ctrl+S")
    worked.document.change(answer="6.5")
    crash(worked)
    save_lesson(Lesson(sample_experiment("seven"), answer="other"), path)
    user = restart(start)
    user.answer(Answer.Open)
    user.window.files.save()
    user.settle()
    user.answer(Answer.Yes)
    assert (open_lesson(path).answer, drafts(user.folder)) == ("6.5", [])


def test_not_now_keeps_a_draft_and_discard_ends_it(worked, start):
    crash(worked)
    restart(start).answer(Answer.Cancel)
    restart(start).answer(Answer.Discard)
    assert not restart(start).question
    assert list(worked.folder.glob("own/drafts/*")) == []


def test_a_damaged_draft_is_named_and_the_next_is_offered(worked, start):
    crash(worked)
    os.utime(good := drafts(worked.folder)[0], (time.time() - 60,) * 2)
    other = start()
    other.open_sample("eight")
    other.document.change(answer="lost")
    crash(other)
    (damaged,) = {*drafts(worked.folder)} - {good}
    damaged.write_bytes(b"")
    user = restart(start)
    user.answer(Answer.Open)
    assert "“eight-points” could not be recovered" in user.text_on_show()
    user.answer(Answer.Open)
    assert user.document.lesson.answer == "6.6"


@pytest.mark.parametrize("end", ["undo", "save", "quit"])
def test_no_draft_outlives_its_need(worked, end):
    kept(worked)
    assert drafts(worked.folder)
    if end == "quit":
        worked.window.close()
        worked.answer(Answer.Discard)
        worked.wait(worked.window.isHidden)
    else:
        worked.will_save_as("mine.fitscope")
        worked.keys({"undo": "Ctrl+Z", "save": "Ctrl+S"}[end])
    assert list(worked.folder.glob("own/drafts/*")) == []


def test_old_and_unfinished_drafts_are_cleared_away(worked, start):
    crash(worked)
    long_ago = time.time() - 91 * 86400
    os.utime(drafts(worked.folder)[0], (long_ago, long_ago))
    (worked.folder / "own" / "drafts" / "unfinished").mkdir()
    assert not restart(start).question
    assert list(worked.folder.glob("own/drafts/*")) == []


def test_the_user_is_told_when_no_draft_can_be_kept(worked):
    worked.write("own", "a file where the folder should be")
    kept(worked)
    assert "cannot be kept safe" in worked.text_on_show()
