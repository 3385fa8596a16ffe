"""The loss as shades and contours, under whatever a plot draws on it."""

import pyqtgraph as pg

from engine.views.relief import Relief
from gui.plots.plot import Plot, draw, rectangle


class Contours:
    def __init__(self, plot: Plot) -> None:
        theme = plot.theme
        self.shades = plot.add(pg.ImageItem(axisOrder="row-major"), depth=-20, cached=True)
        ramp = [theme.faded(theme.accent, strength) for strength in (0.3, 0.16, 0.06, 0.0)]
        self.shades.setLookupTable(pg.ColorMap(None, ramp).getLookupTable(nPts=256))
        self.lines = plot.curve(pg.mkPen(theme.faded(theme.ink, 0.35), width=1), depth=-10, cached=True)

    def show(self, relief: Relief | None) -> None:
        self.shades.setVisible(relief is not None)
        draw(self.lines, relief.contours if relief else None)
        if relief:
            self.shades.setImage(relief.shades, levels=(0, 255), rect=rectangle(relief.box))
