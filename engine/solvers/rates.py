"""The automatic learning rate. It comes from the shape of X and the residuals so far, not from the answer."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.solvers.rules import AdaGrad, Momentum, Plain
from engine.solvers.surface import Shape, Surface

GENTLE = 0.1
"""No step covers more than this share of the way along the flattest direction, so that there is something
to watch: the best rate would finish a scaled line in one step."""
SAMPLED_ROWS = 1000


@dataclass(frozen=True)
class Schedule:
    """The rate is held for `hold` steps; t steps after that, it is rate / (1 + decay × t)."""

    rate: float
    decay: float = 0.0
    hold: int = 0

    def at(self, number: int) -> float:
        return self.rate / (1 + self.decay * (number - self.hold)) if number > self.hold else self.rate

    def over(self, first: int, count: int) -> Floats:
        return self.rate / (1 + self.decay * np.maximum(0.0, np.arange(first, first + count) - self.hold))


def automatic_schedule(
    surface: Surface, theta: Floats, rule: Plain, batch: int | None, limit: int
) -> tuple[Schedule, Shape]:
    """`batch` is the number of rows to a step, or None for all of them."""
    problem = surface.problem
    if surface.bowl:
        x, residual = surface.bowl.matrix, np.sqrt([2 * surface.loss(theta)])
    else:
        x, residual = surface.linearised(theta, slice(None, None, max(1, problem.rows_used // SAMPLED_ROWS)))
    shape = surface.shape(x, by_rows=batch is not None)
    if isinstance(rule, AdaGrad):
        # It slows down by itself, so its rate is simply a share of how far there may be to go.
        distance = np.sqrt(problem.mse(problem.model.start) * len(theta) / shape.total)
        return Schedule(float(0.3 * distance) or 1.0), shape

    rate = min(shape.safe_rate(batch), GENTLE / shape.flattest)
    decay, hold = 0.0, 0
    if batch or rule.adaptive or not problem.loss.smooth:
        # Noise dies down only if the rate does, which it may as fast as the flattest direction settles.
        decay = rate * shape.flattest / 2
        in_time = min(2000 * rate * shape.total / (batch or 4) / limit, 0.05)
        if decay < in_time:
            # That would outlast the step limit: cover the ground first, then quieten quickly.
            decay, hold = in_time, int(min(2 / decay, 0.4 * limit))

    if rule.adaptive:
        # These rules divide by the gradient's usual size, which the rate puts back.
        rate *= float(np.sqrt(np.mean(residual**2) * shape.total / len(theta) / (batch or 4)))
    else:
        # A robust loss pulls like a squared one with weights; the rate undoes their mean.
        size = np.maximum(np.abs(residual), np.median(np.abs(residual)) / 2)
        rate /= float(problem.loss.weight(size).mean())
    if isinstance(rule, Momentum) and decay:
        rate *= 1 - rule.momentum
    return Schedule(rate, decay, hold), shape
