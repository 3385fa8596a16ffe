"""A second row for the controls beside a title, where they would otherwise be squeezed."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QBoxLayout, QWidget

from gui.widgets.layouts import STRETCH, row


class Overflow(QObject):
    def __init__(self, card: QWidget, header: QBoxLayout, body: QBoxLayout, before: QWidget) -> None:
        """In the header, the controls stand just `before` that widget."""
        super().__init__(card)
        self.card, self.header, self.body, self.before = card, header, body, before
        self.fixed = [item.widget() for item in map(header.itemAt, range(header.count())) if item]
        self.controls: list[QWidget] = []
        self.below, self.is_below = row(STRETCH), False
        body.insertLayout(body.indexOf(header) + 1, self.below)
        card.installEventFilter(self)

    def add(self, control: QWidget) -> None:
        self.controls.append(control)
        self._place(control)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
            and self.is_below != self._is_crowded()
        ):
            self.is_below = not self.is_below
            for control in self.controls:
                self._place(control)
        return False

    def _is_crowded(self) -> bool:
        parts = [*(part for part in self.fixed if part and not part.isHidden()), *self.controls]
        margins = self.body.contentsMargins()
        needed = sum(part.sizeHint().width() + self.header.spacing() for part in parts)
        return needed > self.card.width() - margins.left() - margins.right()

    def _place(self, control: QWidget) -> None:
        (self.header if self.is_below else self.below).removeWidget(control)
        if self.is_below:
            self.below.insertWidget(self.below.count() - 1, control)
        else:
            self.header.insertWidget(self.header.indexOf(self.before), control)
