import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QFont, QFontDatabase
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from engine.lessons.builtin import LESSONS
from engine.solvers.registry import SOLVERS
from gui.panels.data import Origin
from gui.panels.tabs import TABS
from gui.plots.axes import Axis
from gui.plots.pictures import Picture
from gui.widgets import Fold, button
from tests.gui.clipping import clipped, clipped_cells

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
)


def controls(user):
    def own(widget):
        inner = isinstance(widget.parent(), QAbstractSpinBox | QAbstractItemView) or isinstance(
            widget, QScrollBar | QHeaderView
        )
        return isinstance(widget, CONTROLS) and widget.isVisible() and not inner

    return list(filter(own, user.window.findChildren(QWidget)))


def unfold_everything(user):
    for fold in user.window.findChildren(Fold):
        fold.unfold(True)
    user.settle()


def test_the_language_switches_without_losing_work(user):
    user.drop(user.write("gaps.csv", "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n6,\n"))
    user.finish()
    histories = list(user.player.histories.values())
    user.press("中文")
    assert user.find("运行")
    assert "Rows left out" not in user.text_on_show()
    assert "“y”" in user.text_on_show()
    assert list(user.player.histories.values()) == histories
    user.press("English")
    assert user.results()[0]["Equation"] == "y = 2.2 + 0.6·x"


def test_the_price_axis_has_its_labels_in_every_frame(user, monkeypatch):
    def draw(axis, painter, line, marks, labels):
        if axis.orientation == "left" and axis.title.startswith("price"):
            frames.append([text for _, _, text in labels])
        original(axis, painter, line, marks, labels)

    frames, original = [], Axis.drawPicture
    monkeypatch.setattr(Axis, "drawPicture", draw)
    user.open_sample("houses")
    user.keys("Ctrl+L")
    plot = user.plot("fit")
    # Painted at once, as on a machine that is too busy to lay out first.
    plot.view_box.setYRange(0, 70_000_000, padding=0.1)
    plot.canvas.viewport().repaint()
    assert "60,000,000" in frames[-1]
    assert min(map(len, frames)) >= 4


