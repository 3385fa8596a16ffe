"""Finds text that is on show but cannot be read in full, by measuring it against the room that it has."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QTabBar,
    QToolBar,
    QWidget,
)

from gui.plots.plot import Plot
from gui.widgets import Line


def clipped(window):
    found = []
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and (text := _text(widget)) and (_too_small(widget) or _sticks_out(widget)):
            found.append(f"{type(widget).__name__}: {text}")
    for plot in window.findChildren(Plot):
        axes = (axis for axis in (plot.x_axis, plot.y_axis) if plot.isVisible() and axis.isVisible())
        found += [f"Axis: {axis.title}" for axis in axes if _is_cut(axis)]
    for bar in window.findChildren(QToolBar):
        parts = map(bar.widgetForAction, bar.actions())
        found += [
            f"Tool bar: {part.accessibleName()}" for part in parts if bar.isVisible() and part.isHidden()
        ]
    return found


def clipped_cells(table, places):
    """Qt's own style says where each text goes, and the text is laid out there."""
    found = []
    for line in range(table.cells.count):
        for place in places:
            index, option = table.cells.index(line, place), QStyleOptionViewItem()
            table.initViewItemOption(option)
            table.itemDelegate().initStyleOption(option, index)
            option.rect = table.visualRect(index)
            room = table.style().subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, table)
            margin = table.style().pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin) + 1
            room.adjust(margin, 0, -margin, 0)
            wraps = option.features & QStyleOptionViewItem.ViewItemFeature.WrapText
            needed = table.fontMetrics().boundingRect(
                room, Qt.TextFlag.TextWordWrap if wraps else 0, option.text
            )
            outside = option.rect.right() > table.viewport().width()
            if option.text and (needed.width() > room.width() or needed.height() > room.height() or outside):
                found.append(option.text)
    return found


def _is_cut(axis):
    return "".join(axis.label.toPlainText().split()) != "".join(axis.title.split())


def _text(widget):
    match widget:
        case QLabel() | QAbstractButton():
            return widget.text()
        case QComboBox():
            return widget.currentText()
        case QTabBar():
            return " ".join(map(widget.tabText, range(widget.count())))
        case Line():
            return widget.text
    return ""


def _too_small(widget):
    metrics = widget.fontMetrics()
    match widget:
        case QLabel() if widget.wordWrap():
            room = widget.contentsRect()
            needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, widget.text())
            return (
                needed.width() > room.width() + 1 or widget.heightForWidth(widget.width()) > widget.height()
            )
        case QComboBox():
            widget.initStyleOption(option := QStyleOptionComboBox())
            field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, widget
            return (
                metrics.horizontalAdvance(widget.currentText())
                > widget.style().subControlRect(*field).width()
            )
        case Line():
            # A plot's caption may hold an equation of any length, and ends in "…" by design.
            on_a_plot = any(isinstance(parent, Plot) for parent in _parents(widget))
            return (
                metrics.horizontalAdvance(widget.text) > widget.width() and widget.shortens and not on_a_plot
            )
    return widget.sizeHint().width() > widget.width() or metrics.height() > widget.height()


def _sticks_out(widget):
    """Of any parent. What scrolls may do so above and below."""
    for parent in _parents(widget):
        area = QRect(widget.mapTo(parent, QPoint()), widget.size())
        if area.left() < 0 or area.right() > parent.width():
            return True
        if isinstance(parent.parentWidget(), QScrollArea):
            return False
        if area.top() < 0 or area.bottom() > parent.height():
            return True
    return False


def _parents(widget):
    while widget := widget.parentWidget():
        yield widget
