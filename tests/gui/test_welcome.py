import json

import numpy as np
import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPushButton, QScrollArea, QWidget
from scipy.spatial import KDTree

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS
from engine.running.experiment import sample_experiment
from gui.widgets import boxed, column, label
from gui.widgets.thumbnail import Thumbnail
from gui.widgets.tiles import Tile
from resources import THUMBNAILS
from scripts.make_thumbnails import thumbnails
from scripts.thumbnails.lessons import plain_fit


def clipped(page):
    """The texts that do not fit their widget, or whose widget sticks out of one around it."""
    found = []
    for widget in page.findChildren(QWidget):
        if not (isinstance(widget, QLabel | QAbstractButton) and widget.isVisible() and widget.text()):
            continue
        room, wraps = widget.contentsRect(), isinstance(widget, QLabel) and widget.wordWrap()
        needed = widget.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap * wraps, widget.text())
        fits, around = needed.width() <= room.width() and needed.height() <= room.height(), widget
        while around is not page:
            around = around.parentWidget()
            fits &= around.rect().contains(QRect(widget.mapTo(around, room.topLeft()), room.size()))
        found += [widget.text()] * (not fits)
    return found


@pytest.mark.parametrize(
    ("text", "size"),
    [("W" * 30, (100, 200)), ("many short words " * 9, (100, 30))],
    ids=["a long word", "too many lines"],
)
def test_the_check_sees_clipped_text(qtbot, text, size):
    page = boxed(column(label(text, wrap=True)))
    cut = QPushButton("Small enough to check by hand", page)
    cut.setGeometry(0, 0, 60, 25)
    outside = QLabel("Hi", page)
    outside.setGeometry(90, 0, 60, 25)
    qtbot.addWidget(page)
    page.setFixedSize(*size)
    page.show()
    assert clipped(page) == [text, cut.text(), "Hi"]


@pytest.mark.parametrize("family", ["Liberation Sans", "DejaVu Sans"])
@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("projector", [False, True])
def test_no_text_is_clipped(user, monkeypatch, family, language, projector):
    if not QFontDatabase.hasFamily(family):
        pytest.skip(f"{family} is not installed.")
    monkeypatch.setattr(QFontDatabase, "systemFont", lambda kind: QFont(family))
    user.state.preferences.projector = projector
    user.state.preferences.choose(language=language)
    user.settle()
    area = user.window.pages.currentWidget()
    assert isinstance(area, QScrollArea)
    assert area.findChild(QLabel).font().families()[0] == family
    for size in ((1280, 650), (1024, 700)):
        user.window.resize(*size)
        user.settle()
        assert user.window.size().toTuple() == size
        assert area.widget().width() <= area.viewport().width()
        assert clipped(area.widget()) == []
        assert projector or not area.verticalScrollBar().isVisible()


def test_it_settles_at_every_height_and_scrolls_only_when_it_must(user):
    area, scrolls = user.window.pages.currentWidget(), []
    for height in range(520, 720, 3):
        user.window.resize(1100, height)
        user.settle()
        scrolls.append(area.verticalScrollBar().isVisible())
        assert scrolls[-1] == (area.widget().height() > area.viewport().height())
    assert scrolls == sorted(scrolls, reverse=True)
    assert scrolls[0] != scrolls[-1]


def test_tab_reaches_every_tile_in_order_and_enter_opens_it(user):
    names = [str(sample.title) for sample in SAMPLES.values()]
    names += [f"{number}. {lesson.title}" for number, lesson in enumerate(LESSONS, 1)]
    user.find("Generate data…", QPushButton).setFocus()
    for name in names:
        user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        assert isinstance(QApplication.focusWidget(), Tile)
        assert QApplication.focusWidget().accessibleName() == name
    user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.settle()
    assert user.document.lesson.title == str(LESSONS[-1].title)


def test_a_click_on_a_picture_opens_its_sample(user):
    picture = user.find("House prices", Tile).findChild(Thumbnail)
    place = picture.mapTo(user.window, picture.rect().center())
    user.qtbot.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    assert user.document.experiment.table.row_count == 2930


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_picture_has_ink_on_the_themes_paper_and_is_like_no_other(user, theme):
    user.state.preferences.choose(theme=theme)
    user.settle()
    shades = []
    for picture in user.window.pages.currentWidget().findChildren(Thumbnail):
        image = picture.grab().toImage().scaled(48, 24, mode=Qt.TransformationMode.SmoothTransformation)
        shades.append(np.array([image.pixelColor(x, y).lightness() for x in range(48) for y in range(24)]))
        assert (np.median(shades[-1]) < 128) == (theme == "dark")
        assert np.ptp(shades[-1]) > 50
    assert len(shades) == len(SAMPLES) + len(LESSONS)
    assert (np.corrcoef(shades) - np.eye(len(shades))).max() < 0.9


def test_the_pictures_are_up_to_date():
    """If they are not, run `python -m scripts.make_thumbnails`."""
    stored, fresh = json.loads(THUMBNAILS.read_bytes()), thumbnails()
    assert stored.keys() == fresh.keys()
    for name in fresh:
        assert stored[name]["size"] == fresh[name]["size"], name
        for old, new in zip(stored[name]["marks"], fresh[name]["marks"], strict=True):
            assert old | {"pieces": []} == new | {"pieces": []}, name
            places = [np.concatenate([[0, 0], *mark["pieces"]]).reshape(-1, 2) for mark in (old, new)]
            for one, other in (places, places[::-1]):
                assert KDTree(one).query(other)[0].max() < 3, name


def test_a_lesson_with_no_drawing_of_its_own_shows_its_points_and_their_line():
    dots, line = (np.reshape(mark["pieces"], (-1, 2)) for mark in plain_fit(sample_experiment("seven")).marks)
    assert len(dots) == 7
    assert np.polyfit(*line.T, 1) == pytest.approx(np.polyfit(*dots.T, 1), rel=0.01)
