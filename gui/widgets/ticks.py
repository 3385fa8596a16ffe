"""A list of things to tick, quick even with thousands of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListView

from gui.widgets.cells import ROOT, SELECTABLE, Index
from gui.widgets.controls import tooltip

Role = Qt.ItemDataRole


@dataclass(slots=True)
class Tick:
    text: str
    ticked: bool
    tip: str = ""
    icon: QIcon | None = None


class TickModel(QAbstractListModel):
    def __init__(self, view: "TickList", toggled: Callable[[int, bool], object]) -> None:
        super().__init__(view)
        self.toggled, self.size = toggled, QSize(10, view.row_height)
        self.ticks: Sequence[Tick] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.ticks)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return TICKABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        tick = self.ticks[index.row()]
        match role:
            case Role.DisplayRole:
                return tick.text[:120]
            case Role.CheckStateRole:
                return Qt.CheckState.Checked if tick.ticked else Qt.CheckState.Unchecked
            case Role.DecorationRole:
                return tick.icon
            case Role.ToolTipRole:
                return tooltip(tick.tip or tick.text)
            case Role.SizeHintRole:
                return self.size
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.toggled(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True


TICKABLE = SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable


class TickList(QListView):
    def __init__(self, name: str, toggled: Callable[[int, bool], object], most_rows: int) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.most_rows, self.row_height = most_rows, round(1.54 * self.font().pixelSize())
        self.ticks = TickModel(self, toggled)
        self.setModel(self.ticks)

    def show_ticks(self, ticks: Sequence[Tick]) -> None:
        if len(ticks) == len(self.ticks.ticks):
            self.ticks.ticks = ticks
            self.viewport().update()
            return
        self.ticks.beginResetModel()
        self.ticks.ticks = ticks
        self.ticks.endResetModel()
        self.setFixedHeight(
            max(1, min(len(ticks), self.most_rows)) * self.row_height + 2 * self.frameWidth() + 2
        )
