"""The landscape as a surface in space, seen through a camera. Places on the plot are pixels from its lower left."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.core import Floats, Mask, Progress, unwatched
from engine.running.experiment import MOST_RUNS
from engine.solvers.base import Step
from engine.views.camera import Camera
from engine.views.cloud import Cloud
from engine.views.coordinates import Move
from engine.views.landscape import Landscape, Survey, Trace, highest_rise, landscape
from engine.views.paths import in_shares, in_short_steps

CELLS = 36  # Along each side.
TINTS, LIGHTS = 96, 96
"""How many colours there are from the floor to the top, and how many strengths of light on each."""
LEEWAY = 0.02  # A point this far under the surface still counts as on it.


@dataclass(frozen=True, eq=False)
class Surface:
    """It fills a cube: x, y and the height z each run from 0 to 1. A point is a row of the three."""

    map: Landscape
    floor: float
    ceiling: float
    """The losses at heights 0 and 1."""
    _traces: dict[Step, tuple[Floats, Floats, Floats]] = field(default_factory=dict)

    @cached_property
    def heights(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray(np.fmin((self.map.relief.losses - self.floor) / (self.ceiling - self.floor), 1))

    @property
    def is_cut_off(self) -> bool:
        return not (self.map.relief.losses <= self.ceiling).all()

    @cached_property
    def corners(self) -> Floats:
        """Of the cells, row by row."""
        x, y = np.meshgrid(*[np.linspace(0, 1, CELLS + 1)] * 2)
        return np.stack([x, y, self.heights], axis=-1)

    @cached_property
    def lines(self) -> Floats:
        """The contours and the rim, with NaN between them."""
        corners, gap = self.corners, np.full((1, 3), np.nan)
        rim = corners[0], corners[:, -1], corners[-1, ::-1], corners[::-1, 0]
        return np.vstack([*rim, gap, self.lifted(self.map.relief.contours)])

    def trace(self, steps: Sequence[Step]) -> tuple[Floats, Floats, Floats]:
        """A run's path, marks and head. They are kept, as turning the surface does not move them."""
        if steps[-1] not in self._traces:
            if len(self._traces) > 2 * MOST_RUNS:
                self._traces.clear()
            flat = self.map.trace(steps)
            assert flat.path and flat.marks and flat.head  # noqa: PT018
            path = in_short_steps(flat.path, self.map.relief.box, CELLS)
            self._traces[steps[-1]] = self.lifted(path), self.lifted(flat.marks), self.lifted(flat.head)
        return self._traces[steps[-1]]

    def lifted(self, cloud: Cloud) -> Floats:
        """The points of the surface above these places on the map. Beyond its edge, their height is NaN."""
        shares = in_shares(cloud, self.map.relief.box)
        return np.column_stack([shares.real, shares.imag, self.height(shares.real, shares.imag)])

    def height(self, x: Floats, y: Floats) -> Floats:
        inside = (abs(x - 0.5) <= 0.5001) & (abs(y - 0.5) <= 0.5001)
        x, y, z = np.where(inside, x, 0) * CELLS, np.where(inside, y, 0) * CELLS, self.heights
        column, row = np.minimum(x.astype(int), CELLS - 1), np.minimum(y.astype(int), CELLS - 1)
        near = z[row, column] + (x - column) * (z[row, column + 1] - z[row, column])
        far = z[row + 1, column] + (x - column) * (z[row + 1, column + 1] - z[row + 1, column])
        return np.where(inside, near + (y - row) * (far - near), np.nan)


def surface(survey: Survey, progress: Progress = unwatched) -> Surface:
    made = landscape(replace(survey, box=None, aspect=None), progress, CELLS + 1)
    known = made.relief.losses[np.isfinite(made.relief.losses)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 1.0)
    floor = 0.0 if low < high / 3 else low
    return Surface(
        made, floor, min(high, low + highest_rise(survey.problem)) if high > floor else 2 * floor + 1
    )


@dataclass(frozen=True, eq=False)
class SurfaceView:
    surface: Surface
    camera: Camera

    def faces(self) -> tuple[list[list[float]], list[int], list[int]]:
        """The corners' places; the first corner of each cell, the furthest cell first; and each cell's colour."""
        corners, camera = self.surface.corners, self.camera
        middles = (corners[:-1, :-1] + corners[1:, 1:]) / 2
        normals = np.cross(corners[1:, 1:] - corners[:-1, :-1], corners[1:, :-1] - corners[:-1, 1:])
        tints = (np.sqrt(middles[..., 2].clip(0, 1)) * (TINTS - 1)).round()
        colours = tints * LIGHTS + (camera.light_on(normals) * (LIGHTS - 1)).round()
        order = np.argsort(middles[..., :2] @ camera.towards[:2], axis=None)
        places = camera.project(corners.reshape(-1, 3))
        firsts = order + order // CELLS
        return (
            [places.x.tolist(), places.y.tolist()],
            firsts.tolist(),
            colours.ravel()[order].astype(int).tolist(),
        )

    def lines(self) -> Cloud:
        return self._only(self.surface.lines, self._in_sight(self.surface.lines))

    def places(self, thetas: Floats) -> Cloud:
        """Even those that lie behind the surface."""
        return self._dots(self.surface.lifted(self.surface.map.places(thetas)))

    def trace(self, steps: Sequence[Step]) -> Trace:
        path, marks, head = self.surface.trace(steps)
        seen, marks_seen = np.split(self._in_sight(np.vstack([path, marks])), [len(path)])
        behind = ~seen
        behind[1:] |= ~seen[:-1]  # It joins what is seen at both ends.
        behind[:-1] |= ~seen[1:]
        return Trace(
            self._only(path, seen), self._dots(marks[marks_seen]), self._dots(head), self._only(path, behind)
        )

    def under(self, x: float, y: float) -> Move:
        """Where the line of sight meets the surface. It passes through an outer wall, to the valley behind."""
        ray = self.camera.ray(x, y)
        above = ray[:, 2] - self.surface.height(ray[:, 0], ray[:, 1])
        downward, upward = (above[:-1] > 0) & (above[1:] <= 0), (above[:-1] <= 0) & (above[1:] > 0)
        crossings = [*np.flatnonzero(downward), *np.flatnonzero(upward)]
        if not crossings:
            return {}
        across, up, _ = ray[crossings[0]].tolist()
        return self.surface.map.under(*self.surface.map.relief.box.at(across, up))

    def _dots(self, points: Floats) -> Cloud:
        return self.camera.project(points[np.isfinite(points[:, 2])])

    def _only(self, points: Floats, kept: Mask) -> Cloud:
        """With one NaN for each gap."""
        wanted = (kept | np.roll(kept, 1)) & np.isfinite(points[kept]).any()
        return self.camera.project(np.where(kept[:, None], points, np.nan)[wanted])

    def _in_sight(self, points: Floats) -> Mask:
        """Whether the way from each point to the eye stays on one side of the surface."""
        ways = points[:, None] + np.linspace(0.06, 0.9, 10)[:, None] * self.camera.towards
        above = ways[..., 2] - self.surface.height(ways[..., 0], ways[..., 1])
        crosses = (above < -LEEWAY).any(axis=1) & (above > LEEWAY / 4).any(axis=1)
        return np.asarray(np.isfinite(points[:, 2]) & ~crosses)
