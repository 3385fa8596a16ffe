"""Shows one page of the manual. It opens nothing outside the manual's folder, and so never the network."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QImageReader, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from gui.dialogs.manual_pages import blocks, fragments, heading_at, restyle, set_page
from gui.look.language import tr
from gui.look.theme import Theme
from resources import MANUAL

PICTURE = "\ufffc"
"""What stands for one in a document's text."""
LONGEST_LINE = 860


class Reader(QTextBrowser):
    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAcceptDrops(False)
        # Otherwise its coming and going would change the width that the pictures are fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.theme, self.page = theme, ""
        self._unread: dict[str, int] = {}
        """Each picture's width in the screen's pixels."""
        self._next_picture = QTimer(self, singleShot=True, interval=15)
        self._next_picture.timeout.connect(self._read_picture)
        self._fitted_to = 0

    def show_page(self, page: str) -> None:
        zoom, font = self.theme.zoom, self.font()
        font.setPixelSize(round(14 * zoom))
        document = QTextDocument(self, undoRedoEnabled=False, defaultFont=font, indentWidth=24 * zoom)
        missing = tr("This page of the manual is missing. Install Fitscope again.")
        set_page(document, _markdown(page) or missing, self.theme)
        old, had_page = self.document(), bool(self.page)
        self.page, self._unread, self._fitted_to = page, {}, 0
        self._fit(document)
        self.setDocument(document)
        if had_page:
            old.deleteLater()

    def scroll_to(self, anchor: str) -> None:
        layout, heading = self.document().documentLayout(), heading_at(self.document(), anchor)
        self.scroll_down(round(layout.blockBoundingRect(heading).top()) - 12 if heading else 0)

    def scroll_down(self, pixels: int) -> None:
        """From the top. Qt lays a page out bit by bit, and would not scroll past what it has done."""
        bar, hidden = self.verticalScrollBar(), self.document().size().height() - self.viewport().height()
        bar.setMaximum(max(0, round(hidden)))
        bar.setValue(pixels)

    def seek(self, text: str) -> bool:
        """From the cursor on. A match near the edge is brought to the middle."""
        found, height = self.find(text), self.viewport().height()
        if found and not 0 < self.cursorRect().top() < 0.8 * height:
            self.scroll_down(self.verticalScrollBar().value() + self.cursorRect().top() - height // 2)
        return found

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """A blank, until a picture of the manual's own is read. Given nothing, Qt would look for itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit(self.document())
        super().resizeEvent(event)

    def _fit(self, document: QTextDocument) -> None:
        """Lines stay short enough to read, and pictures as wide as the lines."""
        width, zoom = self.viewport().width(), self.theme.zoom
        if width == self._fitted_to:
            return
        self._fitted_to, margin = width, round(max(24 * zoom, (width - LONGEST_LINE * zoom) / 2))
        frame = document.rootFrame().frameFormat()
        frame.setMargin(20 * zoom)
        frame.setLeftMargin(margin)
        frame.setRightMargin(margin)
        document.rootFrame().setFrameFormat(frame)
        pictured = (block for block in blocks(document) if PICTURE in block.text())
        for start, style in [(f.position(), f.charFormat()) for block in pictured for f in fragments(block)]:
            shape = style.toImageFormat()
            if style.isImageFormat() and (path := _within_manual(shape.name())):
                size = QImageReader(str(path)).size()
                shape.setWidth(max(1, min(size.width(), width - 2 * margin - 2)))
                shape.setHeight(shape.width() * size.height() / size.width())
                restyle(document, start, 1, shape)
                self._unread[shape.name()] = round(shape.width() * self.devicePixelRatioF())
        self._next_picture.start()

    def _read_picture(self) -> None:
        """One to a turn of the event loop. Qt's own scaling would drop pixels, and break up the small print."""
        if self._unread:
            name = next(iter(self._unread))
            picture = QImage(str(MANUAL / name))
            picture = picture.scaledToWidth(
                self._unread.pop(name), Qt.TransformationMode.SmoothTransformation
            )
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
            self.viewport().update()
            self._next_picture.start()


def mentions(page: str, text: str) -> bool:
    document = QTextDocument()
    document.setMarkdown(_markdown(page))
    return not document.find(text).isNull()


def _markdown(page: str) -> str:
    path = _within_manual(page)
    return path.read_text("utf-8") if path else ""


def _within_manual(name: str) -> Path | None:
    """By its name alone: Windows would go to the network to resolve a path that names a server."""
    path = MANUAL / name
    inside = path.is_relative_to(MANUAL) and ".." not in path.relative_to(MANUAL).parts
    return path if inside and path.is_file() else None
