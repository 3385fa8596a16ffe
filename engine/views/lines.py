"""The straight lines that a model can be, so that a line drawn by hand is a θ, and a θ is a line."""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Indices, Mask
from engine.data.table import Kind
from engine.models.linear import LinearModel
from engine.models.linear_formula import LinearFormula
from engine.views.cloud import Box
from engine.views.coordinates import Coordinates, Move
from engine.views.fit import FitView
from engine.views.hand import Drawing, Place

PROBES = np.array([0, 0.137, 0.43, 0.781, 1])  # Uneven, so that no wave looks straight at them.
STRAIGHT = 1e-7


@dataclass(frozen=True, eq=False)
class Lines:
    """Along the feature on show, its curved terms are 0. Other features keep the best fit's share, as on the plot."""

    view: FitView
    base: Floats
    free: Indices
    """The parts of θ that raise or tilt the line. They are 0 in `base`."""
    ends: Floats
    """The lowest and the highest x."""

    @property
    def pivots(self) -> bool:
        """Whether they all pass through one point, as without an intercept."""
        return len(self.free) == 1

    @np.errstate(all="ignore")
    def theta(self, drawing: Drawing) -> Floats | None:
        """None for a line that the model cannot be."""
        heights = drawing.at(self.ends)
        if not (abs(heights) < 1e150).all():
            return None
        theta = self._nearest(self.ends, heights)
        # A typed number has been rounded.
        missed = abs(self.view.predict(theta, self.ends) - heights).max()
        return (
            theta
            if missed <= 1e-4 * (abs(heights).max() + self.view.box.top - self.view.box.bottom)
            else None
        )

    def drawing(self, theta: Floats, grips: tuple[float, float]) -> Drawing:
        a, b = zip(self.ends.tolist(), self.view.predict(theta, self.ends).tolist(), strict=True)
        line = Drawing.through(self.view.axis_names, a, b)
        noise = abs(line.intercept) <= 1e-13 * max(abs(a[1]), abs(b[1]))
        return Drawing(line.axes, 0.0 if noise else line.intercept, line.slope, grips)

    def turned_to(self, place: Place, grips: tuple[float, float]) -> Drawing:
        """The line through this place, of those that pivot."""
        return self.drawing(self._nearest(np.array(place[:1]), np.array(place[1:])), grips)

    def moved(self, drawing: Drawing, coordinates: Coordinates, move: Move) -> Drawing:
        """As near to these coordinates as a straight line along this feature can go."""
        theta = self.theta(drawing)
        move = {index: place for index, place in move.items() if index in self.free}
        return (
            drawing
            if theta is None or not move
            else self.drawing(coordinates.moved(theta, move), drawing.grips)
        )

    def _nearest(self, x: Floats, heights: Floats) -> Floats:
        effects = _effects(self.view, x, self.free)
        sizes = np.where(effects.any(axis=0), abs(effects).max(axis=0), 1)
        theta = self.base.copy()
        theta[self.free] = (
            np.linalg.lstsq(effects / sizes, heights - self.view.predict(self.base, x))[0] / sizes
        )
        return theta


@np.errstate(all="ignore")
def lines_of(view: FitView) -> Lines | None:
    """None for a model that cannot be a sloping line, or whose parameters do not enter it linearly."""
    problem, model, (left, right) = (
        view.problem,
        view.problem.model,
        (view.tight_box.left, view.tight_box.right),
    )
    if isinstance(model, LinearModel):
        own = np.array([True] * model.intercept + [t.feature == view.feature.name for t in model.basis.terms])
    elif isinstance(model, LinearFormula) and not view.typical:
        own = np.ones(len(model.names), dtype=bool)
    else:
        return None
    if view.feature.kind is Kind.TEXT or not own.any():
        return None
    x, base = left + PROBES * (right - left), np.where(own, 0.0, problem.reference)
    effects = _effects(view, x, np.flatnonzero(own))
    straight = _are_straight(effects) & effects.any(axis=0)
    tilts = np.ptp(effects, axis=0) > STRAIGHT * abs(effects).max(axis=0)
    if not ((straight & tilts).any() and _are_straight(view.predict(base, x)[:, None]).all()):
        return None
    return Lines(view, base, np.flatnonzero(own)[straight], x[[0, -1]])


def first_drawing(view: FitView, box: Box) -> Drawing:
    """Until the user moves it, the line lies across the middle of the plot."""
    free, lines = Drawing.through(view.axis_names, box.at(0.2, 0.42), box.at(0.8, 0.58)), lines_of(view)
    return lines.turned_to(box.at(0.8, 0.58), free.grips) if lines and lines.pivots else free


def _effects(view: FitView, x: Floats, parts: Indices) -> Floats:
    """A column for each of these parts of θ: how far one unit of it raises the curve at each x."""
    every = np.arange(len(view.problem.reference))
    at_zero = view.predict(np.zeros(len(every)), x)
    return np.column_stack([view.predict((every == part).astype(float), x) - at_zero for part in parts])


def _are_straight(columns: Floats) -> Mask:
    chords = columns[0] + PROBES[:, None] * (columns[-1] - columns[0])
    return np.asarray(abs(columns - chords).max(axis=0) <= STRAIGHT * abs(columns).max(axis=0))
