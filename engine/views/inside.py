"""A solver's sketch on two of its own axes: where to look, and where each mark then falls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.core import Floats, Note, Progress, unwatched
from engine.objective.objective import Objective
from engine.objective.problem import Problem
from engine.solvers.base import Step
from engine.solvers.showing.maths import Tint
from engine.solvers.showing.sketch import Focus, Marks, Sketch
from engine.views.cloud import Box
from engine.views.relief import MOST_ROWS, Relief, relief

GRID = 48
TRAIL, FRAMED_TRAIL = 40, 3  # Earlier steps: those drawn, and those that the picture makes room for.
ROOMY, EMPTY = (
    1.35,
    2.6,
)  # The box's size beside what it must hold: when it is chosen, and when it is given up.
CLOSEST = (
    1e-6  # The smallest box, beside its distance from the origin. Closer still, the contours are rounding.
)
LARGEST = 1e100
FAR = 20  # In boxes. Qt draws huge coordinates slowly.
Pixels = list[list[float]]


@dataclass(frozen=True, eq=False)
class Scene:
    sketch: Sketch
    objective: Objective
    """In the sketch's frame."""
    pair: tuple[int, int]
    earlier: Sequence[Step] = ()

    @property
    def is_curve(self) -> bool:
        """With one coefficient, the second axis is the loss."""
        return len(self.sketch.anchor) == 1

    @cached_property
    @np.errstate(all="ignore")
    def marks(self) -> list[Marks]:
        """With two numbers to a point."""
        marks = [*self._trail(), *self.sketch.marks]
        return [
            replace(m, points=self._flat(m.points), ends=None if m.ends is None else self._flat(m.ends))
            for m in marks
        ]

    @np.errstate(all="ignore")
    def box(self, before: Box | None, aspect: float) -> Box | None:
        """It follows the solver in jumps, and holds still between them. None where all has flown off."""
        points = np.vstack([p for m in self.marks if m.framed for p in (m.points, m.ends) if p is not None])
        points = points[(np.abs(points) < LARGEST).all(axis=1)]
        if not len(points):
            return None
        low, high = points.min(axis=0), points.max(axis=0)
        centre, half = (low + high) / 2, (high - low) / 2
        half = np.maximum(half, CLOSEST * np.abs(centre)) if half.any() else self._usual_half(centre)
        if self.sketch.space.square and not self.is_curve:
            half = max(half[0] / aspect, half[1]) * np.array([aspect, 1])
        half = np.where(half > 0, half, half.max())
        if before and before.contains(_around(centre, 1.04 * (high - low) / 2)):
            growth = np.array([before.right - before.left, before.top - before.bottom]) / (2 * half)
            same_shape = (
                self.is_curve or not self.sketch.space.square or abs(growth[0] / growth[1] - 1) < 0.01
            )
            if same_shape and growth.max() < EMPTY:
                return before
        return _around(centre, ROOMY * half)

    @np.errstate(all="ignore")
    def drawn(self, box: Box, width: float, height: float) -> list[tuple[Marks, Pixels]]:
        """Each kind of mark with its places in pixels: x and y, and for a line those of its end too."""
        placed = []
        for marks in (*self._backdrop(box), *self.marks):
            ends = [p for p in (marks.points, marks.ends) if p is not None]
            shares = np.hstack([_shares(points, box) for points in ends])
            shares = shares[(np.abs(shares) < FAR).all(axis=1)]
            placed.append((marks, (shares * np.tile([width, height], len(ends))).tolist()))
        return placed

    @np.errstate(all="ignore")
    def choice_near(self, x: float, y: float, box: Box, width: float, height: float) -> int | None:
        if self.sketch.choices is None:
            return None
        apart = _shares(self._flat(self.sketch.choices), box) - _shares(np.array([[x, y]]), box)
        return int(np.nan_to_num(np.hypot(*(apart * [width, height]).T), nan=np.inf).argmin())

    @property
    def ground(self) -> tuple[object, ...]:
        """What the contours depend on."""
        return self.sketch.space, self.pair, np.delete(self.sketch.anchor, self.pair).tobytes()

    def relief(self, box: Box, progress: Progress = unwatched) -> Relief:
        objective, anchor = self._sampled, self.sketch.anchor
        in_plane = objective.in_frame(objective.frame.plane(anchor, self.pair))
        return relief(in_plane, box, anchor[list(self.pair)], GRID, progress=progress)

    @cached_property
    def _sampled(self) -> Objective:
        return self.objective.sampled(MOST_ROWS)

    def _flat(self, thetas: Floats) -> Floats:
        thetas = np.atleast_2d(thetas)
        if self.is_curve:
            return np.column_stack([thetas, self._sampled.values(thetas) if len(thetas) else []])
        return thetas[:, list(self.pair)]

    def _trail(self) -> Iterator[Marks]:
        if self.sketch.trail and len(self.earlier) > 1:
            predictor = self.objective.predictor
            places = np.array([predictor.theta(step.coefficients) for step in self.earlier[-TRAIL:]])
            yield Marks("line", Tint.FAINT, None, places[:-1], places[1:], framed=False)
            yield Marks("dot", Tint.FAINT, Note("earlier steps"), places[:-1], framed=False)
            if self.earlier[-1].number - self.earlier[-2].number == 1:
                yield Marks("room", Tint.FAINT, None, places[-FRAMED_TRAIL:])

    def _backdrop(self, box: Box) -> Iterator[Marks]:
        if self.is_curve:
            curve = self._flat(np.linspace(box.left, box.right, 2 * GRID)[:, None])
            yield Marks("line", Tint.FAINT, None, curve[:-1], curve[1:], bold=True)
        if reach := self.sketch.space.walls:
            left, right = max(-reach, box.at(-1, 0)[0]), min(reach, box.at(2, 0)[0])
            height = np.inf if self.is_curve else reach
            bottom, top = max(-height, box.at(0, -1)[1]), min(height, box.at(0, 2)[1])
            corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
            yield Marks("line", Tint.FAINT, None, corners, np.roll(corners, 1, axis=0), bold=True)

    def _usual_half(self, centre: Floats) -> Floats:
        """Around a lone point."""
        walls = self.sketch.space.walls
        return (
            np.full(2, walls)
            if walls and not self.is_curve
            else np.maximum(np.abs(centre) / 2, 1.0 * ~centre.any())
        )


@np.errstate(all="ignore")
def scene_of(problem: Problem, steps: Sequence[Step], focus: Focus) -> Scene | None:
    """Of the last of these steps, if its solver has a sketch."""
    detail = steps[-1].detail
    sketch = detail.sketch(problem, focus := detail.within(focus))
    return Scene(sketch, sketch.space.objective(problem), focus.pair, steps) if sketch else None


def _around(centre: Floats, half: Floats) -> Box:
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return Box(left, right, bottom, top)


def _shares(points: Floats, box: Box) -> Floats:
    """Of the box's width from its left, and of its height from its top."""
    return np.asarray((points - [box.left, box.top]) / [box.right - box.left, box.bottom - box.top])
