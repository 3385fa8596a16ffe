"""Axes that show numbers as people write them: plain, on a log scale, as dates or as categories."""

import html
import re
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QApplication

from engine.data.table import Column, Kind
from engine.views.ticks import Ticks, category_ticks, date_ticks, log_ticks, plain_ticks, set_apart
from gui.look.theme import Theme

OVERHANG = 14  # Pixels by which a title may be longer than its axis.
LONGEST_TITLE = 120
BREAKS_BEFORE = re.compile("[ （一-鿿]")


def in_lines(title: str, metrics: QFontMetrics, room: int) -> list[str]:
    """One, or two where it is too long. If it must be cut, its middle goes."""
    if len(title) > LONGEST_TITLE:
        title = f"{title[: LONGEST_TITLE // 2]}…{title[-LONGEST_TITLE // 2 :]}"
    if metrics.horizontalAdvance(title) <= room:
        return [title]
    breaks = [at for at in range(1, len(title)) if BREAKS_BEFORE.match(title[at])]
    halves = ([title[:at], title[at:].lstrip()] for at in breaks or range(1, len(title)))
    evenest = min(halves, key=lambda lines: max(map(metrics.horizontalAdvance, lines)), default=[title])
    cuts = (Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideLeft)
    return [metrics.elidedText(line, cut, room) for line, cut in zip(evenest, cuts, strict=False)]


class Axis(pg.AxisItem):
    title = ""  # pyqtgraph resizes an axis while it makes it.
    lines: Sequence[str] = ()
    """The title as it is shown."""

    def __init__(self, side: str, theme: Theme) -> None:
        super().__init__(side, pen=theme.rule, textPen=theme.muted, tickPen=theme.faded(theme.ink, 0.09))
        self.theme = theme
        self.column: Column | None = None
        self.log = False
        self.zero_at: float | None = None
        self._texts: dict[float, str] = {}
        font, self.title_font = QApplication.font(), QApplication.font()
        self.title_font.setPixelSize(round(13 * theme.zoom))
        font.setPixelSize(round(12 * theme.zoom))
        self.setStyle(tickFont=font, tickAlpha=1.0, hideOverlappingLabels=False, maxTickLevel=0)
        # pyqtgraph would measure the labels while it paints, and then lay out and paint all over again.
        self.setStyle(autoExpandTextSpace=False, autoReduceTextSpace=False)
        self.metrics = QFontMetrics(font)
        self._take_room()
        self.enableAutoSIPrefix(False)
        self.setGrid(255)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def describe(
        self, title: str, column: Column | None = None, log: bool = False, zero_at: float | None = None
    ) -> None:
        if (title, column, log) == (self.title, self.column, self.log):
            return
        self.title, self.column, self.log, self.zero_at = title, column, log, zero_at
        self.setRange(*self.range)
        self.setLabel(" ", color=self.theme.ink.name(), **{"font-size": f"{self.title_font.pixelSize()}px"})
        self.lines = ()
        self.resizeEvent()

    def labelString(self) -> str:
        return f'<div align="center">{super().labelString()}</div>'

    def resizeEvent(self, event: Any = None) -> None:
        """The title is fitted to the axis, and then centred on it."""
        if self.title and self.label is not None:
            length = self.size().width() if self.orientation == "bottom" else self.size().height()
            room = round(length + OVERHANG * self.theme.zoom)
            if (fitting := self._fitted(room)) != (self.lines, self.labelStyle.get("font-size")):
                self.lines, self.labelStyle["font-size"] = fitting
                self.labelText = "<br>".join(map(html.escape, self.lines))  # pyqtgraph reads a label as HTML.
                self.label.setHtml(self.labelString())
                self.label.setTextWidth(-1)
                self.label.setTextWidth(self.label.boundingRect().width() + 1)
                self._take_room()
        super().resizeEvent(event)

    def setRange(self, low: float, high: float) -> None:
        super().setRange(low, high)
        if self.fixedWidth and (width := self._width_for(low, high)) != self.fixedWidth:
            self.setWidth(width)
            # Qt would paint first and lay out later, and pyqtgraph drops each label that does not fit.
            self.parentItem().layout.activate()

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        room = (70 if self.orientation == "bottom" else 42) * self.theme.zoom
        most = max(2, int(pixels / room))
        self._texts = self._ticks(low, high, most)
        if len(self._texts) < 2:  # One mark gives no scale.
            self._texts = self._ticks(low, high, 2 * most + 1)
        self._texts = set_apart(self._texts, abs(high - low) / max(pixels, 1) * self._room_for_a_mark())
        return [(1.0, list(self._texts))]

    def tickStrings(self, values: Sequence[float], scale: Any, spacing: Any) -> list[str]:
        return [self._texts.get(value, "") for value in values]

    def _fitted(self, room: int) -> tuple[list[str], str]:
        """The title's lines, in the largest type that spares them a cut."""
        font, title = QFont(self.title_font), self.title
        for share in (1, 0.88, 0.77):
            font.setPixelSize(round(share * self.title_font.pixelSize()))
            lines = in_lines(title, QFontMetrics(font), room)
            if "".join(lines).count("…") == title.count("…"):
                break
        return lines, f"{font.pixelSize()}px"

    @property
    def _second_line(self) -> int:
        return QFontMetrics(self.title_font).height() if len(self.lines) > 1 else 0

    def _take_room(self) -> None:
        if self.orientation == "bottom":
            self.setHeight(round(2.7 * self.metrics.height()) + self._second_line)
        else:
            self.setWidth(self._width_for(*self.range))

    def _room_for_a_mark(self) -> float:
        if self.orientation != "bottom":
            return self.metrics.ascent()
        return max(map(self.metrics.horizontalAdvance, self._texts.values()), default=0) + 4

    def _width_for(self, low: float, high: float) -> int:
        widest = max(map(self.metrics.horizontalAdvance, self._ticks(low, high, 8).values()), default=0)
        return 10 * (widest // 10 + 2) + self.metrics.height() + self._second_line

    def _ticks(self, low: float, high: float, most: int) -> Ticks:
        if self.log:
            return log_ticks(low, high, most + 2, self.zero_at)
        if self.column and self.column.kind is Kind.TEXT:
            return category_ticks(low, high, most + 2, self.column.labels)
        if self.column and self.column.kind is Kind.DATE:
            return date_ticks(low, high, most)
        return plain_ticks(low, high, most + 1)
