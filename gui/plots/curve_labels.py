"""A few words beside each of some curves, with the curve's marker on the spot that they belong to."""

from collections.abc import Hashable, Mapping
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from engine.views.cloud import Cloud
from engine.views.curve_labels import place_labels
from gui.look.styles import Style
from gui.plots.plot import Layers, Plot

WIDEST = 0.7
"""Of the plot."""


class Labels:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.layers = plot, Layers(plot, self._make)
        self.font = plot.font()
        self.font.setPixelSize(round(11.5 * plot.theme.zoom))

    def write(self, labels: Mapping[Any, tuple[str, Style]]) -> None:
        """Where room is short, the first ones get it."""
        self.layers.show_only((key, *label) for key, label in labels.items())

    def place(self, curves: Mapping[Any, Cloud]) -> None:
        if not self.layers.items:
            return
        area, sizes = self.plot.view_box, {}
        for (key, text, _), (words, _) in self.layers.items.items():
            widest = round(WIDEST * area.width())
            words.setText(QFontMetrics(self.font).elidedText(text, Qt.TextElideMode.ElideRight, widest))
            sizes[key] = words.textItem.boundingRect().size().toTuple()
        places = place_labels(
            sizes, curves, self.plot.visible_box, (max(area.width(), 1), max(area.height(), 1))
        )
        for (key, _, _), (words, marker) in self.layers.items.items():
            for item in (words, marker):
                item.setVisible(key in places)
            if key in places:
                (x, y), centre = places[key]
                marker.setData([x], [y])
                words.setPos(*centre)

    def _make(self, label: tuple[Hashable, str, Style]) -> tuple[Any, Any]:
        theme, style = self.plot.theme, label[2]
        paper = theme.paper
        paper.setAlphaF(0.75)
        words = pg.TextItem(color=theme.muted, anchor=(0.5, 0.5), fill=paper)
        words.setFont(self.font)
        words.textItem.document().setDocumentMargin(1)
        words.hide()
        marker = self.plot.dots(theme.faded(style.colour, 0.6), 7, depth=2, symbol=style.marker)
        return self.plot.add(words, depth=3), marker
