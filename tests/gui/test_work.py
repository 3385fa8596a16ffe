"""Nothing that a lesson file stores is lost: not to the next file, a second reading, a paste or another window."""

import numpy as np
import pytest
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from engine.data.options import ReadOptions
from engine.data.ranges import CellRange
from engine.data.samples import SAMPLES
from engine.lessons.file import open_lesson, save_lesson
from engine.lessons.lesson import Lesson, Stage
from engine.running.experiment import sample_experiment
from gui.dialogs.questions import Answer
from gui.state.document import Source

BASE = "x,z,y\n1,3,2\n2,1,4\n3,4,5\n4,1,4\n5,5,5\n6,9,-200\n"


@pytest.fixture
def fitted(user):
    user.drop(user.write("base.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"))
    user.finish()
    return user


def cells(user):
    table = user.document.experiment.table
    return [[column.text(row) for column in table.columns] for row in range(table.row_count)]


def draw_line(user, intercept="2", slope="1"):
    user.press("By hand")
    user.type("Intercept", intercept)
    user.type("Slope", slope)


def type_formula(user, text="a*x^b"):
    user.press("Model and loss")
    user.choose("Shape", "formula")
    user.type("Formula", text)


def read_again(user, **options):
    source = user.document.source
    user.window.files.read(Source(source.origin, ReadOptions(**options), source.reading))
    user.settle()


def press_in_focus(user, key):
    """Where a real key goes: to the field that has the focus, which may keep it."""
    user.qtbot.keyClick(QApplication.focusWidget(), key, Qt.KeyboardModifier.ControlModifier)
    user.settle()


@pytest.mark.parametrize("work", [draw_line, type_formula])
def test_the_next_file_asks_before_it_drops_work(fitted, work):
    work(fitted)
    lesson = fitted.document.lesson
    fitted.drop(fitted.write("other.csv", BASE))
    fitted.answer(Answer.Cancel)
    assert fitted.document.lesson is lesson


def test_someone_who_only_glances_meets_no_question(user):
    for name in SAMPLES:
        user.window.files.open_sample(name)
        user.finish()
        assert not user.question
        user.plot("landscape")
        user.tab("statistics")
        for name in ("Log", "By hand", "Reset", "Step"):
            user.press(name)
        user.setup.tick(user.setup.drafts["sgd"], True)
    assert user.window.close()


def test_ctrl_z_works_from_the_field_that_was_just_typed_in(fitted):
    type_formula(fitted)
    press_in_focus(fitted, Qt.Key.Key_Z)
    assert fitted.find("Formula").text() == fitted.document.experiment.model.formula == "a*exp(b*x) + c"
    press_in_focus(fitted, Qt.Key.Key_Y)
    assert fitted.player.problem.spec.formula == "a*x^b"
    fitted.qtbot.keyClicks(fitted.find("Formula"), "+c")
    press_in_focus(fitted, Qt.Key.Key_Z)
    assert fitted.find("Formula").text() == fitted.document.experiment.model.formula == "a*x^b"


def test_a_formula_with_a_slip_outlasts_other_edits_and_a_change_of_look(fitted):
    type_formula(fitted, "a*exp(-b*x")
    fitted.setup.edit_model(loss="huber")
    fitted.window.preferences.choose(theme="dark")
    fitted.settle()
    field = fitted.find("Formula")
    assert (field.text(), field.parent().error.isVisible()) == ("a*exp(-b*x", True)
    fitted.type("Formula", "a*exp(-b*x)")
    assert fitted.document.experiment.model.formula == "a*exp(-b*x)"
    assert not field.parent().error.isVisible()


def test_delete_empties_just_the_selected_cells_as_one_step(fitted):
    table, before = fitted.page("data").table, cells(fitted)
    for place in ((0, 0), (2, 1)):
        table.selectionModel().select(table.cells.index(*place), QItemSelectionModel.SelectionFlag.Select)
    fitted.qtbot.keyClick(table, Qt.Key.Key_Delete)
    assert cells(fitted)[:3] == [["", "2"], ["2", "4"], ["3", ""]]
    fitted.document.undo()
    assert cells(fitted) == before


