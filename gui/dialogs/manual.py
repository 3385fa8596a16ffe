"""The manual, read from the pages that come with the app. It opens nothing else."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl, Slot
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QKeySequence,
    QResizeEvent,
    QShortcut,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QListWidget, QTextBrowser, QWidget

from engine.core import Note
from gui.dialogs.manual_pages import blocks, fragments, heading_at, restyle, set_page
from gui.look.language import say, tr
from gui.look.theme import Theme
from gui.widgets import Line, boxed, button, column, row
from resources import MANUAL

PAGES = {
    "guide.md": Note("User guide"),
    "teachers.md": Note("For teachers"),
    "file-formats.md": Note("File formats"),
    "reading-files.md": Note("Reading files"),
    "values.md": Note("Values"),
    "methods.md": Note("Methods"),
    "accuracy.md": Note("Accuracy"),
    "speed.md": Note("Speed"),
    "lesson-files.md": Note("Lesson files"),
    "command-line.md": Note("Command line"),
    "install.md": Note("Installing"),
}
"""Those for users. Links reach the others."""
Place = tuple[str, int]
"""A page, and how far it is scrolled."""


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.page = ""

    def show_page(self, page: str, theme: Theme) -> None:
        path = _within_manual(page)
        missing = tr("This page of the manual is missing. Install Fitscope again.")
        document = QTextDocument(self, undoRedoEnabled=False, documentMargin=24 * theme.zoom)
        font = self.font()
        font.setPixelSize(round(14 * theme.zoom))
        document.setDefaultFont(font)
        document.setIndentWidth(24 * theme.zoom)
        set_page(document, path.read_text("utf-8") if path else missing, theme)
        self._fit_pictures(document)
        old, self.page = self.document(), page
        stays = old.parent() is self
        self.setDocument(document)
        if stays:
            old.deleteLater()

    def scroll_to(self, anchor: str) -> None:
        layout, heading = self.document().documentLayout(), heading_at(self.document(), anchor)
        self.scroll_by(round(layout.blockBoundingRect(heading).top()) - 12 if heading else 0)

    def scroll_by(self, pixels: int) -> None:
        """From the top. Qt lays a page out bit by bit, and would not scroll past what it has done."""
        self.document().documentLayout().blockBoundingRect(self.document().lastBlock())
        self.verticalScrollBar().setMaximum(
            max(0, round(self.document().size().height()) - self.viewport().height())
        )
        self.verticalScrollBar().setValue(pixels)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only the manual's own pictures. Given nothing at all, Qt would go and look for itself."""
        path = _within_manual(QUrl(name).toString())
        return QImage(str(path)) if path else QImage(1, 1, QImage.Format.Format_Mono)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures(self.document())
        super().resizeEvent(event)

    def _fit_pictures(self, document: QTextDocument) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * document.documentMargin() - 4
        pictured = (block for block in blocks(document) if "\ufffc" in block.text())
        for start, style in [(f.position(), f.charFormat()) for block in pictured for f in fragments(block)]:
            picture = style.toImageFormat()
            if style.isImageFormat() and (path := _within_manual(picture.name())):
                size = QImageReader(str(path)).size()
                width = max(1, min(size.width(), room))
                picture.setWidth(width)
                picture.setHeight(width * size.height() / size.width())
                restyle(document, start, 1, picture)


class Manual(QDialog):
    def __init__(self, window: QWidget, theme: Theme) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.theme = theme
        self.trail: list[Place] = []
        self.setWindowTitle(tr("Fitscope manual"))
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItems([*map(say, PAGES.values())])
        self.contents.setStyleSheet(
            "QListWidget { background: transparent; border: 0; outline: 0; }"
            "QListWidget::item { padding: 6px 8px; border-radius: 5px; }"
            f"QListWidget::item:selected {{ background: {theme.faded(theme.accent, 0.2).name()}; }}"
        )
        self.contents.setFixedWidth(max(self.contents.sizeHintForColumn(0) + 30, round(150 * theme.zoom)))
        self.contents.currentRowChanged.connect(lambda place: self.follow(QUrl([*PAGES][place])))
        self.reader = Reader()
        self.reader.anchorClicked.connect(self.follow)
        self.back = button(tr("Back"), self.go_back)
        self.remark = Line("muted")
        self.sought = QLineEdit(placeholderText=tr("Find in the manual"), clearButtonEnabled=True)
        self.sought.setAccessibleName(tr("Find in the manual"))
        self.sought.setFixedWidth(round(210 * theme.zoom))
        self.sought.textChanged.connect(lambda: self.find_text(onwards=False))
        self.sought.returnPressed.connect(self.find_text)
        tools = row(self.back, self.remark, self.sought, button(tr("Find next"), self.find_text), spacing=8)
        page = column(tools, boxed(column(self.reader, margin=4), "card"), spacing=8)
        self.setLayout(row(self.contents, page, margin=10, spacing=10))
        keys = QKeySequence.StandardKey
        for key, do in ((keys.Find, self._ask), (keys.FindNext, self.find_text), (keys.Back, self.go_back)):
            QShortcut(key, self, do)
        self.resize((QSize(980, 720) * theme.zoom).boundedTo(self.screen().availableSize() * 0.9))
        self.go_to((next(iter(PAGES)), 0))
        self.reader.setFocus()

    @property
    def place(self) -> Place:
        return self.reader.page, self.reader.verticalScrollBar().value()

    def go_to(self, place: Place) -> None:
        page, scrolled = place
        if page != self.reader.page:
            self.reader.show_page(page, self.theme)
        self.reader.scroll_by(scrolled)
        self.contents.blockSignals(True)
        self.contents.setCurrentRow([*PAGES].index(page) if page in PAGES else -1)
        self.contents.blockSignals(False)
        self.back.setEnabled(bool(self.trail))

    @Slot(QUrl)
    def follow(self, link: QUrl) -> None:
        page = link.path() or self.reader.page
        if link.isRelative() and page.endswith(".md"):
            self.trail.append(self.place)
            self.go_to((page, 0))
            self.reader.scroll_to(link.fragment())

    def go_back(self) -> None:
        if self.trail:
            self.go_to(self.trail.pop())

    def find_text(self, onwards: bool = True) -> None:
        """Down this page and, when asked for the next, on through the others and round again."""
        text, cursor = self.sought.text(), self.reader.textCursor()
        cursor.setPosition(cursor.selectionEnd() if onwards else 0)
        self.reader.setTextCursor(cursor)
        self.remark.set_text("")
        if not text or self.reader.find(text):
            return
        pages = [*dict.fromkeys([*PAGES, self.reader.page])]
        after = pages.index(self.reader.page) + 1
        page = next((page for page in pages[after:] + pages[:after] if _holds(page, text)), None)
        if page and onwards:
            if page != self.reader.page:
                self.follow(QUrl(page))
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(text)
        else:
            self.remark.set_text(
                tr("Not on this page. Press Enter for the next.") if page else tr("Not found.")
            )

    def _ask(self) -> None:
        self.sought.setFocus()
        self.sought.selectAll()


def _within_manual(name: str) -> Path | None:
    """By its name alone: Windows would go to the network to resolve a path that names a server."""
    path = MANUAL / name
    return path if path.is_relative_to(MANUAL) and ".." not in path.parts and path.is_file() else None


def _holds(page: str, text: str) -> bool:
    document = QTextDocument()
    if path := _within_manual(page):
        document.setMarkdown(path.read_text("utf-8"))
    return not document.find(text).isNull()
