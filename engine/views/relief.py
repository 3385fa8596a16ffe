"""The loss over a rectangle of two coordinates, as shades and contours."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.core import Floats, Progress, unwatched
from engine.objective.objective import Objective
from engine.views.cloud import Box, Cloud

MOST_ROWS = 1500  # An objective with no reduced form is mapped from a sample of this many rows.
CONTOURS = 12


@dataclass(frozen=True, eq=False)
class Relief:
    box: Box
    shades: NDArray[np.uint8]
    """From 0 at the bottom of the valley to 255 at the top, row by row."""
    contours: Cloud
    """With NaN between the lines."""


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
    floor, ceiling = np.quantile(known, [0, 1 if objective.quadratic else 0.9]) if known.size else (0, 1)
    ceiling = min(ceiling, floor + highest_rise)
    heights = np.sqrt(np.nan_to_num((losses - floor) / ((ceiling - floor) or 1), nan=1).clip(0, 1))
    generator = contour_generator(x, y, heights, line_type="ChunkCombinedNan")
    chunks = [generator.lines(level)[0][0] for level in np.linspace(0, 1, CONTOURS + 2)[1:-1] ** 1.5]
    gap = np.full((1, 2), np.nan)
    lines = np.vstack([gap, *(part for chunk in chunks if chunk is not None for part in (chunk, gap))])
    return Relief(box, (255 * heights).astype(np.uint8), Cloud(*lines.T))
