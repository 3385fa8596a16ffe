"""The three pages, the lesson's column, and the keys that lead to them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit

from engine.lessons.builtin import LESSONS
from gui.dialogs.manual import Manual
from gui.plots.pictures import Picture

GAPS = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n6,\n"


@pytest.fixture
def fitted(user):
    user.drop(user.write("gaps.csv", GAPS))
    user.finish()
    return user


def pages_on_show(user):
    return [name for name, page in user.workspace.pages.items() if page.isVisible()]


@pytest.mark.parametrize("projector", [False, True])
def test_turning_a_page_is_no_work_and_no_step_to_undo(fitted, projector):
    if projector:
        fitted.keys("F11")
    for name, keys in (("data", "F2"), ("compare", "F4"), ("fit", "F3"), ("data", "Alt+5")):
        fitted.keys(keys)
        assert pages_on_show(fitted) == [name]
        fitted.press(f"{name.title()} page")
        assert [page for page, action in fitted.window.commands.pages.items() if action.isChecked()] == [name]
    assert (fitted.document.unsaved, fitted.window.commands.undo.isEnabled()) == (False, False)


def test_a_drop_on_another_page_lands_on_fit_and_runs(fitted):
    fitted.page("data")
    fitted.drop(fitted.write("other.csv", "a,b\n1,3\n2,5\n3,7\n"))
    fitted.finish()
    assert pages_on_show(fitted) == ["fit"]


def test_the_data_page_says_what_was_read_and_left_out(fitted):
    table = fitted.page("data").table
    assert "6 rows · 1 left out" in fitted.text_on_show()
    assert "“y” has no value" in fitted.text_on_show()
    assert fitted.find("Change…")
    assert table.height() > 0.75 * fitted.window.height()
    fitted.setup.edit_model(family="formula", formula="a*(x")
    fitted.settle()
    assert str(fitted.player.trouble) in fitted.text_on_show()


def test_f2_in_the_table_edits_the_cell(fitted):
    table = fitted.page("data").table
    table.setCurrentIndex(table.cells.index(1, 1))
    table.setFocus()
    fitted.qtbot.keyClick(table, Qt.Key.Key_F2)
    editor = QApplication.focusWidget()
    assert (isinstance(editor, QLineEdit), editor.text()) == (True, "4")


@pytest.mark.parametrize("keys", ["F5", "F7", "F9", "Ctrl+1", "Ctrl+B", "Ctrl+F", "Alt+3"])
def test_what_shows_on_the_fit_page_turns_to_it(fitted, keys):
    fitted.page("data")
    fitted.keys(keys)
    assert (pages_on_show(fitted), fitted.staging.stage.plots) == (["fit"], ("fit", "loss"))


def test_a_picture_asked_for_on_the_data_page_shows_the_edit(fitted):
    before = Picture(fitted.workspace.deck).image()
    table = fitted.page("data").table
    table.cells.setData(table.cells.index(1, 1), "40")
    fitted.finish()
    QGuiApplication.clipboard().clear()
    fitted.keys("Ctrl+Shift+C")
    fitted.wait(lambda: not QGuiApplication.clipboard().image().isNull())
    copied = QGuiApplication.clipboard().image()
    assert copied.convertToFormat(before.format()) == Picture(fitted.workspace.deck).image() != before


def test_the_released_shortcuts_stay(fitted):
    commands = fitted.window.commands
    plots = {action.shortcut().toString(): name for name, action in commands.plots.items()}
    assert [plots[f"Ctrl+{n}"] for n in range(1, 7)] == [
        "fit",
        "loss",
        "landscape",
        "actual",
        "residuals",
        "cost",
    ]
    for number, tab in {
        2: "step",
        3: "statistics",
        4: "predict",
        6: "about",
        7: "notes",
        1: "results",
    }.items():
        fitted.keys(f"Alt+{number}")
        assert fitted.workspace.tabs.panel(tab).isVisible()


def test_f1_opens_the_manual_before_there_are_data(user):
    user.keys("F1")
    assert user.window.findChild(Manual).isVisible()


def test_a_lesson_stands_right_of_the_plots_on_every_page_and_folds_away(user):
    user.window.files.open_lesson(LESSONS[1].path, built_in=True)
    user.settle()
    deck, lesson = user.workspace.deck, user.workspace.lesson
    assert lesson.mapToGlobal(lesson.rect().topLeft()).x() > deck.mapToGlobal(deck.rect().topRight()).x()
    for page in ("data", "compare", "fit"):
        user.page(page)
        assert "Three learning rates" in user.text_on_show()
    before = deck.size()
    user.press("Fold the lesson away")
    assert (deck.width() > before.width() + 150, deck.height()) == (True, before.height())
    assert "Three learning rates" not in user.text_on_show()
    user.press("Show the lesson")
    assert deck.size() == before


def test_on_a_small_projector_the_lesson_and_the_side_bar_take_turns(user):
    user.open_sample("seven")
    user.keys("F11")
    user.window.resize(1024, 700)
    user.window.files.open_lesson(LESSONS[1].path, built_in=True)
    user.settle()
    workspace = user.workspace
    assert (workspace.lesson.notes.isVisible(), workspace.sidebar.isVisible()) == (True, False)
    user.step()
    assert (workspace.lesson.notes.isVisible(), workspace.sidebar.isVisible()) == (False, True)


def test_the_inside_plot_brings_its_working_and_keeps_it_when_it_fills_the_window(fitted):
    fitted.keys("Ctrl+7")
    working = fitted.workspace.tabs.panel("step")
    assert (working.isVisible(), working.height() >= 190) == (True, True)
    fitted.tab("statistics")
    fitted.press("Fill the window", fitted.plot("inside"))
    assert working.isVisible()
    assert min(working.height(), fitted.plot("inside").height()) > 0.7 * fitted.window.height()
    fitted.keys("Esc")
    assert fitted.workspace.tabs.panel("statistics").isVisible()
    fitted.press("Fill the window", fitted.plot("loss"))
    assert not fitted.workspace.tabs.isVisible()


def test_the_plots_that_make_room_for_the_inside_plot_come_back(fitted):
    fitted.keys("Ctrl+3")
    fitted.keys("Ctrl+7")
    assert fitted.workspace.deck.shown == ("inside",)
    fitted.keys("Ctrl+7")
    assert (fitted.workspace.deck.shown, fitted.staging.tab) == (("fit", "loss", "landscape"), "results")
