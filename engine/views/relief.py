"""The loss over a rectangle of two coordinates, as shades and contours."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.core import Floats, Progress, printed, unwatched
from engine.objective.objective import Objective
from engine.views.cloud import Box, Cloud

MOST_ROWS = 1500  # An objective with no reduced form is mapped from a sample of this many rows.
CONTOURS = 9
LEEWAY = 0.35  # A level may move this share of the way to its neighbour, to become a round number.
FINEST = 1e-13  # As a share of the loss. Smaller differences are rounding.


@dataclass(frozen=True, eq=False)
class Contour:
    loss: float
    text: str
    shade: int
    pieces: list[Floats]
    """Each has a row of x and y for every point."""


@dataclass(frozen=True, eq=False)
class Relief:
    box: Box
    losses: Floats
    """Row by row, from the bottom of the box."""
    shades: NDArray[np.uint8]
    """From 0 at the bottom of the valley to 255 at the top."""
    levels: list[Contour]
    """The lowest first."""

    @cached_property
    def contours(self) -> Cloud:
        """With NaN between the lines."""
        gap = np.full((1, 2), np.nan)
        pieces = (piece for level in self.levels for piece in level.pieces)
        return Cloud(*np.vstack([gap, *(part for piece in pieces for part in (piece, gap))]).T)


@np.errstate(all="ignore")
def relief(
    objective: Objective,
    box: Box,
    centre: Floats,
    size: int,
    highest_rise: float = np.inf,
    progress: Progress = unwatched,
) -> Relief:
    """The objective's θ has two parts, and is zero at `centre`. It is evaluated on a grid of size × size."""
    from contourpy import contour_generator  # Slow to import.

    x, y = np.linspace(box.left, box.right, size), np.linspace(box.bottom, box.top, size)
    losses = np.empty((size, size))
    for row, height in enumerate(y):
        progress(row / size)
        losses[row] = objective.values(np.column_stack([x, np.full(size, height)]) - centre)

    # The root of the excess rises evenly from the floor of a quadratic, so its contours are evenly spaced.
    known = losses[np.isfinite(losses)]
    floor, ceiling = np.quantile(known, [0, 1 if objective.quadratic else 0.9]) if known.size else (0, 0)
    rise = min(ceiling - floor, highest_rise)
    heights = np.sqrt(np.nan_to_num((losses - floor) / (rise or 1), nan=1).clip(0, 4))
    generator = contour_generator(x, y, heights, line_type="Separate")
    levels = []
    for loss, digits in _round_levels(float(floor), float(rise)):
        height = math.sqrt((loss - floor) / rise)
        pieces = [np.asarray(piece) for piece in generator.lines(height)]
        levels.append(Contour(loss, printed(loss, digits), round(255 * height), pieces))
    return Relief(box, losses, (255 * heights.clip(0, 1)).astype(np.uint8), levels)


def _round_levels(floor: float, rise: float) -> list[tuple[float, int]]:
    """Each has as few digits as will keep it in its place, and comes with their number."""
    aims = (floor + rise * np.linspace(0, 1, CONTOURS + 2) ** 2.8).tolist()
    levels = []
    for below, aim, above in zip(aims, aims[1:], aims[2:], strict=False):
        if aim - below > max(FINEST * aim, 1e-300):
            low, high = aim - LEEWAY * (aim - below), aim + LEEWAY * (above - aim)
            levels.append(_roundest(aim, low, high))
    return levels


def _roundest(aim: float, low: float, high: float) -> tuple[float, int]:
    power = math.floor(math.log10(aim))
    for digits in range(1, 17):
        for last in (5, 1):
            unit = last * 10.0 ** (power + 1 - digits)
            for count in (round(aim / unit), math.ceil(aim / unit)):
                if low <= count * unit <= high:
                    return float(f"{count * unit:.{digits}g}"), max(digits, 4)
    return aim, 17
