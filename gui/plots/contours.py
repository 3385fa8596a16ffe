"""The loss as shades and contours with their values, under whatever a plot draws on it."""

import pyqtgraph as pg
from PySide6.QtGui import QColor

from engine.views.cloud import Cloud
from engine.views.labels import Label, contour_labels
from engine.views.relief import Relief
from gui.plots.lettering import Lettering
from gui.plots.plot import Plot, draw, rectangle


class Contours:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.relief: Relief | None = None
        self.avoid: Cloud | None = None
        self.shades = plot.add(pg.ImageItem(axisOrder="row-major"), depth=-20, cached=True)
        ramp = [theme.faded(theme.accent, strength) for strength in (0.3, 0.16, 0.06, 0.0)]
        table = pg.ColorMap(None, ramp).getLookupTable(nPts=256)
        self.shades.setLookupTable(table)
        self.lines = plot.curve(pg.mkPen(theme.faded(theme.ink, 0.35), width=1), depth=-10, cached=True)
        colours = [QColor(*channels) for channels in table.tolist()]
        self.values = plot.add(Lettering(plot, self._labels, 11, colours), depth=-9, cached=True)

    def show(self, relief: Relief | None, avoid: Cloud | None = None) -> None:
        """No value is written over the points in `avoid`."""
        self.relief, self.avoid = relief, avoid
        self.shades.setVisible(relief is not None)
        self.values.setVisible(relief is not None)
        draw(self.lines, relief.contours if relief and any(level.pieces for level in relief.levels) else None)
        self.values.renew()
        if relief:
            self.shades.setImage(relief.shades, levels=(0, 255), rect=rectangle(relief.box))

    def _labels(self) -> list[Label]:
        box, sheet = self.plot.visible_box, self.values.sheet
        return contour_labels(self.relief, box, sheet, self.avoid) if self.relief else []
