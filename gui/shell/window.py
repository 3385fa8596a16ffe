"""The main window. Its content is built anew from the state whenever the language or the look changes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QGridLayout, QMainWindow, QMessageBox, QStackedWidget, QWidget

from engine import VERSION
from engine.lessons.lesson import TabName
from gui.dialogs.drops import accept_copy, take_drop
from gui.dialogs.files import Files
from gui.dialogs.generator import GeneratorDialog
from gui.dialogs.marking import MarkingDialog
from gui.dialogs.reading import ReadingDialog
from gui.look.language import LANGUAGES, install_language, tr, translate
from gui.panels.messages import Notices
from gui.shell.bars import MenuBar, ToolBar
from gui.shell.commands import Commands
from gui.shell.export import Export
from gui.shell.welcome import welcome
from gui.shell.workspace import Workspace
from gui.state.document import Source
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
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
        self.restoreGeometry(self.preferences.geometry)
        for _ in self._build():
            pass

        self.preferences.changed.connect(self._rebuild)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._rebuild)
        self.document.opened.connect(self._show_page)
        self.document.edited.connect(self._write_title)
        self.document.annotated.connect(self._write_title)
        self.files.reading_asked.connect(self._show_reading)
        self.files.marking_asked.connect(self._show_marking)

    @property
    def other_language(self) -> str:
        return next(language for language in LANGUAGES if language != self.preferences.language)

    def toggle_language(self) -> None:
        self.preferences.choose(language=self.other_language)

    def toggle_dark(self) -> None:
        self.preferences.choose(theme="light" if self.state.theme.dark else "dark")

    def follow_system(self) -> None:
        self.preferences.choose(language="", theme="")

    def toggle_projector(self) -> None:
        self.preferences.set_projector(not self.preferences.projector)

    def escape(self) -> None:
        if self.document.filling:
            self.document.fill_with(None)
        elif self.preferences.projector:
            self.toggle_projector()
        else:
            self.state.dismiss()

    def show_tab(self, name: TabName) -> None:
        self.document.fill_with(None)
        self.document.set_stage(tab=name)

    def show_generator(self) -> None:
        self._pop_up(GeneratorDialog(self, self.files))

    def show_about(self) -> None:
        about = QMessageBox(self, textFormat=Qt.TextFormat.PlainText)
        about.setWindowTitle(tr("About Fitscope"))
        about.setText(f"Fitscope {VERSION}")
        about.setInformativeText(
            tr(
                "Regression, taught offline. Built on Qt for Python, pyqtgraph, NumPy, SciPy, Polars and scikit-opt. "
                "The house prices are Dean De Cock's Ames data."
            )
        )
        self._pop_up(about)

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
        self.document.saved = None
        QTimer.singleShot(0, self, self.close)

    def _build(self) -> Iterator[None]:
        """Yields between its stages. The old content stays on show until the new is ready."""
        self.state.theme = self.preferences.theme
        install_language(self.preferences.language)
        self.state.theme.apply()
        content, pages, layers = QWidget(), QStackedWidget(), QGridLayout()
        commands = Commands(self, content)
        menus = MenuBar(commands, self.files)
        tools = ToolBar(self.state, commands, menus)
        yield
        workspace = Workspace(self.files, commands, self.export.predictions)
        workspace.deck.menu_asked.connect(self.export.offer_for_plot)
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

    @Slot(object)
    def _show_reading(self, source: Source) -> None:
        self._pop_up(ReadingDialog(self, self.files, source))

    @Slot(object)
    def _show_marking(self, paths: list[Path]) -> None:
        self._pop_up(MarkingDialog(self, self.files, paths), modal=False)

    def _pop_up(self, dialog: QDialog, modal: bool = True) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setStyleSheet(self.state.theme.style_sheet)
        dialog.setModal(modal)
        dialog.show()