def test_notes_are_undone_and_redone_on_the_screen(fitted, monkeypatch):
    monkeypatch.setattr("gui.panels.lesson.PAUSE_SECONDS", 60)
    box = fitted.tab("notes").boxes["answer"]
    box.setFocus()
    fitted.qtbot.keyClicks(box, "about 0.6")
    fitted.setup.edit_model(loss="huber")
    press_in_focus(fitted, Qt.Key.Key_Z)
    assert (box.toPlainText(), fitted.document.experiment.model.loss) == ("about 0.6", "squared")
    press_in_focus(fitted, Qt.Key.Key_Z)
    assert (fitted.document.lesson.answer, fitted.staging.stage.tab, box.toPlainText()) == ("", "notes", "")
    press_in_focus(fitted, Qt.Key.Key_Y)
    fitted.qtbot.keyClicks(box, "1")
    assert fitted.document.lesson.answer == "about 0.61"


def test_a_half_typed_cell_outlasts_a_new_row_and_all_selected_rows_are_deleted(fitted):
    table = fitted.page("data").table
    table.setCurrentIndex(table.cells.index(0, 1))
    table.edit(table.currentIndex())
    fitted.qtbot.keyClicks(QApplication.focusWidget(), "7.5")
    fitted.find("Add a row").click()
    for row in (1, 3):
        table.selectionModel().select(table.cells.index(row, 0), QItemSelectionModel.SelectionFlag.Select)
    fitted.press("Delete the row")
    assert cells(fitted) == [["1", "7.5"], ["3", "5"], ["5", "5"]]


def test_one_drag_of_a_handle_is_one_undo(fitted):
    draw_line(fitted, "3", "0.2")
    fit = fitted.plot("fit")
    for drop in (0.3, 0.5):
        (x, y), _ = fit.by_hand.drawing.handles(fit.visible_box)
        fitted.mouse(fit, (x, y), (x, y - drop / 2), (x, y - drop))
    for _ in range(2):
        assert fitted.find("Slope").text() != "0.2"
        fitted.keys("Ctrl+Z")
    assert (fitted.find("Intercept").text(), fitted.find("Slope").text()) == ("3", "0.2")


def test_the_hand_line_outlasts_a_look_along_another_feature(user):
    user.drop(user.write("base.csv", BASE))
    user.choose("Along", "x")
    draw_line(user, "7")
    user.choose("Along", "x")
    assert user.find("Intercept").text() == "7"
    user.choose("Along", "z")
    assert user.find("Intercept").text() != "7"
    user.choose("Along", "x")
    user.setup.edit_model(features=("x",))
    user.settle()
    assert (user.find("Intercept").text(), user.find("Slope").text()) == ("7", "1")


def test_typing_a_slope_leaves_the_typed_intercept_as_it_was(fitted):
    draw_line(fitted, "2.123456789", "0.000000123456")
    assert fitted.find("Intercept").text() == "2.123456789"
    residuals = np.array([2, 4, 5, 4, 5]) - 2.123456789 - 1.23456e-7 * np.arange(1, 6)
    assert fitted.state.hand_line.mse == pytest.approx(np.mean(residuals**2), rel=1e-14)


@pytest.mark.parametrize("slope", ["1e200", "-1e308"])
def test_any_slope_can_be_drawn_saved_and_opened(fitted, slope):
    draw_line(fitted, "1e308", slope)
    assert "Your loss: ∞" in fitted.text_on_show()
    fitted.window.grab()
    path, _ = fitted.will_save_as("steep.fitscope"), fitted.keys("Ctrl+S")
    assert open_lesson(path).drawing.slope == float(slope)


def test_undo_in_the_middle_of_dragging_a_new_point_ends_the_drag(fitted):
    fitted.press("By hand")
    fit, original = fitted.plot("fit"), cells(fitted)
    fitted.mouse(fit, (3.5, 2.2))

    def undo_twice():
        fitted.document.undo()
        fitted.document.undo()

    fitted.mouse(fit, (3.5, 2.2), (3.5, 2.6), (3.5, 3), undo_twice, (3.5, 3.4), (3.5, 3.6))
    assert cells(fitted) == original


