"""A row for each run, or for its solver while that has none, and one for a copy that has yet to differ."""

import re
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QResizeEvent

from engine.running.experiment import RunSpec
from gui.look.language import say, tr
from gui.look.styles import SWATCH, swatch
from gui.state.state import State
from gui.widgets import Cell
from gui.widgets.ticks import TickList

AROUND_THE_NAME = 46
"""Pixels for the tick, the margins and a scroll bar."""


@dataclass(frozen=True)
class Row:
    run: RunSpec
    is_copy: bool = False


class RunList(TickList):
    def __init__(self, state: State) -> None:
        super().__init__(tr("Solvers"), self._toggle, most_rows=12)
        self.app, self.setup = state, state.setup
        self.rows: list[Row] = []
        self._refreshing = False
        self.setUniformItemSizes(False)
        self.setLayoutMode(TickList.LayoutMode.SinglePass)
        self.setIconSize(SWATCH * state.theme.zoom)
        # The end of a name is what tells it from the next.
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.selectionModel().currentChanged.connect(self._choose)

    def refresh(self) -> None:
        ticked, current = self.app.document.experiment.runs, Row(self.setup.selected, self.setup.copying)
        self.rows = []
        for solver, draft in self.setup.drafts.items():
            self.rows += map(Row, [run for run in ticked if run.solver == solver] or [draft])
            self.rows += [current] * (current.is_copy and current.run.solver == solver)
        self._refreshing = True
        self.show_ticks([(self._cell(row), row.run in ticked) for row in self.rows])
        self.doItemsLayout()
        if current in self.rows:
            self.setCurrentIndex(self.cells.index(self.rows.index(current), 0))
        self._refreshing = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.rows and event.size().width() != event.oldSize().width():
            self.refresh()

    def _cell(self, row: Row) -> Cell:
        run, theme = row.run, self.app.theme
        solver, style = say(run.kind.title), self.app.style(run)
        title = self.app.title(run)
        if row.is_copy:
            title, style = (
                tr("{solver} ({settings})", solver=solver, settings=tr("copy")),
                style.coloured(theme.faded(theme.muted, 0.6)),
            )
        cell = Cell(title, tip=f"{title}\n{say(run.kind.about[0])}", icon=swatch(style))
        cell.colour = theme.muted if row.is_copy else None
        if title != solver and not self._fits(title):
            lines = [solver, *self._wrapped(title.removeprefix(solver).strip())]
            # A whole row each: Chinese letters come from a taller font than the list's own.
            cell.text, cell.size = "\n".join(lines), QSize(10, len(lines) * self.row_size.height())
        return cell

    def _wrapped(self, differences: str) -> list[str]:
        lines: list[str] = []
        for part in re.split("(?<=,) ", differences):
            if lines and self._fits(joined := f"{lines[-1]} {part}"):
                lines[-1] = joined
            else:
                lines.append(part)
        return lines

    def _fits(self, text: str) -> bool:
        room = self.width() - self.iconSize().width() - AROUND_THE_NAME
        return self.fontMetrics().horizontalAdvance(text) <= room

    def _toggle(self, place: int, ticked: bool) -> None:
        row = self.rows[place]
        if row.is_copy:
            self.setup.remove_selected()
        else:
            self.setup.tick(row.run, ticked)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._refreshing and not self.rows[index.row()].is_copy:
            self.setup.select(self.rows[index.row()].run)
