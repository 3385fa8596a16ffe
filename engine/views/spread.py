"""A study's loss curves with their median, and its endings as a strip of dots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.core import Floats, Note, printed
from engine.objective.problem import Problem
from engine.running.study import Ending
from engine.solvers.outcome import Status
from engine.views.cloud import Box, Cloud
from engine.views.loss import LossScale
from engine.views.ticks import Ticks

DECADES = 12
"""A run that ends this many powers of ten below a large gap is drawn on the least loss."""
FURTHEST = 6
"""One that diverged is drawn this many above it."""


@dataclass(frozen=True)
class Gaps:
    """How far losses lie above the least, in powers of ten: near the end, the losses themselves all look alike.

    The strip has the gaps across, and a lane for each run, one unit high.
    """

    problem: Problem

    @property
    def in_percent(self) -> bool:
        """A perfect fit has no loss to take a share of."""
        return self.problem.least_loss > self.problem.negligible_loss

    @property
    def title(self) -> Note:
        title = Note("Above the least loss")
        if self.problem.has_local_minima:
            title = Note("Above the best known loss")
        return Note("{title} (%)", title=title) if self.in_percent else title

    @property
    def large(self) -> int:
        return 2 if self.in_percent else 2 * round(math.log10(self.problem.negligible_loss) / 2) + 8

    @property
    def zero_at(self) -> int:
        return self.large - DECADES

    def bundle(self, endings: Sequence[Ending]) -> Cloud:
        """All the curves as one, with breaks between them."""
        numbers = np.concatenate([np.append(ending.numbers, np.nan) for ending in endings])
        return self._curve(numbers, np.concatenate([np.append(ending.losses, np.nan) for ending in endings]))

    def median(self, endings: Sequence[Ending]) -> Cloud:
        """A run that has ended keeps its last loss."""
        numbers = max(endings, key=lambda ending: ending.steps).numbers
        losses = [e.losses[np.searchsorted(e.numbers, numbers).clip(max=len(e.numbers) - 1)] for e in endings]
        return self._curve(numbers, np.median(losses, axis=0))

    def curves_box(self, endings: Sequence[Ending]) -> Box:
        """Curves that reach the least loss leave through the bottom, and those that diverge through the top."""
        if not endings:
            return Box(LossScale.ZERO_AT, 2, self.zero_at, self.large)
        heights = self._heights(np.concatenate([ending.losses for ending in endings]))
        heights = heights[heights < np.inf]
        starts = self._heights(np.array([ending.losses[0] for ending in endings]))
        high = math.ceil(heights.max(initial=self.zero_at).clip(max=starts.max() + 3))
        low = math.floor(heights.min(initial=high - 1).clip(min=self.zero_at))
        right = math.ceil(2 * math.log10(max(10, *(ending.steps for ending in endings)))) / 2
        return Box(LossScale.ZERO_AT - 0.1, right + 0.1, low - 0.2, max(high, low + 1) + 0.2)

    def strip_box(self, endings: Sequence[Ending], lanes: int) -> Box:
        right = 2 * math.ceil(self._places(endings).max(initial=self.large - 2) / 2)
        return Box(self.zero_at - 0.8, right + 1.0, -max(lanes, 1), 0)

    def strip_ticks(self, box: Box, most: int) -> Ticks:
        last = min(math.floor(box.right) - 1, self.large + FURTHEST)
        stride = math.ceil((last - self.zero_at) / max(most, 1))
        ticks: Ticks = {self.zero_at: "≈0"}
        for power in range(last, self.zero_at + stride // 2, -stride):
            ticks[power] = "≥" * (power == self.large + FURTHEST) + printed(10.0**power).removeprefix("1×")
        return ticks

    def strip_dots(
        self, endings: Sequence[Ending], lane: Box, width: float, height: float
    ) -> tuple[Cloud, Cloud]:
        """Those that converged, and the rest. Dots of this size step aside for each other, within the lane."""
        across = self._places(endings)
        levels = np.full(len(across), np.nan)
        for dot, place in enumerate(across):
            taken = set(levels[np.abs(across - place) < width])
            levels[dot] = next(level for step in count() for level in (step, -step) if level not in taken)
        room = max(0.0, lane.top - lane.bottom - height) / 2
        up = (lane.top + lane.bottom) / 2 + levels * min(height, room / np.abs(levels).max(initial=1))
        converged = np.array([ending.status is Status.CONVERGED for ending in endings], dtype=bool)
        return Cloud(across[converged], up[converged]), Cloud(across[~converged], up[~converged])

    def _heights(self, losses: Floats) -> Floats:
        least = self.problem.least_loss
        with np.errstate(all="ignore"):
            heights = np.log10(np.maximum(losses - least, 0)) - (
                math.log10(least) - 2 if self.in_percent else 0
            )
        return np.maximum(heights, self.zero_at - 2)

    def _places(self, endings: Sequence[Ending]) -> Floats:
        heights = self._heights(np.array([ending.loss for ending in endings]))
        return heights.clip(self.zero_at, self.large + FURTHEST)

    def _curve(self, numbers: Floats, losses: Floats) -> Cloud:
        heights = self._heights(losses)
        across = np.log10(np.maximum(numbers, 10**LossScale.ZERO_AT))
        return Cloud(across, np.where(heights < np.inf, heights, np.nan))
