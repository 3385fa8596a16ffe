"""The three axes around the surface: the grid on its floor and far walls, their ticks and their titles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats
from engine.views.camera import Angles, Camera
from engine.views.cloud import Box, Cloud
from engine.views.labels import Label, Sheet, upright
from engine.views.surface import Surface
from engine.views.ticks import Ticks, log_ticks, plain_ticks

GAP = 5  # Pixels between an axis and its numbers.
SHORT = ("w₁", "w₂")


@dataclass(frozen=True, eq=False)
class Scaffold:
    camera: Camera
    grid: Cloud
    labels: list[Label]


def scaffold(surface: Surface, angles: Angles, sheet: Sheet, titles: Sequence[str]) -> Scaffold:
    """The titles are those of x, y and the height."""
    ticks = _ticks(surface, most=int(np.clip(min(sheet.width, sheet.height) / sheet.line / 4, 4, 6)))
    widest = [max(map(sheet.length, one.values()), default=0) for one in ticks]
    # The floor's numbers and titles stand mostly in the empty corners beside its near edges.
    left, right = widest[2] + 2 * GAP, sheet.width - 0.45 * max(widest[:2])
    key = []
    if max(map(sheet.length, titles)) > 0.62 * (right - left):  # Longer than their edges, they would cross.
        key, titles = (
            [f"{short}: {title}" for short, title in zip(SHORT, titles, strict=False)],
            [*SHORT, titles[2]],
        )
    camera = Camera(angles, Box(left, right, 1.8 * sheet.line, sheet.height - GAP - len(key) * sheet.line))
    near = (camera.towards[:2] > 0).astype(float)
    sides = [(near[0], 1 - near[1]), (1 - near[0], near[1])]

    lines, writer = [], _Writer(camera, sheet)
    for row, text in enumerate(key):
        writer.title(text, complex(0, sheet.height - (row + 0.5) * sheet.line), 0)
    for axis, other in ((0, 1), (1, 0)):
        for share in (0, 1, *ticks[axis]):  # Across the floor, and up the far wall.
            ends = ((near[other], 0), (1 - near[other], 0), (1 - near[other], 1))
            lines.append([_point(axis, share, across, z) for across, z in ends])
        writer.along_floor(axis, near[other], ticks[axis], titles[axis])
    for z in (1, *ticks[2]):
        lines.append([(x, y, z) for x, y in (sides[0], 1 - near, sides[1])])
    writer.up_the_wall(sides, ticks[2], titles[2])
    points = np.array([point for line in lines for point in (*line, (np.nan,) * 3)])
    return Scaffold(camera, camera.project(points), writer.labels)


def _ticks(surface: Surface, most: int) -> list[Ticks]:
    """For each axis, by their share of its length."""
    box, signs = surface.map.relief.box, surface.map.coordinates.signs[list(surface.map.shown)]
    ranges = (box.left, box.right), (box.bottom, box.top), (surface.floor, surface.ceiling)
    ticks = []
    for (low, high), sign in zip(ranges, (*signs, 0), strict=True):
        marks = log_ticks if sign else plain_ticks
        found = marks(low, high, most)
        found = found if len(found) > 1 else marks(low, high, 2 * most)
        ticks.append({(value - low) / (high - low): text for value, text in found.items()})
    return ticks


def _point(axis: int, along: float, across: float, z: float) -> tuple[float, float, float]:
    return (along, across, z) if axis == 0 else (across, along, z)


class _Writer:
    """Leaves out a number that would run into another. Pixels are complex numbers here."""

    def __init__(self, camera: Camera, sheet: Sheet) -> None:
        self.camera, self.sheet = camera, sheet
        self.labels: list[Label] = []
        self.taken = np.zeros(0)

    def along_floor(self, axis: int, across: float, ticks: Ticks, title: str) -> None:
        start, end = (self._pixel(_point(axis, along, across, 0)) for along in (0, 1))
        if abs(end - start) < 2 * self.sheet.line:  # Seen end on.
            return
        outward = 1j * (end - start) / abs(end - start)
        if (((start + end) / 2 - self._pixel((0.5, 0.5, 0))) / outward).real < 0:
            outward = -outward
        sheet = self.sheet
        halves = [
            (abs(outward.real) * sheet.length(t) + abs(outward.imag) * sheet.line) / 2 for t in ticks.values()
        ]
        depth = GAP + 2 * max(halves, default=0) + 0.6 * sheet.line
        self.title(title, (start + end) / 2 + outward * depth, upright(end - start))
        for (share, text), half in zip(ticks.items(), halves, strict=True):
            self._write(text, start + share * (end - start) + outward * (GAP + half))

    def up_the_wall(self, corners: list[tuple[float, float]], ticks: Ticks, title: str) -> None:
        corner = min(corners, key=lambda corner: self._pixel((*corner, 0)).real)
        foot, top = self._pixel((*corner, 0)), self._pixel((*corner, 1))
        for share, text in reversed(ticks.items()):
            self._write(text, foot + share * (top - foot) - GAP - self.sheet.length(text) / 2)
        self.title(title, top + 1.2j * self.sheet.line - self.sheet.length(title) / 2, 0)

    def _pixel(self, point: Floats | Sequence[float]) -> complex:
        place = self.camera.project(np.array([point]))
        return complex(place.x[0], place.y[0])

    def _write(self, text: str, place: complex) -> None:
        half = self.sheet.length(text) / 2
        label = Label(text, max(half, min(place.real, self.sheet.width - half)), place.imag)
        distances = abs(self._spine(label)[:, None] - self.taken)
        if distances.min(initial=np.inf) > 0.8 * self.sheet.line and abs(label.x - place.real) < half:
            self._add(label)

    def _add(self, label: Label) -> None:
        self.labels.append(label)
        self.taken = np.append(self.taken, self._spine(label))

    def _spine(self, label: Label) -> Floats:
        """Points along the middle of its text."""
        along = np.linspace(-0.5, 0.5, 2 + len(label.text)) * (self.sheet.length(label.text) - GAP)
        return np.asarray(complex(label.x, label.y) + along * np.exp(1j * np.radians(label.angle)))

    def title(self, text: str, place: complex, angle: float) -> None:
        """Moved in from the edge, if need be: along its own line, which keeps it clear of the numbers."""
        sheet, cosine, sine = self.sheet, np.cos(np.radians(angle)), abs(np.sin(np.radians(angle)))
        half_width = (cosine * sheet.length(text) + sine * sheet.line) / 2
        half_height = (sine * sheet.length(text) + cosine * sheet.line) / 2
        x = max(min(place.real, sheet.width - half_width), half_width)
        slid = place.imag + (x - place.real) * np.clip(np.tan(np.radians(angle)), -3, 3)
        y = min(max(slid, half_height), sheet.height - half_height)
        self._add(Label(text, float(x), float(y), angle, strong=True))
