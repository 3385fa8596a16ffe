"""Buttons with a picture and words that wrap, in as many columns as there is room for."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from gui.widgets.controls import describe

GAP = 10


class Tile(QPushButton):
    def __init__(self, name: str, tip: str, pressed: Callable[[], object], content: QLayout) -> None:
        super().__init__()
        self.setObjectName("tile")
        describe(self, name, tip)
        self.setToolTip("")  # It is all on show.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(content)
        self.content = content
        for part in self.findChildren(QWidget):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for text in self.findChildren(QLabel):
            text.setMinimumWidth(0)  # Qt then keeps room for its longest word.
        self.clicked.connect(lambda: pressed())

    def sizeHint(self) -> QSize:
        return self.content.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Tiles(QWidget):
    def __init__(self, tiles: Sequence[Tile], narrowest: int) -> None:
        super().__init__()
        self.tiles, self.narrowest, self.across = tiles, narrowest, 0
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(GAP)
        self._arrange(len(tiles))

    def resizeEvent(self, event: QResizeEvent) -> None:
        needed = max(self.narrowest, *(tile.content.minimumSize().width() for tile in self.tiles))
        self._arrange(max(1, (self.width() + GAP) // (needed + GAP)))
        # A tile that was a pixel wider would be a pixel taller too.
        self.grid.setContentsMargins(0, 0, (self.width() + GAP) % self.across, 0)

    def _arrange(self, most: int) -> None:
        """The rows are as nearly equal as they can be."""
        across = math.ceil(len(self.tiles) / math.ceil(len(self.tiles) / most))
        if across != self.across:
            self.across = across
            for place, tile in enumerate(self.tiles):
                self.grid.addWidget(tile, place // across, place % across)
                self.grid.setColumnStretch(place, place < across)
            self.updateGeometry()
