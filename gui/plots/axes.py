"""Axes that show numbers as people write them: plain, on a log scale, as dates or as categories."""

import html
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtWidgets import QApplication

from engine.data.table import Column, Kind
from engine.views.ticks import Ticks, category_ticks, date_ticks, log_ticks, plain_ticks
from gui.theme import Theme


class Axis(pg.AxisItem):
    def __init__(self, side: str, theme: Theme) -> None:
        super().__init__(side, pen=theme.rule, textPen=theme.muted, tickPen=theme.faded(theme.ink, 0.09))
        self.theme = theme
        self.column: Column | None = None
        self.log = False
        self.zero_at: float | None = None
        self._texts: dict[float, str] = {}
        font = QApplication.font()
        font.setPixelSize(round(12 * theme.zoom))
        self.setStyle(tickFont=font, tickAlpha=1.0, hideOverlappingLabels=False, maxTickLevel=0)
        self.enableAutoSIPrefix(False)
        self.setGrid(255)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def describe(
        self, title: str, column: Column | None = None, log: bool = False, zero_at: float | None = None
    ) -> None:
        self.column, self.log, self.zero_at = column, log, zero_at
        # pyqtgraph reads a label as HTML.
        shown = html.escape(title if len(title) <= 48 else title[:47] + "…")
        self.setLabel(shown, color=self.theme.ink.name(), **{"font-size": f"{round(13 * self.theme.zoom)}px"})

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        room = (70 if self.orientation == "bottom" else 42) * self.theme.zoom
        self._texts = self._ticks(low, high, max(2, int(pixels / room)))
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: Sequence[float], scale: Any, spacing: Any) -> list[str]:
        return [self._texts.get(value, "") for value in values]

    def _ticks(self, low: float, high: float, most: int) -> Ticks:
        if self.log:
            return log_ticks(low, high, most + 2, self.zero_at)
        if self.column and self.column.kind is Kind.TEXT:
            return category_ticks(low, high, most + 2, self.column.labels)
        if self.column and self.column.kind is Kind.DATE:
            return date_ticks(low, high, most)
        return plain_ticks(low, high, most + 1)