def test_the_highlighted_run_and_the_log_switch_come_back(fitted, start):
    fitted.setup.select(fitted.setup.drafts["pso"])
    fitted.press("Log")
    path, _ = fitted.will_save_as("mine.fitscope"), fitted.keys("Ctrl+S")
    other = start()
    other.drop(path)
    assert (other.setup.selected.solver, other.find("Log").isChecked()) == ("pso", False)
    assert not other.document.unsaved


def test_reading_again_keeps_edits_the_formula_and_the_line_and_can_be_undone(user):
    user.drop(user.write("base.csv", BASE))
    table = user.page("data").table
    table.cells.setData(table.cells.index(1, 2), "3.5")
    table.setCurrentIndex(table.cells.index(0, 0))
    user.press("Delete the row")
    user.press("Fit page")
    type_formula(user)
    draw_line(user)
    edited = cells(user)
    read_again(user, missing=("-200",))
    assert not user.question
    assert [row[2] for row in cells(user)] == ["3.5", "5", "4", "5", ""]
    assert (user.player.problem.spec.formula, user.find("Slope").text()) == ("a*x^b", "1")
    assert user.document.unsaved
    user.keys("Ctrl+Z")
    assert (cells(user), user.document.source.options.missing) == (edited, ())


def test_edits_that_have_no_place_in_a_new_reading_are_one_click_away(fitted):
    table = fitted.page("data").table
    table.cells.setData(table.cells.index(0, 1), "2.5")
    read_again(fitted, header_row=2)
    assert "have no place" in fitted.text_on_show()
    fitted.press("Undo")
    assert cells(fitted)[0] == ["1", "2.5"]


def test_work_that_had_no_place_in_one_reading_returns_in_the_next(user):
    user.drop(user.write("base.csv", BASE))
    user.page("data").table.cells.edited(4, 2, "7.5")
    user.setup.edit_model(target="z", features=("y",))
    read_again(user, cell_range=CellRange(1, 1, 4, 2))
    user.plot("landscape")
    read_again(user)
    assert (cells(user)[4], user.document.experiment.model.features) == (["5", "5", "7.5"], ("y",))
    assert "landscape" in user.staging.stage.plots


def test_the_undo_of_a_message_takes_back_the_reading_and_not_a_later_look(fitted):
    fitted.page("data").table.cells.edited(4, 1, "7.5")
    read_again(fitted, cell_range=CellRange(1, 1, 4, 2))
    fitted.plot("landscape")
    fitted.window.state.notice.action()
    assert cells(fitted)[4] == ["5", "7.5"]


def test_pasted_data_are_not_dropped_unasked(user):
    user.window.files.read(Source(BASE))
    user.settle()
    user.drop(user.write("other.csv", BASE))
    user.answer(Answer.Cancel)
    assert user.document.source.origin == BASE


def test_cells_pasted_in_the_table_go_into_it_as_one_step(fitted):
    original, table = cells(fitted), fitted.page("data").table
    table.setCurrentIndex(table.cells.index(4, 0))
    QGuiApplication.clipboard().setText("6\t7\r\n8\t9.5\r\n")
    fitted.keys("Ctrl+V")
    assert cells(fitted) == [*original[:4], ["6", "7"], ["8", "9.5"]]
    assert fitted.player.problem.rows_used == 6
    fitted.keys("Ctrl+Z")
    assert cells(fitted) == original


def test_cells_that_do_not_fit_in_the_table_can_be_opened_as_new_data(fitted):
    original, table = cells(fitted), fitted.page("data").table
    QGuiApplication.clipboard().setText(BASE.replace(",", "\t"))
    fitted.keys("Ctrl+V")
    assert "first click the cell" in fitted.text_on_show()
    table.setCurrentIndex(table.cells.index(0, 0))
    fitted.keys("Ctrl+V")
    assert ("3 columns wide" in fitted.text_on_show(), cells(fitted)) == (True, original)
    fitted.press("Open them as new data")
    assert fitted.document.experiment.table.names == ["x", "z", "y"]


