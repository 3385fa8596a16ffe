"""Opens the dialogs, in the window's look."""

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QMessageBox

from engine import VERSION
from gui.dialogs.files import Files
from gui.dialogs.generator import GeneratorDialog
from gui.dialogs.manual import Manual
from gui.dialogs.marking import MarkingDialog
from gui.dialogs.reading import ReadingDialog
from gui.look.language import tr


class PopUps(QObject):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self.files = files
        files.reading_asked.connect(lambda source: self._show(ReadingDialog(files, source)))
        files.marking_asked.connect(lambda paths: self._show(MarkingDialog(files, paths), modal=False))
        # Queued, so that the window takes the new look first.
        for signal in (files.state.preferences.changed, QGuiApplication.styleHints().colorSchemeChanged):
            signal.connect(self._follow_look, Qt.ConnectionType.QueuedConnection)

    def generator(self) -> None:
        self._show(GeneratorDialog(self.files))

    def manual(self) -> Manual:
        if not (manual := self._open_manual()):
            manual = Manual(self.files.window, self.files.state.theme)
            self._show(manual, modal=False)
            self.files.state.jobs.soon(manual, manual.begin)  # A page takes a turn of its own.
        manual.setWindowState(manual.windowState() & ~Qt.WindowState.WindowMinimized)
        manual.raise_()
        manual.activateWindow()
        return manual

    def about(self) -> None:
        about = QMessageBox(self.files.window, textFormat=Qt.TextFormat.PlainText)
        about.setWindowTitle(tr("About Fitscope"))
        about.setText(f"Fitscope {VERSION}")
        about.setInformativeText(
            tr(
                "Regression, taught offline. Built on Qt for Python, pyqtgraph, NumPy, SciPy, Polars and scikit-opt. "
                "The house prices are Dean De Cock's Ames data."
            )
        )
        self._show(about)

    @Slot()
    def _follow_look(self) -> None:
        if manual := self._open_manual():
            self.files.state.jobs.soon(manual, lambda: manual.take_look(self.files.state.theme))

    def _open_manual(self) -> Manual | None:
        return next((manual for manual in self.files.window.findChildren(Manual) if manual.isVisible()), None)

    def _show(self, dialog: QDialog, modal: bool = True) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setStyleSheet(self.files.state.theme.style_sheet)
        dialog.setModal(modal)
        dialog.show()
