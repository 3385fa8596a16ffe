"""The first screen: somewhere to drop a file, the samples and the lessons."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS, BuiltinLesson
from gui.dialogs.files import Files
from gui.look.language import say, tr
from gui.shell.commands import Commands
from gui.widgets import STRETCH, boxed, button, column, label, row, scrolling
from gui.widgets.thumbnail import Thumbnail
from gui.widgets.tiles import Tile, Tiles

WIDEST = 1160
NARROWEST_SAMPLE, NARROWEST_LESSON = 225, 175
SAMPLE_PICTURE = 88


def welcome(files: Files, commands: Commands) -> QWidget:
    samples = Tiles([_sample(files, name) for name in SAMPLES], NARROWEST_SAMPLE)
    lessons = Tiles([_lesson(files, *one) for one in enumerate(LESSONS, 1)], NARROWEST_LESSON)
    parts = column(
        _drop_zone(commands),
        column(label(tr("Samples"), "large"), samples),
        column(label(tr("Lessons"), "large"), lessons),
        margin=2,
        spacing=10,
    )
    parts.setStretch(0, 100)
    parts.insertStretch(0, 1)
    parts.addStretch(1)
    page = boxed(parts)
    page.setMaximumWidth(round(WIDEST * files.state.theme.zoom))
    centred = row(STRETCH, page, STRETCH, spacing=0)
    centred.setStretch(1, 1000)
    area = scrolling(boxed(centred))
    # The pictures shrink with the width. A scroll bar that took some would come and go without end.
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.hide()
    bar.rangeChanged.connect(lambda _, most: bar.setVisible(most > 0))
    centred.setContentsMargins(bar.sizeHint().width(), 10, 0, 10)
    return area


def _drop_zone(commands: Commands) -> QWidget:
    prompts = [
        label(tr("Drop a CSV or Excel file here"), "title", wrap=True),
        label(
            tr("and watch exact, gradient and heuristic solvers fit it, side by side."), "muted", wrap=True
        ),
    ]
    for prompt in prompts:
        prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
    ways = [
        button(action.text(), action.trigger) for action in (commands.open, commands.paste, commands.generate)
    ]
    buttons = row(STRETCH, *ways, STRETCH, margin=4)
    zone = boxed(column(STRETCH, *prompts, buttons, STRETCH, margin=6, spacing=3), "drop")
    zone.setMaximumHeight(260)
    return zone


def _sample(files: Files, name: str) -> Tile:
    title, summary = say(SAMPLES[name].title), say(SAMPLES[name].summary)
    picture = Thumbnail(name, files.state.theme)
    picture.setFixedSize(SAMPLE_PICTURE, picture.heightForWidth(SAMPLE_PICTURE))
    words = column(
        STRETCH, label(title, "heading", wrap=True), label(summary, "muted", wrap=True), STRETCH, spacing=1
    )
    return Tile(title, summary, partial(files.open_sample, name), row(picture, words, margin=6, spacing=10))


def _lesson(files: Files, number: int, lesson: BuiltinLesson) -> Tile:
    count, title = label(str(number), "muted"), label(say(lesson.title), "heading", wrap=True)
    for text in (count, title):
        text.setAlignment(Qt.AlignmentFlag.AlignTop)
    words = row(count, title)
    words.setStretch(1, 1)
    words.setContentsMargins(4, 0, 2, 0)
    content = column(Thumbnail(lesson.name, files.state.theme), words, STRETCH, margin=6, spacing=5)
    return Tile(f"{number}. {title.text()}", "", partial(files.open_lesson, lesson.path, True), content)
