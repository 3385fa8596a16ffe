"""Where to write a label beside each curve, so that it covers no other label and points to no other curve."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import numpy as np

from engine.core import Floats
from engine.views.cloud import Box, Cloud

K = TypeVar("K", bound=Hashable)
Size = tuple[float, float]
SAMPLES = 60
CLEAR_OF_OTHERS = 25
"""Pixels from the nearest other curve, beyond which nobody doubts whose a label is."""
SIDES = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0)])
"""The ways in which a label may lie from its spot on the curve."""
GAP = 3
MARKER = 6
CELL = 6


def place_labels(
    sizes: Mapping[K, Size], curves: Mapping[K, Cloud], box: Box, pixels: Size
) -> dict[K, tuple[tuple[float, float], tuple[float, float]]]:
    """Each label's spot on its curve, and its centre. Sizes are in pixels; one that finds no room is left out."""
    origin, unit = (
        np.array([box.left, box.bottom]),
        np.array([box.right - box.left, box.top - box.bottom]) / pixels,
    )
    traces = {
        key: _traced((np.c_[c.x, c.y] - origin) / unit, pixels) for key, c in curves.items() if len(c.x)
    }
    heads = np.array([trace[-1] for key, trace in traces.items() if len(trace) and key not in sizes]).reshape(
        -1, 2
    )
    taken: list[tuple[Floats, Floats]] = []
    places = {}
    for key in filter(traces.__contains__, sizes):
        half, own = np.array(sizes[key]) / 2, traces[key]
        others = _thinned([np.full((1, 2), -1e4), *(trace for k, trace in traces.items() if k != key)])
        spots = own[::-3]
        clearance = np.hypot(*(spots[:, None] - others).T).min(axis=0).clip(max=CLEAR_OF_OTHERS)
        centres = (spots[:, None] + SIDES * (half + GAP)).reshape(-1, 2)
        cost = 3 * _covered(centres, half, np.vstack([own, others])) - clearance.repeat(len(SIDES))
        cost += CLEAR_OF_OTHERS * _covered(centres, half + MARKER, heads)
        cost[((centres < half) | (centres > pixels - half)).any(axis=1)] = np.inf
        for centre, other_half in taken:
            cost[_covered(centres, half + other_half, centre[None]) > 0] = np.inf
        if len(cost) and np.isfinite(cost[best := int(cost.argmin())]):
            taken.append((centres[best], half))
            spot, centre = origin + unit * (spots[best // len(SIDES)], centres[best])
            places[key] = (tuple(spot), tuple(centre))
    return places


def _traced(points: Floats, pixels: Size) -> Floats:
    """Evenly spaced along the part of the curve that is in view."""
    points = points.clip(-np.array(pixels), 2 * np.array(pixels))
    lengths = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    even = np.linspace(0, lengths[-1], SAMPLES)
    traced: Floats = np.c_[np.interp(even, lengths, points[:, 0]), np.interp(even, lengths, points[:, 1])]
    return traced[((traced >= 0) & (traced <= pixels)).all(axis=1)]


def _thinned(traces: list[Floats]) -> Floats:
    """A point for each small cell, as most curves end on top of each other."""
    cells = np.unique((np.vstack(traces) / CELL).round() @ (1, 1j))
    return CELL * np.column_stack([cells.real, cells.imag])


def _covered(centres: Floats, half: Floats, points: Floats) -> Floats:
    """How many of the points lie under a label at each centre."""
    across, up = (np.abs(centres[:, axis, None] - points[:, axis]) < half[axis] for axis in (0, 1))
    return np.asarray((across & up).sum(axis=1), dtype=np.float64)
