"""The first screen: somewhere to drop a file, the samples and the lessons."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS
from gui.dialogs.files import Files
from gui.look.language import say, tr
from gui.shell.commands import Commands
from gui.widgets import STRETCH, boxed, button, column, label, row, scrolling

WIDEST = 900


def welcome(files: Files, commands: Commands) -> QWidget:
    prompts = [
        label(tr("Drop a CSV or Excel file here"), "title"),
        label(tr("and watch exact, gradient and heuristic solvers fit it, side by side."), "muted"),
    ]
    for prompt in prompts:
        prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
    ways = [
        button(action.text(), action.trigger) for action in (commands.open, commands.paste, commands.generate)
    ]
    zone = boxed(
        column(STRETCH, *prompts, row(STRETCH, *ways, STRETCH, margin=6), STRETCH, margin=14, spacing=6),
        "drop",
    )
    zone.setMaximumHeight(260)

    samples = {
        f"{say(s.title)}\n{say(s.summary)}": partial(files.open_sample, name) for name, s in SAMPLES.items()
    }
    lessons = {
        f"{n}.  {say(one.title)}": partial(files.open_lesson, one.path, True)
        for n, one in enumerate(LESSONS, 1)
    }
    parts = column(
        zone, _tiles(tr("Samples"), samples, 4), _tiles(tr("Lessons"), lessons, 3), margin=16, spacing=14
    )
    parts.setStretch(0, 100)
    parts.insertStretch(0, 1)
    parts.addStretch(1)
    page = boxed(parts)
    page.setMaximumWidth(WIDEST)
    centred = row(STRETCH, page, STRETCH)
    centred.setStretch(1, 100)
    return scrolling(boxed(centred))


def _tiles(heading: str, entries: Mapping[str, Callable[[], object]], across: int) -> QWidget:
    grid = QGridLayout()
    grid.setSpacing(8)
    for place, (text, pressed) in enumerate(entries.items()):
        tile = button(text, pressed, style="tile")
        tile.setCursor(Qt.CursorShape.PointingHandCursor)
        grid.addWidget(tile, place // across, place % across)
        grid.setColumnStretch(place % across, 1)
    return boxed(column(label(heading, "large"), grid, spacing=6))
