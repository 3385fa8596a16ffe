"""The menu bar and the tool bar."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS
from engine.running.race import PACES
from gui.dialogs.files import Files
from gui.look.language import say, tr
from gui.shell.commands import Commands
from gui.state.state import State
from gui.view import View
from gui.widgets import Line, boxed, column, describe, row
from gui.widgets.controls import action_button

SEPARATOR = None
SPACING, MARGINS = 2, 10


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
        plots = [*c.plots.values(), c.fill]
        self.plots = filled(QMenu(tr("Plots"), self), [*plots, c.by_hand, SEPARATOR, *c.tabs])
        look = [c.projector, c.dark, c.language, c.follow]
        filled(
            self.addMenu(tr("&View")),
            [*c.pages.values(), SEPARATOR, *plots, c.escape, SEPARATOR, *c.tabs, SEPARATOR, *look],
        )
        filled(self.addMenu(tr("&Help")), [c.manual, c.about])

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
        describe(self.slider, tr("Speed"), tr("Steps a second. The result is the same at any speed."))
        self.slider.valueChanged.connect(lambda place: self.player.set_pace(PACES[place]))
        self.name = Line("muted")
        self.name.setFixedHeight(self.fontMetrics().height())
        widest = max(self.fontMetrics().horizontalAdvance(say(pace.title)) for pace in PACES)
        self.setFixedWidth(max(80, widest + 4))
        self.setLayout(column(self.name, self.slider, spacing=0))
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
        self._add_pages(commands)
        self.addSeparator()
        self._add_button(commands.run).setObjectName("primary")
        pause, back, step, reset = map(
            self._add_button, (commands.pause, commands.back, commands.step, commands.reset)
        )
        back.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.yielding = (pause, reset, step)
        """On a narrow window these give up their words, in this order."""
        if desk:
            self.addWidget(Speed(state))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self._add_menu(menus.export if desk else menus.plots)
        self._add_button(commands.projector)
        if desk:
            self._add_button(commands.language)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self.yielding:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for button in self.yielding:
            if self._needed_width() > self.width():
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def _needed_width(self) -> int:
        """The bar's own size hint learns of a change only after the next layout."""
        parts = map(self.widgetForAction, self.actions())
        return sum(max(part.sizeHint().width(), part.minimumWidth()) + SPACING for part in parts) + MARGINS

    def _add_pages(self, commands: Commands) -> None:
        buttons = [action_button(action) for action in commands.pages.values()]
        for button in buttons:
            button.setObjectName("page")
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
            button.setAccessibleName(tr("{name} page", name=button.text()))
        pages = boxed(row(*buttons, margin=2, spacing=0), "pages")
        pages.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.addWidget(pages)

    def _add_button(self, action: QAction) -> QToolButton:
        made = action_button(action)
        made.setIconSize(QSize(14, 14) * self.zoom)
        if action.icon().isNull():
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.addWidget(made)
        return made

    def _add_menu(self, menu: QMenu) -> None:
        made = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setText(f"{menu.title()} ▾")
        made.setAccessibleName(menu.title())
        made.setMenu(menu)
        self.addWidget(made)
