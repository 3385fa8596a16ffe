"""A run's path made fit to draw. Places are complex numbers here, as shares of the box's width and height."""

import numpy as np

from engine.core import Floats, Mask
from engine.views.cloud import Box, Cloud

MARGIN = 0.1
HAIR = 0.002  # Lines this close together look like one.
MOST_COVERS = 20


def in_shares(cloud: Cloud, box: Box) -> Floats:
    return (cloud.x - box.left) / (box.right - box.left) + 1j * (
        (cloud.y - box.bottom) / (box.top - box.bottom)
    )


@np.errstate(all="ignore")
def drawn_once(path: Cloud, box: Box) -> Cloud:
    """Without what lies outside the box or along a longer hop, and with NaN where that leaves a gap.

    Hops to and fro on one line would fill in each other's dashes, and Qt is slow to dash them.
    """
    if len(path.x) < 2:
        return path
    width, height = box.right - box.left, box.top - box.bottom
    points = in_shares(path, box)
    starts, ends, inside = _clipped(points[:-1], points[1:])
    kept = np.flatnonzero(inside)[~_covered(starts[inside], ends[inside])]
    starts, ends = starts[kept], ends[kept]
    joined = np.append(False, starts[1:] == ends[:-1])[: len(kept)]
    rows = np.column_stack([np.full(len(kept), complex(np.nan, np.nan)), starts, ends])
    points = rows[np.column_stack([~joined, ~joined, np.ones_like(joined)])][1:]
    return Cloud(box.left + width * points.real, box.bottom + height * points.imag)


def in_short_steps(path: Cloud, box: Box, across: int, most: int = 800) -> Cloud:
    """The same path with about this many points `across` the box, so that a long hop can follow a surface."""
    if len(path.x) < 2:
        return path
    kept = path.simplified((box.right - box.left) / across / 5, (box.top - box.bottom) / across / 5)
    counts = np.fmax(abs(np.diff(in_shares(kept, box))) * across, 1)
    reached = np.append(0, np.cumsum(np.ceil(counts * min(1, most / counts.sum()))))
    steps = np.arange(reached[-1] + 1)
    return Cloud(np.interp(steps, reached, kept.x), np.interp(steps, reached, kept.y))


def _clipped(starts: Floats, ends: Floats) -> tuple[Floats, Floats, Mask]:
    """The part of each hop that is near the box, and whether it has one."""
    hops, enters, leaves = ends - starts, np.zeros(len(starts)), np.ones(len(starts))
    for start, hop in ((starts.real, hops.real), (starts.imag, hops.imag)):
        low, high = (-MARGIN - start) / hop, (1 + MARGIN - start) / hop
        enters, leaves = np.fmax(enters, np.fmin(low, high)), np.fmin(leaves, np.fmax(low, high))
    return starts + enters * hops, np.where(leaves < 1, starts + leaves * hops, ends), enters < leaves


def _covered(starts: Floats, ends: Floats) -> Mask:
    lengths = abs(ends - starts)
    ranks = np.argsort(np.argsort(-lengths))
    covers = (ranks < MOST_COVERS) & (lengths > 20 * HAIR)
    covered = ranks[:, None] > ranks[covers]
    for points in (starts, ends):
        # Seen from each long hop: how far along it, and how far to its side.
        seen = (points[:, None] - starts[covers]) / (ends - starts)[covers] * lengths[covers]
        covered &= (abs(seen.imag) < HAIR) & (seen.real > -HAIR) & (seen.real < lengths[covers] + HAIR)
    return np.asarray(covered.any(axis=1))
