"""The data's points: dots while they are few, and a density image when they are many."""

import pyqtgraph as pg
from PySide6.QtGui import QColor

from engine.views.cloud import Cloud
from gui.look.styles import HOLLOW, shape
from gui.plots.plot import Plot, draw, rectangle

CELL_PIXELS = 3


class Points:
    def __init__(self, plot: Plot, colour: QColor, hollow: bool = False) -> None:
        self.plot, self.colour, self.hollow = plot, colour, hollow
        self.cloud: Cloud | None = None
        self.dots = plot.dots(colour, 8, depth=-10, cached=True, symbol=shape(HOLLOW) if hollow else "o")
        self.image = plot.add(pg.ImageItem(axisOrder="row-major"), depth=-11, cached=True)
        clear = QColor(colour)
        clear.setAlpha(0)
        self.image.setLookupTable(pg.ColorMap(None, [clear, colour]).getLookupTable(nPts=256, alpha=True))
        plot.rested.connect(self.update_image)

    def show(self, cloud: Cloud | None) -> None:
        self.cloud = cloud
        self.plot.state.jobs.cancel((self.plot, self))
        crowded = cloud is not None and cloud.crowded
        if cloud and not crowded:
            size, opacity = (10, 255) if len(cloud.x) <= 40 else (7, 170) if len(cloud.x) <= 500 else (5, 110)
            self.colour.setAlpha(opacity)
            self.dots.setBrush(QColor(self.colour), update=False)
            self.dots.setSize((size + 4 * self.hollow) * self.plot.theme.zoom, update=False)
        draw(self.dots, None if crowded else cloud)
        if crowded:
            self.update_image()
        else:
            self.image.hide()

    def update_image(self) -> None:
        cloud, box, area = self.cloud, self.plot.visible_box, self.plot.view_box
        if cloud is None or not cloud.crowded:
            return
        cell = CELL_PIXELS * self.plot.theme.zoom
        width, height = max(80, int(area.width() / cell)), max(60, int(area.height() / cell))

        def place(opacities: object) -> None:
            self.image.setImage(opacities, levels=(0, 255), rect=rectangle(box))
            self.image.show()

        self.plot.state.jobs.start(
            (self.plot, self), lambda progress: cloud.density(box, width, height), place
        )
