"""The line that the user draws by hand, and how well it fits."""

import math
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, readable
from engine.views.cloud import Box, Cloud
from engine.views.fit import FAR, FitView

Place = tuple[float, float]
MOST_SQUARES = 300
LARGEST = 1e300  # Leaves room for sums before the numbers overflow.


@dataclass(frozen=True)
class Drawing:
    axes: tuple[str, str]
    """The feature and the target that it was drawn over. Over others it means nothing, and is not shown."""
    intercept: float
    slope: float
    grips: tuple[float, float]
    """The x of its two handles."""

    @classmethod
    def through(cls, axes: tuple[str, str], a: Place, b: Place) -> "Drawing":
        run = b[0] - a[0] or 1e-9 * (abs(a[0]) or 1)
        slope = _finite((b[1] - a[1]) / run)
        return cls(axes, _finite(a[1] - slope * a[0]), slope, (a[0], b[0]))

    @np.errstate(all="ignore")
    def at(self, x: Floats) -> Floats:
        return self.intercept + self.slope * x

    def handles(self, box: Box) -> list[Place]:
        heights = _near(self.at(np.array(self.grips)), box.bottom, box.top)
        return [(x, float(y)) for x, y in zip(self.grips, heights, strict=True)]


@dataclass(frozen=True, eq=False)
class HandLine:
    drawing: Drawing
    loss: float
    mse: float
    test_mse: float | None
    curve: Cloud
    squares: list[Box]

    @property
    def drawable_loss(self) -> float | None:
        return self.loss if self.loss < LARGEST else None


@np.errstate(all="ignore")
def hand_line(view: FitView, drawing: Drawing, box: Box, aspect: float) -> HandLine:
    """`aspect` is the x that looks as long on screen as a y of 1."""
    x, y, fitted = view.train.x, view.train.y, drawing.at(view.train.x)
    residual = y - fitted
    loss, mse = view.problem.objective.of_residuals(residual), float(residual @ residual) / len(x)
    test_mse = float(np.mean((view.test.y - drawing.at(view.test.x)) ** 2)) if view.test else None

    shown = slice(None, None, 1 + len(x) // MOST_SQUARES)
    feet = _near(fitted[shown], box.bottom, box.top)
    # Each square lies on the side away from the line.
    far = x[shown] - (y[shown] - feet) * aspect * (1 if drawing.slope >= 0 else -1)
    squares = [Box(*map(float, sides)) for sides in zip(x[shown], far, feet, y[shown], strict=True)]
    return HandLine(drawing, loss, mse, test_mse, _across(drawing, box), squares)


def grips_in(box: Box) -> tuple[float, float]:
    return box.at(0.2, 0)[0], box.at(0.8, 0)[0]


def as_typed(number: float) -> str:
    """A number that was typed keeps its digits, and one that comes from a drag is rounded."""
    typed = f"{number:.13g}"
    return typed if float(typed) == number else readable(number, 5)


def snapped(value: float, pixel: float) -> float:
    """A dragged value, with no more digits than a pixel can tell apart."""
    return round(value, -math.floor(math.log10(pixel)))


def _across(drawing: Drawing, box: Box) -> Cloud:
    """A steep line ends not far above and below the plot, and keeps its direction."""
    x = np.array([box.left, box.right])
    y = _near(drawing.at(x), box.bottom, box.top)
    if drawing.slope:
        x = np.where(y == drawing.at(x), x, np.clip((y - drawing.intercept) / drawing.slope, *x))
    return Cloud(x, y)


def _near(values: Floats, low: float, high: float) -> Floats:
    return np.clip(values, low - FAR * (high - low), high + FAR * (high - low))


def _finite(number: float) -> float:
    return max(-LARGEST, min(LARGEST, number))
