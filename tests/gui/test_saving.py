import csv
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from engine.lessons.builtin import LESSONS
from engine.lessons.file import LessonFile, open_lesson
from engine.marking import replay

BASE = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"
Answer = QMessageBox.StandardButton
DESCENT_BLUE = (0, 0x72, 0xB2)


@pytest.fixture
def fitted(user):
    user.drop(user.write("base.csv", BASE))
    user.finish()
    return user


def hold_saves(monkeypatch, go_on):
    save = LessonFile.save
    monkeypatch.setattr(LessonFile, "save", lambda *arguments: go_on.wait(60) and save(*arguments))


def last_coefficients(user):
    return [history.steps[-1].coefficients.tolist() for history in user.player.histories.values()]


def test_a_saved_lesson_gives_the_same_run_without_its_csv(fitted, start):
    fitted.tab("notes").boxes["answer"].setPlainText("斜率是 0.6")
    path = fitted.will_save_as("mine.fitscope")
    fitted.keys("Ctrl+S")
    assert not fitted.document.unsaved
    (fitted.folder / "base.csv").unlink()
    other = start()
    other.drop(path)
    other.press("Run")
    other.finish()
    assert last_coefficients(other) == last_coefficients(fitted)
    assert other.tab("notes").boxes["answer"].toPlainText() == "斜率是 0.6"


def test_unsaved_edits_are_never_dropped_without_asking(fitted):
    fitted.tab("notes").lines["student"].setText("A")
    assert not fitted.window.close()
    fitted.answer(Answer.Cancel)
    fitted.drop(fitted.write("other.csv", "a,b\n1,1\n2,3\n"))
    fitted.answer(Answer.Cancel)
    assert fitted.document.lesson.student == "A"

    path = fitted.will_save_as("kept.fitscope")
    fitted.drop(fitted.folder / "other.csv")
    fitted.answer(Answer.Save)
    assert open_lesson(path).student == "A"
    assert fitted.player.problem.target.name == "b"


def test_quitting_lets_a_save_finish(fitted, monkeypatch):
    go_on = threading.Event()

    hold_saves(monkeypatch, go_on)
    path = fitted.will_save_as("kept.fitscope")
    fitted.window.files.save()
    assert not fitted.window.close()
    go_on.set()
    fitted.wait(fitted.window.isHidden)
    assert open_lesson(path).experiment.table.row_count == 5


def test_a_slow_save_does_not_claim_the_next_document(fitted, monkeypatch):
    go_on = threading.Event()
    hold_saves(monkeypatch, go_on)
    fitted.will_save_as("first.fitscope")
    fitted.window.files.save()
    fitted.window.files.open_sample("seven")
    fitted.wait(lambda: fitted.document.experiment.table.row_count == 7)
    go_on.set()
    fitted.settle()
    assert fitted.document.path is None


def test_a_cell_being_typed_and_the_hand_drawn_line_are_saved_and_marked(fitted):
    fitted.press("By hand")
    fitted.type("Intercept", "2")
    fitted.type("Slope", "1")
    table = fitted.page("data").table
    table.setCurrentIndex(table.cells.index(4, 1))
    table.edit(table.currentIndex())
    fitted.qtbot.keyClicks(QApplication.focusWidget(), "7")
    path = fitted.will_save_as("mine.fitscope")
    fitted.keys("Ctrl+S")
    assert open_lesson(path).experiment.table.column("y").values.tolist() == [2, 4, 5, 4, 7]
    by_hand = replay([path])[0]
    assert (str(by_hand.solver), by_hand.mse) == ("By hand", pytest.approx(1.0))


def test_reading_again_keeps_the_notes_and_still_guards_them(fitted):
    fitted.tab("notes").boxes["notes"].setPlainText("Residuals are vertical.")
    fitted.press("Change…")
    dialog = fitted.window.findChild(QDialog)
    fitted.type("Also missing", "2", dialog, enter=False)
    fitted.press("Read again", dialog)
    assert fitted.player.problem.rows_used == 3
    assert fitted.document.lesson.notes == "Residuals are vertical."
    assert fitted.document.unsaved


def test_a_change_of_look_cancels_a_film_and_says_so(fitted):
    path = fitted.will_save_as("run.gif")
    fitted.window.export.animation()
    fitted.wait(lambda: fitted.player.cursor)
    fitted.keys("Ctrl+D")
    assert "cancelled" in fitted.text_on_show()
    assert fitted.player.cursor is None
    assert not path.exists()


def test_exports_follow_a_rewind(fitted):
    fitted.only("batch-gd")
    fitted.player.rewind(3)
    results, _ = fitted.will_save_as("results.csv"), fitted.keys("Ctrl+Shift+T")
    (row,) = csv.DictReader(results.read_text(encoding="utf-8-sig").splitlines())
    assert (row["Steps"], row["Outcome"]) == ("3", "not finished")


def test_a_failed_save_keeps_the_work_open(fitted):
    fitted.tab("notes").lines["student"].setText("A")
    fitted.will_save_as("no such folder/kept.fitscope")
    fitted.window.close()
    fitted.answer(Answer.Save)
    assert fitted.window.isVisible()
    assert fitted.document.unsaved
    assert fitted.state.notice.bad
    path = fitted.will_save_as("kept.fitscope")
    fitted.press("Save lesson as…")
    assert open_lesson(path).student == "A"


