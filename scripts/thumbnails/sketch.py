"""A small drawing, made in the data's units and kept as plain numbers. `gui/widgets/thumbnail.py` paints it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from engine.objective.problem import Problem
from engine.views.cloud import Box

HEIGHT = 100


@dataclass
class Sketch:
    """A colour is named by its role in the theme, or by a solver."""

    width: int
    box: Box
    marks: list[dict[str, Any]] = field(default_factory=list)

    def line(self, colour: str, *pieces: ArrayLike, size: float = 2.6, opacity: float = 1) -> None:
        self._add("line", colour, pieces, size, opacity)

    def dots(self, colour: str, points: ArrayLike, size: float = 6.5, opacity: float = 1) -> None:
        self._add("dots", colour, [points], size, opacity)

    def area(self, colour: str, *outlines: ArrayLike, opacity: float = 1) -> None:
        self._add("area", colour, outlines, 0, opacity)

    def path(self, colour: str, points: ArrayLike, size: float = 2) -> None:
        self.line(colour, points, size=size)
        self.dots(colour, points, size=2.2 * size)

    def ring(self, colour: str, points: ArrayLike, size: float = 9) -> None:
        self.dots(colour, points, size)
        self.dots("paper", points, size - 4)

    def contours(self, problem: Problem, rises: ArrayLike, scaled: bool = True) -> None:
        """Over the model's two coefficients, where the loss lies this far above the least."""
        box = self.box
        x, y = (
            np.linspace(box.left, box.right, self.width // 3),
            np.linspace(box.bottom, box.top, HEIGHT // 3),
        )
        places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        thetas = places if scaled else np.array([problem.model.theta(place) for place in places])
        heights = np.sqrt(np.abs(problem.objective.values(thetas) - problem.least_loss))
        generator = contour_generator(x, y, heights.reshape(len(y), len(x)))
        levels = np.sqrt(rises)
        for level in levels:
            self.area("accent", *generator.filled(-1, level)[0], opacity=0.06)
        lines = [line for level in levels for line in generator.lines(level)]
        self.line("accent", *lines, size=0.7, opacity=0.35)

    def _add(self, kind: str, colour: str, pieces: Any, size: float, opacity: float) -> None:
        box, drawn = self.box, []
        for piece in pieces:
            shares = (np.reshape(piece, (-1, 2)) - (box.left, box.top)) / (
                box.right - box.left,
                box.bottom - box.top,
            )
            drawn.append((shares.clip(-3, 4) * (self.width, HEIGHT)).round(1).ravel().tolist())
        self.marks.append({"kind": kind, "colour": colour, "size": size, "opacity": opacity, "pieces": drawn})


def pairs(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    return np.column_stack(np.broadcast_arrays(x, y))


def around(*points: np.ndarray, margin: float = 0.12) -> Box:
    everything = np.vstack(points)
    room = margin * np.ptp(everything, axis=0) * (0.7, 1.3)
    (left, bottom), (right, top) = everything.min(axis=0) - room, everything.max(axis=0) + room
    return Box(left, right, bottom, top)


def undistorted(centre: ArrayLike, height: float, width: int) -> Box:
    (x, y), across = centre, height * width / HEIGHT
    return Box(x - across / 2, x + across / 2, y - height / 2, y + height / 2)
