"""The manual's window: its contents, Back and Find."""

from PySide6.QtCore import QSize, Qt, QUrl, Slot
from PySide6.QtGui import (
    QKeySequence,
    QShortcut,
    QTextCursor,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from engine.core import Note
from gui.dialogs.manual_reader import Reader, mentions
from gui.look.language import say, tr
from gui.look.theme import Theme
from gui.widgets import Line, boxed, button, clear, column, row

PAGES = {
    "guide.md": Note("User guide"),
    "teachers.md": Note("For teachers"),
    "glossary.md": Note("Glossary"),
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
FIRST_PAGE = next(iter(PAGES))
Place = tuple[str, int]
"""A page, and how far it is scrolled."""


class Manual(QDialog):
    def __init__(self, window: QWidget, theme: Theme) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.trail: list[Place] = []
        self.body = column()
        self.setLayout(self.body)
        keys = QKeySequence.StandardKey
        for key, do in ((keys.Find, self._ask), (keys.FindNext, self.find_text), (keys.Back, self.go_back)):
            QShortcut(key, self, do)
        self.resize((QSize(1000, 720) * theme.zoom).boundedTo(self.screen().availableSize() * 0.9))
        self._build(theme)

    def begin(self) -> None:
        self.go_to((FIRST_PAGE, 0))

    def take_look(self, theme: Theme) -> None:
        """After a change of theme or language, at the same place."""
        page, scrolled = self.place
        share = scrolled / max(1, self.reader.document().size().height())
        self.setStyleSheet(theme.style_sheet)
        clear(self.body)
        self._build(theme)
        self.reader.show_page(page := page or FIRST_PAGE)
        self.go_to((page, round(share * self.reader.document().size().height())))

    def _build(self, theme: Theme) -> None:
        self.setWindowTitle(tr("Fitscope manual"))
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItems([*map(say, PAGES.values())])
        self.contents.setStyleSheet(
            "QListWidget { background: transparent; border: 0; outline: 0; }"
            "QListWidget::item { padding: 6px 8px; border-radius: 5px; border: 1px solid transparent; }"
            f"QListWidget::item:selected {{ background: {theme.faded(theme.accent, 0.2).name()}; }}"
            f"QListWidget::item:focus {{ border-color: {theme.accent.name()}; }}"
        )
        self.contents.setFixedWidth(max(self.contents.sizeHintForColumn(0) + 30, round(150 * theme.zoom)))
        self.contents.itemSelectionChanged.connect(self._turn_to_chosen)
        self.reader = Reader(theme)
        self.reader.anchorClicked.connect(self.follow)
        self.back = button(tr("Back"), self.go_back)
        self.remark = Line("muted")
        # Without Qt's button to clear it: the search for that icon holds the window for up to 90 ms.
        self.sought = QLineEdit(placeholderText=tr("Find in the manual"))
        self.sought.setAccessibleName(tr("Find in the manual"))
        self.sought.setFixedWidth(round(190 * theme.zoom))
        self.sought.textChanged.connect(lambda: self.find_text(onwards=False))
        self.sought.returnPressed.connect(self.find_text)
        tools = row(self.back, self.remark, self.sought, button(tr("Find next"), self.find_text), spacing=8)
        page = column(tools, boxed(column(self.reader, margin=4), "card"), spacing=8)
        content = boxed(row(self.contents, page, margin=10, spacing=10))
        self.body.addWidget(content)
        content.show()
        self.body.activate()
        self.reader.setFocus()

    @property
    def place(self) -> Place:
        return self.reader.page, self.reader.verticalScrollBar().value()

    def go_to(self, place: Place) -> None:
        page, scrolled = place
        if page != self.reader.page:
            self.reader.show_page(page)
        self.reader.scroll_down(scrolled)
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
        if not text or self.reader.seek(text):
            return
        pages = [*dict.fromkeys([*PAGES, self.reader.page])]
        after = pages.index(self.reader.page) + 1
        page = next((page for page in pages[after:] + pages[:after] if mentions(page, text)), None)
        if page and onwards:
            if page != self.reader.page:
                self.follow(QUrl(page))
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.seek(text)
        else:
            self.remark.set_text(tr("Enter finds it on another page.") if page else tr("Not found."))

    def _turn_to_chosen(self) -> None:
        for item in self.contents.selectedItems():
            self.follow(QUrl([*PAGES][self.contents.row(item)]))

    def _ask(self) -> None:
        self.sought.setFocus()
        self.sought.selectAll()