def test_a_copy_of_the_table_has_every_row(user):
    lines = [f"{row}\t{'东' if row % 2 else 'west'}\t{row / 7 + 0.01!r}" for row in range(20_640)]
    user.drop(user.write("long.txt", "\n".join(["x\tside\ty", *lines])))
    table = user.page("data").table
    table.setFocus()
    table.selectAll()
    press_in_focus(user, Qt.Key.Key_C)
    assert QGuiApplication.clipboard().text().splitlines() == lines
    table.clearSelection()
    for row, place in ((5, 0), (2, 1)):
        table.selectionModel().select(table.cells.index(row, place), QItemSelectionModel.SelectionFlag.Select)
    press_in_focus(user, Qt.Key.Key_C)
    assert QGuiApplication.clipboard().text().splitlines() == ["2\twest", "5\t东"]


def test_a_click_on_a_heading_or_a_row_number_selects_its_line(fitted):
    table = fitted.page("data").table
    for header, copied in ((table.horizontalHeader(), "1\n2\n3\n4\n5"), (table.verticalHeader(), "1\t2")):
        fitted.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
        table.setFocus()
        press_in_focus(fitted, Qt.Key.Key_C)
        assert QGuiApplication.clipboard().text() == copied


def test_two_windows_do_not_write_over_each_other(fitted, start):
    path, _ = fitted.will_save_as("shared.fitscope"), fitted.keys("Ctrl+S")
    other = start()
    other.drop(path)
    for student in "AB":
        other.document.change(student=student)
        other.window.files.save()
    other.settle()
    assert not other.question

    fitted.document.change(student="C")
    for answer, kept in ((Answer.Cancel, "B"), (Answer.Save, "B")):
        copy = fitted.will_save_as("copy.fitscope")
        fitted.window.files.save()
        fitted.settle()
        assert "has changed since" in fitted.question.text()
        fitted.answer(answer)
        assert open_lesson(path).student == kept
    assert (open_lesson(copy).student, fitted.document.path, fitted.document.unsaved) == ("C", copy, False)

    save_lesson(fitted.document.lesson, path)
    other.window.files.save()
    other.settle()
    other.answer(Answer.Yes)
    assert open_lesson(path).student == "B"


def test_opening_the_open_lesson_again_shows_what_was_just_saved(fitted):
    path, _ = fitted.will_save_as("mine.fitscope"), fitted.keys("Ctrl+S")
    fitted.document.change(student="A")
    fitted.drop(path)
    fitted.answer(Answer.Save)
    assert (fitted.document.lesson.student, fitted.document.steps.past) == ("A", [])


def test_a_65th_run_is_refused_in_words(fitted):
    fitted.only("batch-gd")
    fitted.player.reset()
    fitted.type("Learning rate", " ".join(f"0.{number:03}" for number in range(1, 65)))
    fitted.setup.tick(fitted.setup.drafts["pso"], True)
    fitted.settle()
    assert "64 runs at most" in fitted.text_on_show()
    fitted.setup.edit_model(loss="huber")
    assert (len(fitted.document.experiment.runs), fitted.document.experiment.model.loss) == (64, "huber")


def test_a_tiny_rate_for_huge_data_can_be_taken(user):
    user.drop(user.write("huge.csv", "x,y\n1e60,2\n2e60,4\n3e60,5\n4e60,4\n5e60,9\n"))
    user.only("batch-gd")
    user.setup.edit_model(intercept=False)
    user.setup.replace_run(user.setup.selected, [user.setup.selected.changed(rate=0.01, scale=False)])
    user.finish()
    user.press("Use 9.1×10⁻¹²²")
    user.finish()
    assert user.player.shown.steps[-1].coefficients[-1] == pytest.approx(86 / 55 * 1e-60, rel=1e-2, abs=0)


def test_a_lesson_with_no_plots_opens_on_the_fit(user):
    stage = Stage()
    object.__setattr__(stage, "plots", ())
    save_lesson(Lesson(sample_experiment("seven"), stage=stage), user.folder / "bare.fitscope")
    user.drop(user.folder / "bare.fitscope")
    for keys in ("Ctrl+Shift+C", "Ctrl+F", "Ctrl+F"):
        user.keys(keys)
    assert user.workspace.deck.shown == ("fit",)
