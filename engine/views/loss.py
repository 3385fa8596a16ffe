"""Loss curves, thinned to what a frame can draw, on plain or logarithmic axes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from engine.core import Floats, Note
from engine.running.history import History
from engine.solvers.base import Step
from engine.views.cloud import Box, Cloud
from engine.views.ticks import round_up

LossAxis = Literal["steps", "rows", "operations"]
MOST_CURVE_POINTS = 140
IN_THE_BAND = 0.75
"""Of a population. The rest, such as wild mutants, would stretch the band over the whole plot."""
LOSS_AXES: dict[LossAxis, Note] = {
    "steps": Note("Steps"),
    "rows": Note("Rows read"),
    "operations": Note("Operations"),
}


@dataclass(frozen=True)
class LossScale:
    """On a log scale both axes hold powers of ten, and the count 0 is drawn at `ZERO_AT`."""

    axis: LossAxis
    log: bool
    floor: float
    """Losses below this are drawn at it, as a log scale has no zero."""
    ZERO_AT = -0.5

    def height(self, loss: float) -> float:
        return math.log10(max(loss, self.floor)) if self.log else loss

    def curve(self, history: History, until: int | None, test: bool = False) -> Cloud:
        steps = thinned(history.until(until))
        return self._placed(history, steps, [step.test_loss if test else step.loss for step in steps])

    def band(self, history: History, until: int | None) -> Cloud:
        """Its outline: out along the upper edge of the population's losses, and back along the best so far."""
        steps = thinned(history.until(until))
        edges = [max(step.loss, _upper_edge(step.detail.losses)) for step in steps]
        return self._placed(history, [*steps, *steps[::-1]], [*edges, *(step.loss for step in steps[::-1])])

    def _placed(self, history: History, steps: Sequence[Step], values: Sequence[float | None]) -> Cloud:
        counts = np.array([self._count(history, step) for step in steps], dtype=np.float64)
        losses = np.array(values, dtype=np.float64)
        counts, losses = counts[np.isfinite(losses)], losses[np.isfinite(losses)]
        if not self.log:
            return Cloud(counts, losses)
        return Cloud(np.log10(np.maximum(counts, 10**self.ZERO_AT)), np.log10(np.maximum(losses, self.floor)))

    def box(self, curves: Iterable[Cloud], marks: Sequence[float], band: Cloud | None = None) -> Box:
        """Grows in jumps, as redrawing the axes costs more than the curves do."""
        drawn = [curve for curve in curves if len(curve.x)]
        heights = [*map(self.height, marks), *(h for c in drawn for h in (c.y.min(), c.y.max()))]
        heights += [band.y.max()] if band and len(band.y) else []
        # A diverging run leaves through the top, and does not squash the others.
        starts = [*map(self.height, marks), *(float(curve.y[0]) for curve in drawn)]
        right = max((float(curve.x[-1]) for curve in drawn), default=0.0)
        if self.log:
            low = min(heights, default=0.0)
            high = min(max(heights, default=1.0), max(starts, default=1.0) + 3)
            low, high = math.floor(4 * low) / 4, math.ceil(4 * high) / 4
            room = 0.04 * (high - low) + 0.05
            return Box(self.ZERO_AT - 0.1, math.ceil(max(right, 0.5) + 0.05), low - room, high + room)
        high = _round_up(min(max(heights, default=1.0), 5 * max(starts, default=1.0)) or 1.0)
        right = _round_up(max(right, 10))
        return Box(-0.02 * right, 1.02 * right, -0.04 * high, 1.04 * high)

    def extremes(self, history: History, until: int | None) -> list[float]:
        """The test losses that the plot must hold. Those of a run that is blowing up leave with it."""
        steps = [step for step in thinned(history.until(until)) if step.loss <= history.steps[0].loss]
        losses = [
            step.test_loss for step in steps if step.test_loss is not None and math.isfinite(step.test_loss)
        ]
        return [min(losses), max(losses)] if losses else []

    def _count(self, history: History, step: Step) -> float:
        if self.axis == "operations":
            return history.spec.kind.operations(step)
        return step.rows_read if self.axis == "rows" else step.number


def thinned(steps: Sequence[Step]) -> list[Step]:
    """The first steps all, where a zigzag shows, and then ever fewer."""
    return list(steps) if len(steps) <= MOST_CURVE_POINTS else [steps[index] for index in _kept(len(steps))]


@lru_cache(maxsize=64)
def _kept(count: int) -> list[int]:
    third = MOST_CURVE_POINTS // 3
    later = np.append(np.geomspace(third, count - 1, third), np.linspace(third, count - 1, third))
    return sorted({*range(third), *map(int, later.round())})


def _upper_edge(losses: Floats | None) -> float:
    """Among those that have a loss: a formula has none where it is undefined."""
    ranked = np.sort(losses[np.isfinite(losses)]) if losses is not None else ()
    return float(ranked[math.ceil(IN_THE_BAND * len(ranked)) - 1]) if len(ranked) else 0.0


def _round_up(number: float) -> float:
    return round_up(number, (1, 1.5, 2, 3, 5, 7, 10))


def film_steps(recorded: Sequence[int], frames: int = 60) -> list[int]:
    """The steps that an animation shows: the first ones all, then faster and faster."""
    early = frames // 5
    later = np.searchsorted(recorded, np.geomspace(early, max(early, recorded[-1]), frames - early))
    return sorted(
        {*recorded[:early], *(recorded[place] for place in later if place < len(recorded)), recorded[-1]}
    )
