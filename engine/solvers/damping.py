"""Levenberg-Marquardt's safeguards: how its damping changes, which steps it takes, and when it has settled."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.models.reduction import lengths_of
from engine.objective.objective import Objective

LARGEST_BEND = 0.75  # Beside the step itself. A sharper one cannot be trusted.
TINY_STEP = 1e-7  # Beside θ. Over a shorter step, the measured bend is all rounding.
LEAST_DAMPING, SLIGHT_DAMPING, MOST_DAMPING = 1e-30, 1e-6, 1e16  # Where X'X has ones on its diagonal.
RANK = 1e-12  # A singular value below this share of the largest is rounding.
ROUNDING, FLAT = 1e-15, 1e-11  # Changes in the loss, as shares of it: none, and too small to trust.
LAST_DIGITS = 1e-4  # Beside θ. A step that the loss cannot confirm must be shorter.


@dataclass
class Damped:
    objective: Objective
    theta: Floats
    damping: float
    scales: Floats | float = 0.0

    def __post_init__(self) -> None:
        self.loss, self.last_damping, self.rejected = self.objective.value(self.theta), self.damping, 0
        self.settled = not 0 < self.loss < np.inf

    def rescale(self, x: Floats) -> bool:
        """Gives X's columns length 1. Lengths fade slowly, or a parameter that lost its effect would fly off."""
        lengths = np.maximum(0.5 * self.scales, lengths_of(x))
        self.scales, self.settled = np.where(lengths == 0, 1, lengths), not np.isfinite(lengths).all()
        x /= self.scales
        return not self.settled

    def dampings(self) -> Iterator[float]:
        """λ grows after each trial that is thrown away, ever faster."""
        self.failures = 0
        while self.damping < MOST_DAMPING:
            yield self.damping
            self.failures += 1
            self.damping *= 2.0**self.failures

    def try_step(self, delta: Floats, bend: Floats) -> bool:
        objective, length = self.objective, np.linalg.norm(delta)
        if length < TINY_STEP * np.linalg.norm(self.theta * self.scales):
            bend = np.zeros_like(bend)
        trial = self.theta + (delta + bend / 2) / self.scales
        if not (
            np.linalg.norm(bend) <= LARGEST_BEND * length and (loss := objective.value(trial)) < self.loss
        ):
            return False
        # Weights overstate a robust loss's curvature, so its step is doubled for as long as that gains.
        while not objective.is_least_squares and (further := objective.value(2 * trial - self.theta)) < loss:
            trial, loss = 2 * trial - self.theta, further
        rounding = (ROUNDING if objective.loss.smooth else FLAT) * self.loss
        self.settled = not loss or (self.loss - loss <= rounding and self.damping < SLIGHT_DAMPING)
        self.theta, self.loss, self.last_damping, self.rejected = trial, loss, self.damping, self.failures
        self.damping = max(self.damping / 3, LEAST_DAMPING)
        return True

    def take_last_digits(self, s: Floats, v: Floats, pull: Floats) -> None:
        """The loss is too flat to show them, but the undamped step still knows them."""
        real, self.settled = s > RANK * s[0], True
        delta = -(v[real].T / s[real] ** 2) @ (v[real] @ pull)
        loss = self.objective.value(trial := self.theta + delta / self.scales)
        short = np.abs(delta).max() < LAST_DIGITS * np.abs(self.theta * self.scales).max()
        if short and abs(loss - self.loss) <= FLAT * self.loss:
            self.theta, self.loss = trial, min(loss, self.loss)
            self.last_damping, self.rejected = 0.0, self.failures
