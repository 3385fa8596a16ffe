"""A table that asks for its cells only when it draws them, and copies numbers in full."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from engine.analysis.headings import HEADINGS, TIPS
from engine.core import brief
from engine.exports.spreadsheet import harmless
from engine.formula.notation import exact_number
from gui.look.language import say
from gui.widgets.controls import tooltip

Index = QModelIndex | QPersistentModelIndex
MOST_DIGITS = 45
ROOT = QModelIndex()
SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(slots=True)
class Cell:
    text: str = ""
    full: Callable[[], str] | None = None
    """What a copy gives, where that is more than the text."""
    numeric: bool = False
    colour: QColor | None = None
    background: QColor | None = None
    icon: QIcon | None = None
    tip: str = ""
    tick: Qt.CheckState | None = None
    size: QSize | None = None

    @property
    def whole(self) -> str:
        return self.full() if self.full else self.text


def number_cell(
    number: float | None, digits: int = 6, rounded: Callable[[float | None, int], str] = brief
) -> Cell:
    return Cell(rounded(number, digits), lambda: "" if number is None else exact_number(number), numeric=True)


@dataclass(frozen=True)
class Heading:
    text: str
    tip: str = ""
    numeric: bool = True


def heading(key: str, numeric: bool = True) -> Heading:
    return Heading(say(HEADINGS[key]), say(TIPS[key]) if key in TIPS else "", numeric)


ROLES: dict[int, Callable[[Cell], Any]] = {
    Qt.ItemDataRole.DisplayRole: lambda cell: cell.text[:400],
    Qt.ItemDataRole.EditRole: lambda cell: cell.text,
    Qt.ItemDataRole.ToolTipRole: lambda cell: tooltip(cell.tip or cell.whole),
    Qt.ItemDataRole.TextAlignmentRole: lambda cell: RIGHT if cell.numeric else LEFT,
    Qt.ItemDataRole.ForegroundRole: lambda cell: cell.colour,
    Qt.ItemDataRole.BackgroundRole: lambda cell: cell.background,
    Qt.ItemDataRole.DecorationRole: lambda cell: cell.icon,
    Qt.ItemDataRole.CheckStateRole: lambda cell: cell.tick,
    Qt.ItemDataRole.SizeHintRole: lambda cell: cell.size,
}


class CellModel(QAbstractTableModel):
    def __init__(self, parent: QObject, editing: Qt.ItemFlag = Qt.ItemFlag.ItemIsEditable) -> None:
        super().__init__(parent)
        self.headings: Sequence[Heading] = ()
        self.count, self.editing = 0, SELECTABLE | editing
        self.cell: Callable[[int, int], Cell] = lambda row, column: Cell()
        self.edited: Callable[[int, int, Any], object] | None = None
        self._latest = (-1, -1, Cell())

    def show_cells(self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]) -> None:
        """Unless the shape changes, the selection and the scroll position stay."""
        reshaped = (headings, count) != (self.headings, self.count)
        if reshaped:
            self.beginResetModel()
        self.headings, self.count, self.cell, self._latest = headings, count, cell, (-1, -1, Cell())
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in ROLES:
            return None
        # Qt asks for each of a cell's roles in turn.
        place = (index.row(), index.column())
        if place != self._latest[:2]:
            self._latest = (*place, self.cell(*place))
        return ROLES[role](self._latest[2])

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role not in ROLES:
            return None
        if orientation == Qt.Orientation.Vertical:
            return ROLES[role](Cell(str(section + 1), numeric=True))
        heading = self.headings[section]
        return ROLES[role](Cell(heading.text, numeric=heading.numeric, tip=heading.tip))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self.editing if self.edited else SELECTABLE

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if self.edited and value != self.data(index, Qt.ItemDataRole.EditRole):
            self.edited(index.row(), index.column(), value)
        return True


class RowNumbers(QHeaderView):
    def sizeHint(self) -> QSize:
        """Qt's own would ask the model about two thousand rows."""
        return QSize(self.fontMetrics().horizontalAdvance(str(self.count())) + 18, 0)


class Wrapping(QStyledItemDelegate):
    """Lets the text of some columns take more than one line."""

    def __init__(self, table: QTableView, wraps: Callable[[int], bool]) -> None:
        super().__init__(table)
        self.wraps = wraps

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self.wraps(index.column()):
            option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText


def row_height(widget: QWidget) -> int:
    return round(1.65 * widget.font().pixelSize())


class CellTable(QTableView):
    def __init__(self, name: str, numbered: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.cells = CellModel(self)
        self.setModel(self.cells)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStyleSheet("QHeaderView { background: palette(base); }")
        self.horizontalHeader().setDefaultSectionSize(14 * self.digit_width)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setVerticalHeader(rows := RowNumbers(Qt.Orientation.Vertical, self))
        for header in (rows, self.horizontalHeader()):
            # One that knows the selection asks the model about every cell of a selected line, at each paint.
            header.setSelectionModel(QItemSelectionModel(self.cells, self))
        rows.setSectionsClickable(True)
        rows.setVisible(numbered)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(10)
        rows.setDefaultSectionSize(row_height(self))

    @property
    def digit_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0")

    def show_cells(self, headings: Sequence[Heading], count: int, cell: Callable[[int, int], Cell]) -> None:
        self.cells.show_cells(headings, count, cell)
        self.viewport().update()

    def show_rows(self, headings: Sequence[Heading], rows: Sequence[Sequence[Cell]]) -> None:
        self.show_cells(headings, len(rows), lambda row, column: rows[row][column])

    def fit_columns(self, widest: Sequence[str]) -> None:
        """Each column gets the room for its heading and for the text given for it, within reason."""
        metrics, digit = self.fontMetrics(), self.digit_width
        for place, (top, text) in enumerate(zip(self.cells.headings, widest, strict=True)):
            needed = max(metrics.horizontalAdvance(one[:100]) for one in (top.text, text)) + 3 * digit
            self.setColumnWidth(place, min(needed, MOST_DIGITS * digit))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            if self.selectionModel().hasSelection():
                self.copy(*self.selected_spans())
        else:
            super().keyPressEvent(event)

    def selected_spans(self) -> tuple[list[range], list[int]]:
        """The rows and the columns that the selection touches, each in order."""
        blocks = self.selectionModel().selection().toList()
        spans: list[range] = []
        for top, bottom in sorted((block.top(), block.bottom() + 1) for block in blocks):
            if span := range(max(top, spans[-1].stop if spans else 0), bottom):
                spans.append(span)
        return spans, sorted({place for block in blocks for place in range(block.left(), block.right() + 1)})

    def copy(self, spans: Sequence[range], columns: Sequence[int]) -> None:
        rows = (row for span in spans for row in span)
        lines = ("\t".join(_copied(self.cells.cell(row, column)) for column in columns) for row in rows)
        QGuiApplication.clipboard().setText("\n".join(lines))


def _copied(cell: Cell) -> str:
    return cell.whole if cell.numeric else str(harmless(" ".join(cell.whole.split()), str))