def test_a_read_only_lesson_is_saved_as_a_copy(fitted, monkeypatch):
    received, _ = fitted.will_save_as("task.fitscope"), fitted.keys("Ctrl+S")
    received.chmod(0o444)
    asked = []

    def dialog(parent, title, suggestion, kinds):
        asked.append((title, Path(suggestion).name))
        return str(fitted.folder / Path(suggestion).name), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", dialog)
    fitted.drop(received)
    for student in "AB":
        fitted.tab("notes").lines["student"].setText(student)
        fitted.keys("Ctrl+S")
    assert asked == [("“task.fitscope” is read-only, so save a copy", "task-copy.fitscope")]
    assert open_lesson(fitted.folder / "task-copy.fitscope").student == "B"
    assert open_lesson(received).student == ""


def test_a_dropped_folder_is_marked_into_one_table(fitted):
    (fitted.folder / "class").mkdir()
    fitted.only("least-squares")
    for name in "AB":
        fitted.document.change(student=name)
        fitted.will_save_as(f"class/{name}.fitscope")
        fitted.keys("Ctrl+Shift+S")
    fitted.write("class/C.fitscope", "damaged")
    fitted.drop(fitted.folder / "class")
    rows = fitted.window.findChild(QDialog).rows
    assert [(row.student, row.mse) for row in rows] == [
        ("A", pytest.approx(0.48)),
        ("B", pytest.approx(0.48)),
        ("", None),
    ]


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_each_lesson_is_one_click_from_the_first_screen(user, number):
    user.press(f"{number + 1}. {LESSONS[number].title}")
    assert "Try:" in user.text_on_show()
    assert user.workspace.deck.shown == user.staging.stage.plots
    user.press("Run")
    user.finish()
    assert all(history.outcome for history in user.player.histories.values())
    assert user.state.notice is None


def test_plots_export_as_png_svg_and_to_the_clipboard(fitted):
    png, _ = fitted.will_save_as("plots.png"), fitted.keys("Ctrl+E")
    assert DESCENT_BLUE in {colour for _, colour in Image.open(png).convert("RGB").getcolors(2**24)}
    svg, _ = fitted.will_save_as("plots.svg"), fitted.keys("Ctrl+E")
    texts = "".join(ElementTree.parse(svg).getroot().itertext())
    assert "Batch descent" in texts
    assert "Steps" in texts
    fitted.keys("Ctrl+Shift+C")
    assert QGuiApplication.clipboard().image().size().toTuple() == Image.open(png).size


def test_the_run_exports_as_a_film(fitted):
    path = fitted.will_save_as("run.gif")
    fitted.keys("Ctrl+Shift+G")
    fitted.wait(path.exists)
    with Image.open(path) as film:
        assert film.n_frames > 20
    assert fitted.player.cursor is None


def test_text_exports(fitted):
    fitted.only("least-squares")
    fitted.keys("Ctrl+Shift+E")
    assert QGuiApplication.clipboard().text() == "y = 2.2 + 0.6*x"
    results, _ = fitted.will_save_as("results.csv"), fitted.keys("Ctrl+Shift+T")
    (row,) = csv.DictReader(results.read_text(encoding="utf-8-sig").splitlines())
    assert float(row["MSE"]) == pytest.approx(0.48)
    report, _ = fitted.will_save_as("report.html"), fitted.keys("Ctrl+Shift+W")
    assert report.read_text(encoding="utf-8").count("data:image/png;base64") == 2
    script, _ = fitted.will_save_as("run.py"), fitted.keys("Ctrl+Shift+Y")
    printed = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
    assert [float(line.split()[-1]) for line in printed.splitlines()[-3:]] == pytest.approx([2.2, 0.6, 0.48])


def test_copied_latex_says_what_chinese_names_need(user):
    for heading, expected in {
        "Δ,θ": r"\theta = 2.2 + 0.6 \cdot \Delta",
        "面积,y": "% Chinese names need XeLaTeX and \\usepackage{ctex}.\n" r"y = 2.2 + 0.6 \cdot \text{面积}",
    }.items():
        user.drop(user.write("base.csv", BASE.replace("x,y", heading)))
        user.finish()
        user.only("least-squares")
        user.keys("Ctrl+Shift+L")
        assert QGuiApplication.clipboard().text() == expected
        assert ("XeLaTeX" in user.text_on_show()) == ("XeLaTeX" in expected)


def test_an_export_never_writes_over_the_data(fitted):
    path = fitted.will_save_as("base.csv")
    fitted.keys("Ctrl+Shift+T")
    assert path.read_text() == BASE
    assert "holds your data" in fitted.text_on_show()


def test_copied_cells_have_every_digit_and_no_formula(user):
    user.drop(user.write("base.csv", "=1+1,y\n1,1\n2,1\n4,2\n"))
    user.only("least-squares")
    table = user.tab("statistics").table
    table.selectAll()
    user.qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    name, slope, *_ = QGuiApplication.clipboard().text().splitlines()[1].split("\t")
    assert (name, float(slope)) == ("'=1+1", pytest.approx(5 / 14, rel=1e-15))
