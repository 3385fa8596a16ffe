"""From a point in the unit cube to a pixel on the plot, and back to a line of sight."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core import Floats
from engine.views.cloud import Box, Cloud

TALLNESS = 0.58  # Of the cube, beside its width.
LOWEST, HIGHEST = 5.0, 88.0
MOST_STRETCH = np.array([1.7, 1.3])  # Across and up.


@dataclass(frozen=True)
class Angles:
    """In degrees."""

    around: float = 34.0
    above: float = 46.0

    def turned(self, around: float, above: float) -> "Angles":
        return Angles((self.around + around) % 360, min(HIGHEST, max(LOWEST, self.above + above)))


@dataclass(frozen=True)
class Camera:
    angles: Angles
    room: Box
    """The pixels that the cube may fill, whichever way it is turned."""

    @cached_property
    def axes(self) -> Floats:
        """To the right, upwards and towards the eye."""
        around, above = math.radians(self.angles.around), math.radians(self.angles.above)
        right = np.array([math.cos(around), math.sin(around), 0])
        out = np.array([right[1] * math.cos(above), -right[0] * math.cos(above), math.sin(above)])
        return np.array([right, np.cross(out, right), out])

    @cached_property
    def towards(self) -> Floats:
        """The way to the eye, in the cube's own units."""
        return np.asarray(self.axes[2] / [1, 1, TALLNESS])

    @cached_property
    def scale(self) -> Floats:
        """Pixels to a unit, across and up. A wide or tall plot stretches the picture a little."""
        above, room = math.radians(self.angles.above), self.room
        needed = math.sqrt(2), math.sqrt(2) * math.sin(above) + TALLNESS * math.cos(above)
        most = np.maximum([room.right - room.left, room.top - room.bottom], 10) / needed
        return np.asarray(np.minimum(most, MOST_STRETCH * most.min()))

    def project(self, points: Floats) -> Cloud:
        flat = ((points - 0.5) * [1, 1, TALLNESS]) @ self.axes[:2].T
        return Cloud(*(flat * self.scale + self.room.at(0.5, 0.5)).T)

    def ray(self, x: float, y: float) -> Floats:
        """Points that all lie at this pixel, the nearest first."""
        flat = (np.array([x, y]) - self.room.at(0.5, 0.5)) / self.scale
        through = 0.5 + flat @ self.axes[:2] / [1, 1, TALLNESS]
        return np.asarray(through + np.linspace(0.8, -0.8, 1200)[:, None] * self.towards)

    def light_on(self, normals: Floats) -> Floats:
        """From 0 to 1. The lamp hangs above the viewer's left shoulder, and the underside is in shadow."""
        normals = normals * [TALLNESS, TALLNESS, 1]
        normals = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
        lamp = np.array([-0.45, 0.6, 0.66]) @ self.axes
        lit = (0.5 + 0.5 * normals @ lamp) ** 1.5
        return np.asarray(np.where(normals @ self.axes[2] > 0, lit, 0.45 * lit).clip(0, 1))
