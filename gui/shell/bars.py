"""The menu bar and the tool bar."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS
from engine.running.race import PACES
from gui.dialogs.files import Files
from gui.look.language import say, tr
from gui.shell.commands import Commands
from gui.state.state import State
from gui.view import View
from gui.widgets import Line, describe, row
from gui.widgets.controls import action_button

SEPARATOR = None


def filled(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    for entry in entries:
        if isinstance(entry, QMenu):
            menu.addMenu(entry)
        elif entry:
            menu.addAction(entry)
        else:
            menu.addSeparator()
    return menu


class MenuBar(QMenuBar):
    def __init__(self, commands: Commands, files: Files) -> None:
        super().__init__()
        self.files, c = files, commands
        self.samples = QMenu(tr("Samples"), self)
        for name, sample in SAMPLES.items():
            self.samples.addAction(say(sample.title), partial(files.open_sample, name))
        filled(self.samples, [SEPARATOR, c.generate])
        self.lessons = QMenu(tr("Lessons"), self)
        for number, lesson in enumerate(LESSONS, 1):
            self.lessons.addAction(
                f"{number}. {say(lesson.title)}", partial(files.open_lesson, lesson.path, True)
            )
        self.recent = QMenu(tr("Recent files"), self)
        self.recent.aboutToShow.connect(self._list_recent)
        self.export = filled(QMenu(tr("Export"), self), c.exports)

        opening: list[QAction | QMenu] = [c.open, self.recent, self.samples, self.lessons, c.paste]
        filled(
            self.addMenu(tr("&File")),
            [*opening, SEPARATOR, c.save, c.save_as, self.export, c.mark, SEPARATOR, c.quit],
        )
        filled(self.addMenu(tr("&Edit")), [c.undo, c.redo, SEPARATOR, c.by_hand])
        filled(
            self.addMenu(tr("&Solvers")),
            [c.run, c.pause, c.back, c.step, c.reset, SEPARATOR, c.slower, c.faster, c.forget],
        )
        look = [c.projector, c.dark, c.language, c.follow]
        filled(
            self.addMenu(tr("&View")),
            [*c.plots.values(), c.fill, c.escape, SEPARATOR, *c.tabs, SEPARATOR, *look],
        )
        filled(self.addMenu(tr("&Help")), [c.about])

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self.files.state.preferences.recent_files:
            self.recent.addAction(path.name.replace("&", "&&"), partial(self.files.open, [path]))
        if self.recent.isEmpty():
            self.recent.addAction(tr("None yet")).setEnabled(False)


class Speed(View):
    needs_data = False

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(PACES) - 1)
        self.slider.setPageStep(1)
        self.slider.setFixedWidth(80)
        describe(self.slider, tr("Speed"), tr("Steps a second. The result is the same at any speed."))
        self.slider.valueChanged.connect(lambda place: self.player.set_pace(PACES[place]))
        self.name = Line("muted")
        self.name.setFixedWidth(
            max(self.fontMetrics().horizontalAdvance(say(pace.title)) for pace in PACES) + 4
        )
        self.setLayout(row(self.slider, self.name, margin=4))
        self.watch(self._refresh, self.player.paced)

    def _refresh(self) -> None:
        self.slider.setValue(PACES.index(self.player.pace))
        self.name.set_text(say(self.player.pace.title))


class ToolBar(QToolBar):
    def __init__(self, state: State, commands: Commands, menus: MenuBar) -> None:
        super().__init__(movable=False)
        self.setAccessibleName(tr("Tool bar"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.zoom = state.theme.zoom
        desk = not state.theme.projector
        if desk:
            self._add_button(commands.open)
            self._add_menu(menus.samples)
            self._add_menu(menus.lessons)
            self.addSeparator()
        self._add_button(commands.run).setObjectName("primary")
        self._add_button(commands.pause)
        if desk:
            self._add_button(commands.back).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self._add_button(commands.step)
        if desk:
            self._add_button(commands.reset)
            self.addWidget(Speed(state))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        if desk:
            self._add_menu(menus.export)
        self._add_button(commands.projector)
        if desk:
            self._add_button(commands.language)

    def _add_button(self, action: QAction) -> QToolButton:
        made = action_button(action)
        made.setIconSize(QSize(14, 14) * self.zoom)
        self.addWidget(made)
        return made

    def _add_menu(self, menu: QMenu) -> None:
        made = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setText(f"{menu.title()} ▾")
        made.setAccessibleName(menu.title())
        made.setMenu(menu)
        self.addWidget(made)