@pytest.mark.parametrize("name", ["fit", "loss"])
@pytest.mark.parametrize("sharpness", [2, 4])
def test_lines_are_as_wide_at_any_pixel_density(user, name, sharpness):
    user.open_sample("seven")
    user.keys("Ctrl+B")
    user.type("Slope", "0")
    user.type("Intercept", "105" if name == "fit" else "140")
    user.press("Run")
    user.finish()
    image = Picture(user.workspace.deck, name).image(sharpness)
    down = [image.pixelColor(image.width() * 7 // 8, y) for y in range(image.height())]
    # The line drawn by hand is level on both plots, and has almost no green.
    width = sum(1 for colour in down if colour.red() > 190 and colour.green() < 140 and colour.blue() > 80)
    assert width / sharpness == pytest.approx(2.4 * {"fit": 1.2, "loss": 0.8}[name], abs=0.7)


def test_macos_moves_only_about_and_quit_to_the_applications_menu(user):
    roles = {action.text(): action.menuRole() for action in user.window.commands.all}
    assert "About the solver" in roles
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "About Fitscope": QAction.MenuRole.AboutRole,
        "Quit": QAction.MenuRole.QuitRole,
    }


def test_language_theme_size_and_recent_files_are_remembered(start):
    first = start()
    path = first.write("a, b.csv", "x,y\n1,2\n2,4\n3,5\n")
    first.drop(path)
    first.keys("Ctrl+D")
    first.keys("Ctrl+L")
    first.window.resize(790, 600)
    first.window.close()
    second = start()
    assert (second.state.preferences.language, second.state.theme.dark) == ("zh_CN", True)
    assert second.state.preferences.recent_files == [path]
    second.window.restoreGeometry(second.state.preferences.geometry)
    assert second.window.height() == 600


def test_the_projector_keeps_only_the_main_controls(user):
    user.open_sample("seven")
    usual = user.find("Learning rate").font().pixelSize()
    user.keys("F11")
    names = {control.accessibleName() for control in controls(user)}
    assert names == {
        "Run",
        "Pause",
        "Step back",
        "Step",
        "Reset",
        "Timeline",
        "Data page",
        "Fit page",
        "Compare page",
        "Plots",
        "Solvers",
        "Learning rate",
        "Scale the features",
        "Update rule",
        "Duplicate",
        "Projector",
        "Fill the window",
    }
    assert user.find("Learning rate").font().pixelSize() >= 1.3 * usual
    user.keys("F5")
    user.finish()
    user.keys("Esc")
    assert user.find("Speed")


def test_no_stray_window_flashes_up(user, qapp):
    class Spy(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
                shown.append(watched)
            return False

    shown, spy = [], Spy()
    qapp.installEventFilter(spy)
    user.keys("Ctrl+D")
    user.window.files.open_lesson(LESSONS[0].path, built_in=True)
    user.settle()
    user.keys("Ctrl+L")
    qapp.removeEventFilter(spy)
    assert user.state.preferences.language == "zh_CN"
    assert shown == []


def test_any_plot_fills_the_window(user):
    user.open_sample("seven")
    user.press("Fill the window", user.plot("loss"))
    assert user.workspace.deck.plot("loss").width() > 0.95 * user.window.width()
    user.keys("Esc")
    assert user.workspace.deck.shown == ("fit", "loss")


def test_every_control_has_a_name_and_takes_the_keyboard(user):
    user.open_sample("houses")
    user.setup.edit_model(family="formula", formula="a*x^b", loss="huber")
    user.staging.toggle_by_hand()
    for tab, solver in zip([*TABS, *TABS], SOLVERS, strict=False):
        user.tab(tab)
        user.setup.select(user.setup.drafts[solver])
        unfold_everything(user)
        for control in controls(user):
            assert control.accessibleName(), control
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()
    shortcuts = [action.shortcut().toString() for action in user.window.commands.all]
    assert all(shortcuts)
    assert len(set(shortcuts)) == len(shortcuts)


def test_the_check_for_clipping_notices_it(user):
    user.open_sample("seven")
    assert clipped(user.window) == []
    chip, count = user.find("By hand"), user.workspace.findChild(Origin).count
    chip.setFixedWidth(chip.width() - 12)
    count.setText("many words " * 20)
    count.setFixedHeight(count.height())
    user.window.tools.addWidget(button("too long " * 40, print))
    results = user.tab("results")
    assert {found[:16] for found in clipped(user.window)} == {
        "QToolButton: By ",
        "QLabel: many wor",
        "Tool bar: too lo",
    }
    results.table.setColumnWidth(0, 70)
    assert "Least squares" in clipped_cells(results.table, [0])


@pytest.fixture(params=["Liberation Sans", "DejaVu Sans", None], ids=["narrow", "wide", "own"])
def font(request, qapp, monkeypatch):
    """The system's own font stands in where the other two are not installed."""
    installed = [name for name in ("Liberation Sans", "DejaVu Sans") if QFontDatabase.hasFamily(name)]
    if request.param not in (installed or [None]):
        pytest.skip("The installed fonts are tested.")
    if request.param:
        monkeypatch.setattr(QFontDatabase, "systemFont", lambda _: QFont(request.param))
    return request.param


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("projector", [False, True])
def test_nothing_is_clipped_on_a_small_screen(font, user, language, projector):
    def look(where):
        for size in ((1280, 650), (1024, 700)):
            user.window.resize(*size)
            user.settle()
            assert user.window.size().toTuple() == size, where
            found = clipped(user.window)
            if (results := user.workspace.tabs.panel("results")).isVisible():
                shown = [
                    place for place in range(len(results.keys)) if not results.table.isColumnHidden(place)
                ]
                found += clipped_cells(
                    results.table, [place for place in shown if results.keys[place] != "equation"]
                )
            faults.extend((where, size, text) for text in found)

    faults = []
    user.state.preferences.projector = projector
    user.state.preferences.choose(language=language)
    user.open_sample("houses")
    assert not font or user.workspace.fontInfo().family() == font
    user.player.run()
    user.finish()
    unfold_everything(user)
    for tab in TABS:
        user.tab(tab)
        look(tab)
    user.only("ga")
    user.plot("inside")
    user.window.commands.step.trigger()
    look("a child")
    for lesson in (LESSONS[0], LESSONS[4], LESSONS[-1], LESSONS[1]):
        user.document.give_up()
        user.window.files.open_lesson(lesson.path, built_in=True)
        user.settle()
        look(f"{lesson.name}, at its start")
        user.player.run()
        user.finish()
        unfold_everything(user)
        look(lesson.name)
    user.staging.set_stage(plots=("fit", "loss", "landscape"), tab="results")
    look("three plots")
    user.staging.set_stage(plots=("fit", "loss", "inside"), tab="step")
    look("inside")
    user.setup.tick(user.setup.drafts["pso"], True)
    user.workspace.lesson.unfold(True)
    for page in ("data", "compare"):
        user.page(page)
        look(page)
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_results_of_five_runs_need_no_scrolling(user, language):
    user.state.preferences.choose(language=language)
    user.open_sample("houses")
    user.only("least-squares", "batch-gd", "minibatch-gd", "pso", "sa")
    user.player.run()
    user.finish()
    assert user.tab("results").table.verticalScrollBar().maximum() == 0
