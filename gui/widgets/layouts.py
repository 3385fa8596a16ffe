"""Putting widgets together, and taking them apart."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gui.look.icons import icon
from gui.look.language import tr
from gui.look.theme import Theme
from gui.widgets.controls import button, label, tool_button

SIDE_BAR_WIDTH = 258
STRETCH = None
Part = QWidget | QLayout | None


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def form(*fields: QWidget) -> QFormLayout:
    """Each field is labelled with its accessible name."""
    made = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    made.setContentsMargins(0, 0, 0, 0)
    made.setVerticalSpacing(3)
    made.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    for field in fields:
        add_field(made, field)
    return made


def add_field(layout: QFormLayout, field: QWidget) -> None:
    if isinstance(field, QCheckBox):
        layout.addRow(field)
    else:
        layout.addRow(label(field.accessibleName()[:30]), field)


def boxed(layout: QLayout, style: str = "") -> QFrame:
    made = QFrame()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(content)
    content.setAutoFillBackground(False)
    made.viewport().setAutoFillBackground(False)
    return made


def side_bar(layout: QLayout, theme: Theme) -> QScrollArea:
    """Equally wide on every page."""
    layout.setContentsMargins(0, 0, 4, 0)
    made = scrolling(boxed(layout))
    made.setFixedWidth(round(SIDE_BAR_WIDTH * theme.widening))
    return made


def ask_to_confirm(dialog: QDialog, verb: str, *parts: Part) -> None:
    """Lays a dialog out, with its two buttons at the foot."""
    confirm = button(verb, dialog.accept)
    confirm.setDefault(True)
    buttons = row(STRETCH, button(tr("Cancel"), dialog.reject), confirm)
    dialog.setLayout(column(*parts, buttons, margin=14, spacing=12))


def silence(widget: QWidget) -> None:
    """A field that loses the focus as it goes must not report an edit."""
    for field in widget.findChildren(QLineEdit):
        field.blockSignals(True)


def discard(widget: QWidget) -> None:
    """Later, as this may be called from one of the widget's own signals."""
    silence(widget)
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, content: QWidget, style: str = "fold", unfolded: bool = False) -> None:
        super().__init__()
        self.content = content
        self.heading = tool_button(title, lambda: self.unfold(content.isHidden()), style=style)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setIconSize(QSize(11, 11))
        self.setLayout(column(self.heading, content, spacing=2))
        self.unfold(unfolded)

    def unfold(self, unfolded: bool) -> None:
        self.content.setVisible(unfolded)
        self.heading.setIcon(
            icon("unfolded" if unfolded else "folded", self.palette().placeholderText().color())
        )


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
