"""The main window. Its content is built anew from the state whenever the language or the look changes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QGridLayout, QMainWindow, QStackedWidget, QWidget

from gui.dialogs.drops import accept_copy, take_drop
from gui.dialogs.files import Files
from gui.dialogs.leftovers import Leftovers
from gui.dialogs.pop_ups import PopUps
from gui.look.language import install_language, translate
from gui.panels.messages import Notices
from gui.shell.bars import MenuBar, ToolBar
from gui.shell.commands import Commands
from gui.shell.export import Export
from gui.shell.welcome import welcome
from gui.shell.workspace import Workspace
from gui.state.state import State
from gui.widgets.controls import commit_typing
from gui.widgets.layouts import discard, silence

USUAL_SIZE = QSize(1280, 760)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.state = State()
        self.document, self.preferences = self.state.document, self.state.preferences
        self.files = Files(self, self.state)
        self.export = Export(self.files, lambda: self.workspace.deck)
        self.pop_ups = PopUps(self.files)
        self.leftovers = Leftovers(self.files)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
        self.restoreGeometry(self.preferences.geometry)
        for _ in self._build():
            pass

        self.preferences.changed.connect(self._rebuild)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._rebuild)
        self.document.opened.connect(self._show_page)
        self.document.changed.connect(self._write_title)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(take_drop(event, self.state))

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        if self.export.writing:
            event.ignore()
            self.state.dismiss()
            self._close_when_written()
            return
        if self.document.unsaved:
            event.ignore()
            self.files.when_safe(self._leave)
            return
        self.preferences.remember_geometry(self.saveGeometry())
        self.hide()
        self.state.shut_down()
        event.accept()

    def _close_when_written(self) -> None:
        """If the file cannot be written, the window stays to say so."""
        if self.export.writing:
            QTimer.singleShot(50, self, self._close_when_written)
        elif not (self.state.notice and self.state.notice.bad):
            self.close()

    def _leave(self) -> None:
        self.document.give_up()
        QTimer.singleShot(0, self, self.close)

    def _build(self) -> Iterator[None]:
        """Yields between its stages. The old content stays on show until the new is ready."""
        self.state.theme = self.preferences.theme
        install_language(self.preferences.language)
        self.state.theme.apply()
        content, pages, layers = QWidget(), QStackedWidget(), QGridLayout()
        commands = Commands(self.export, self.pop_ups, content)
        menus = MenuBar(commands, self.files)
        tools = ToolBar(self.state, commands, menus)
        yield
        workspace = Workspace(self.files, commands)
        workspace.menu_asked.connect(self.export.offer_for_plot)
        yield
        notices = Notices(self.state)
        if self.document.lesson is None:
            pages.addWidget(welcome(self.files, commands))
        pages.addWidget(workspace)
        layers.setContentsMargins(0, 0, 0, 0)
        layers.addWidget(pages, 0, 0)
        layers.addWidget(notices, 0, 0, Qt.AlignmentFlag.AlignBottom)
        content.setLayout(layers)
        for part in (content, menus, tools):
            part.setStyleSheet(self.state.theme.style_sheet)
        yield
        content.ensurePolished()
        yield
        self._retire()
        self.commands, self.menus, self.tools = commands, menus, tools
        self.pages, self.workspace, self.notices = pages, workspace, notices
        self.addActions(commands.all)
        self.setMenuBar(menus)
        menus.setVisible(not self.state.theme.projector)
        self.addToolBar(tools)
        self.setCentralWidget(content)
        self._show_page()
        self._write_title()

    def _retire(self) -> None:
        if old := self.centralWidget():
            silence(old)
            self.takeCentralWidget()
            for action in self.actions():
                self.removeAction(action)
            self.removeToolBar(self.tools)
            discard(self.tools)
            self.state.jobs.soon(old, old.deleteLater)

    @Slot()
    def _rebuild(self) -> None:
        def advance(stages: Iterator[None]) -> None:
            for _ in stages:
                self.state.jobs.soon("look", partial(advance, stages))
                break

        commit_typing()
        self.state.jobs.soon("look", partial(advance, self._build()))

    @Slot()
    def _show_page(self) -> None:
        if self.document.lesson:
            self.pages.setCurrentWidget(self.workspace)

    @Slot()
    def _write_title(self) -> None:
        lesson, path = self.document.lesson, self.document.path
        name = lesson and (
            path.name if path else lesson.translated(translate).title or lesson.experiment.table.name
        )
        self.setWindowTitle(f"{'• ' * self.document.unsaved}{name} – Fitscope" if name else "Fitscope")
