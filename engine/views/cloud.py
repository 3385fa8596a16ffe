"""Many points made drawable: as they are, as a density image, or thinned without losing the outliers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.core import Floats, Indices

MOST_DOTS = 4000
BLOCK = 65_536


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The place at these shares of the width and height."""
        return self.left + across * (self.right - self.left), self.bottom + up * (self.top - self.bottom)

    def zoomed_out_to(self, cloud: "Cloud", most: float = 2.0) -> "Box":
        """The same shape, larger where these points need it, within reason."""
        x, y = self.at(0.5, 0.5)
        needed = max(np.abs(cloud.x - x).max() / (self.right - x), np.abs(cloud.y - y).max() / (self.top - y))
        half = float(np.clip(1.06 * needed, 1, most)) / 2 if needed > 1 else 0.5
        (left, bottom), (right, top) = self.at(0.5 - half, 0.5 - half), self.at(0.5 + half, 0.5 + half)
        return Box(left, right, bottom, top)

    def contains(self, other: "Box") -> bool:
        return (
            self.left <= other.left <= other.right <= self.right
            and self.bottom <= other.bottom <= other.top <= self.top
        )

    def holding(self, *clouds: "Cloud") -> "Box":
        """This box, grown if these points lie outside it."""
        corners = Cloud(np.array([self.left, self.right]), np.array([self.bottom, self.top]))
        inside = box_around(corners, *clouds, margin=0) == self
        return self if inside else box_around(corners, *clouds, margin=0.04)


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Floats
    y: Floats

    @property
    def crowded(self) -> bool:
        return len(self.x) > MOST_DOTS

    @property
    def last(self) -> "Cloud":
        return Cloud(self.x[-1:], self.y[-1:])

    def first(self, count: int) -> "Cloud":
        return Cloud(self.x[:count], self.y[:count])

    @cached_property
    def levels(self) -> Floats:
        return np.unique(self.x)

    def near(self, box: Box, reach: float) -> "Cloud":
        """The points within this many widths and heights of the box. Qt draws huge coordinates slowly."""
        (left, bottom), (right, top) = box.at(-reach, -reach), box.at(1 + reach, 1 + reach)
        near = (left < self.x) & (self.x < right) & (bottom < self.y) & (self.y < top)
        return self if near.all() else Cloud(self.x[near], self.y[near])

    def simplified(self, width: float, height: float) -> "Cloud":
        """A path without the points that stay in the same small cell as the one before."""
        moved = np.ones(len(self.x), dtype=bool)
        moved[1:-1] = (np.diff(self.x[:-1] // width) != 0) | (np.diff(self.y[:-1] // height) != 0)
        return Cloud(self.x[moved], self.y[moved])

    def cells(self, box: Box, width: int, height: int) -> Indices:
        """The cell of a grid that each point lies in, row by row; `width * height` for those outside."""
        cells = np.empty(len(self.x), dtype=np.intp)
        for start in range(0, len(cells), BLOCK):
            block = slice(start, start + BLOCK)
            across = np.floor((self.x[block] - box.left) * (width / (box.right - box.left)))
            up = np.floor((self.y[block] - box.bottom) * (height / (box.top - box.bottom)))
            inside = (across >= 0) & (across < width) & (up >= 0) & (up < height)
            cells[block] = np.where(inside, up * width + across, width * height)
        return cells

    def density(self, box: Box, width: int, height: int) -> NDArray[np.uint8]:
        """Opacity for each cell. A single point is plain to see, so that no outlier is hidden."""
        counts = np.bincount(self.cells(box, width, height), minlength=width * height + 1)[:-1]
        crowding = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
        return np.where(counts > 0, 100 + 155 * crowding, 0).astype(np.uint8).reshape(height, width)

    def representatives(self, most: int) -> Indices:
        """An even sample for the crowd, and a point from every thinly filled place."""
        if len(self.x) <= most:
            return np.arange(len(self.x))
        side = int(np.sqrt(most))
        one_from_each = np.full(side * side + 1, -1)
        one_from_each[self.cells(box_around(self), side, side)] = np.arange(len(self.x))
        even = np.random.default_rng(0).integers(len(self.x), size=most // 2)
        return np.union1d(one_from_each[one_from_each >= 0], even)


def box_around(*clouds: Cloud | None, margin: float = 0.06) -> Box:
    present = [cloud for cloud in clouds if cloud]
    return Box(*_span([c.x for c in present], margin), *_span([c.y for c in present], margin))


def _span(arrays: list[Floats], margin: float) -> tuple[float, float]:
    low = min(float(np.min(a, where=np.isfinite(a), initial=np.inf)) for a in arrays)
    high = max(float(np.max(a, where=np.isfinite(a), initial=-np.inf)) for a in arrays)
    if low > high:
        return 0.0, 1.0
    room = margin * (high - low) if high > low else 0.1 * abs(high) or 1.0
    return low - room, high + room
