"""The landscape as a surface that can be turned, painted cell by cell from the back to the front."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from engine.core import Floats, Note, Progress
from engine.views.camera import Angles
from engine.views.cloud import Box
from engine.views.labels import Label
from engine.views.landscape import Ground, Survey
from engine.views.scaffold import scaffold
from engine.views.surface import CELLS, LIGHTS, TINTS, Surface, SurfaceView, surface
from gui.look.language import say, tr
from gui.look.theme import Theme
from gui.plots.forms import Form, remarks_on
from gui.plots.lettering import Lettering
from gui.plots.plot import CACHED, Plot, draw

DEGREES_A_PIXEL = 0.5
KEYS = {Qt.Key.Key_Left: (6, 0), Qt.Key.Key_Right: (-6, 0), Qt.Key.Key_Up: (0, -4), Qt.Key.Key_Down: (0, 4)}
"""Each turns it as a drag that way does."""
LIGHT_RAMP = ("#8fbcf5", "#aedcf3", "#d3f0ea", "#fdf8dc")
DARK_RAMP = ("#2f66b8", "#28608a", "#2f5e6a", "#4a5a5e")
"""From the floor to the top. Pale or dark enough for the runs' colours to stand out."""


class Palette(dict[int, QBrush]):
    """A brush for every height and strength of light, each mixed when it is first needed."""

    def __init__(self, theme: Theme) -> None:
        ramp = pg.ColorMap(None, [QColor(stop) for stop in (DARK_RAMP if theme.dark else LIGHT_RAMP)])
        self.tints = ramp.getLookupTable(nPts=TINTS, alpha=False).tolist()
        self.shadow = (12, 18, 32) if theme.dark else (60, 90, 140)

    def __missing__(self, colour: int) -> QBrush:
        tint, light = divmod(colour, LIGHTS)
        darkness, channels = 0.6 * (1 - light / (LIGHTS - 1)), zip(self.tints[tint], self.shadow, strict=True)
        self[colour] = QBrush(QColor(*(round(own + darkness * (dark - own)) for own, dark in channels)))
        return self[colour]


class Faces(pg.GraphicsObject):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.view_box, self.palette = plot.view_box, Palette(plot.theme)
        self.seen: SurfaceView | None = None

    def show_view(self, seen: SurfaceView | None) -> None:
        self.prepareGeometryChange()
        self.seen = seen
        self.update()

    def boundingRect(self) -> QRectF:
        area: QRectF = self.view_box.viewRect()
        return area

    def paint(self, painter: QPainter, *unused: object) -> None:
        if not self.seen:
            return
        places, cells, colours = self.seen.faces()
        corners, row, palette = list(map(QPointF, *places)), CELLS + 1, self.palette
        # Smoothed edges would let the background through between the cells. An SVG's reader smooths them anyway.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        outlined = painter.paintEngine().type() != painter.paintEngine().Type.Raster
        painter.setPen(Qt.PenStyle.NoPen)
        for first, colour in zip(cells, colours, strict=True):
            painter.setBrush(palette[colour])
            if outlined:
                painter.setPen(QPen(palette[colour], 0))
            painter.drawConvexPolygon(
                [corners[first], corners[first + 1], corners[first + row + 1], corners[first + row]]
            )


class SurfaceForm(Form[Surface]):
    title = Note("3-D")
    hint = Note("Drag to turn it")

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        theme = plot.theme
        self.angles = Angles()
        self.seen: SurfaceView | None = None
        self._posed: object = None
        self._labels: list[Label] = []
        self.grid = plot.curve(pg.mkPen(theme.faded(theme.ink, 0.16)), depth=-30)
        self.faces = plot.add(Faces(plot), depth=-20)
        self.lines = plot.curve(pg.mkPen(theme.pick("#5d7fa8", "#8fb4d8")), depth=-10)
        self.words = plot.add(Lettering(plot, lambda: self._labels, 12), depth=-5)
        self._items = self.grid, self.faces, self.lines, self.words

    def make(self, survey: Survey, progress: Progress) -> Surface:
        return surface(survey, progress)

    def show(self, made: Surface | None) -> None:
        self.made, self._posed = made, None
        for item in self._items:
            item.setVisible(made is not None)

    def ground(self, present: Floats | None, yours: Floats | None) -> Ground:
        made, sheet = self.made, self.words.sheet
        assert made
        turned = self._posed != (self.angles, sheet)
        for item in self._items:  # A kept picture only pays while the surface stands still.
            if item.cacheMode() != (mode := QGraphicsItem.CacheMode.NoCache if turned else CACHED):
                item.setCacheMode(mode)
        if self.seen is None or turned:
            self._posed = self.angles, sheet
            self.plot.reframe(Box(0, sheet.width, 0, sheet.height))
            room = sheet.width - sheet.length("w₁:  ")
            names = (say(made.map.coordinates.title(index)) for index in made.map.shown)
            titles = [
                self.words.metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room) for name in names
            ]
            around = scaffold(made, self.angles, sheet, [*titles, tr("loss")])
            self.seen, self._labels = SurfaceView(made, around.camera), around.labels
            draw(self.grid, around.grid)
            draw(self.lines, self.seen.lines())
            self.faces.show_view(self.seen)
            self.words.renew()
        return self.seen

    def remarks(self) -> list[str]:
        assert self.made
        return (
            remarks_on(self.made.map) + [tr("The flat top is higher than is shown.")] * self.made.is_cut_off
        )

    def drag(self, event: Any) -> None:
        moved = (event.scenePos() - event.lastScenePos()) * DEGREES_A_PIXEL
        self.angles = self.angles.turned(-moved.x(), moved.y())

    def press(self, key: int) -> bool:
        """True if it had a use for the key."""
        if key == Qt.Key.Key_Home:
            self.angles = Angles()
        elif key in KEYS:
            self.angles = self.angles.turned(*KEYS[Qt.Key(key)])
        return key == Qt.Key.Key_Home or key in KEYS
