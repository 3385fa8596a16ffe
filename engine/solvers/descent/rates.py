"""The automatic learning rate. It comes from the shape of X and the residuals so far, not from the answer."""

import math
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.solvers.descent.rules import AdaGrad, Momentum, Plain
from engine.solvers.descent.surface import Shape, Surface

GENTLE = 0.1
"""No step covers more than this share of the way along the flattest direction, so that there is something
to watch: the best rate would finish a scaled line in one step."""
BOLD = 1.8
"""Up to twice the safe rate is still stable, and a long narrow valley needs all the speed there is."""
LONGEST_HOLD = 0.5
"""The share of the step limit for which the rate may stay at its height."""
FAR = 100
SAMPLED_ROWS = 1000


@dataclass(frozen=True)
class Schedule:
    """The rate is held for `hold` steps; t steps after that, it is rate / (1 + decay × t)."""

    rate: float
    decay: float = 0.0
    hold: int = 0

    def at(self, number: int) -> float:
        return self.rate / (1 + self.decay * (number - self.hold)) if number > self.hold else self.rate

    def total(self, count: int) -> float:
        """About the sum of the first `count` rates."""
        decaying = max(0, count - self.hold) if self.decay else 0
        return self.rate * (
            count - decaying + (math.log1p(self.decay * decaying) / self.decay if decaying else 0)
        )

    def over(self, first: int, count: int) -> Floats:
        return self.rate / (1 + self.decay * np.maximum(0.0, np.arange(first, first + count) - self.hold))


@dataclass(frozen=True, eq=False)
class Ground:
    """What descent can see from where it stands."""

    shape: Shape
    size: int
    misfit: float
    """The size of a usual residual."""
    weight: float
    """A robust loss pulls like a squared one with weights; this is their mean."""
    spread_of_y: float


def survey(surface: Surface, theta: Floats, by_rows: bool) -> Ground:
    problem = surface.problem
    if surface.bowl:
        x, sizes = surface.bowl.matrix, np.sqrt([2 * surface.loss(theta)])
    else:
        x, residual = surface.linearised(theta, slice(None, None, max(1, problem.rows_used // SAMPLED_ROWS)))
        sizes = np.abs(residual)
    misfit = float(np.median(sizes))
    weight = float(problem.loss.weight(np.maximum(sizes, misfit / 2)).mean())
    return Ground(
        surface.shape(x, by_rows), len(theta), misfit, weight or 1.0, float(np.sqrt(problem.variance))
    )


def automatic_schedule(ground: Ground, rule: Plain, batch: int | None, limit: int, smooth: bool) -> Schedule:
    """`batch` is the number of rows to a step, or None for all of them."""
    shape = ground.shape
    usual_x = float(np.sqrt(shape.total / ground.size)) or 1.0
    if isinstance(rule, AdaGrad):
        # It slows down by itself, so its rate is simply a share of how far there may be to go.
        distance = float(np.sqrt(ground.misfit * (ground.spread_of_y or ground.misfit))) / usual_x
        return Schedule(0.2 * distance)

    rate = min(shape.safe_rate(batch), GENTLE / shape.flattest)
    decay, hold = 0.0, 0
    if batch or rule.adaptive or not smooth:
        # Noise dies down only if the rate does, which it may as fast as the flattest direction settles.
        decay = rate * shape.flattest / 2
        in_time = min(4000 * shape.noise(rate, batch) / limit, 0.05)
        if decay < in_time:
            # That would outlast the step limit: cover the ground first, then quieten quickly.
            if type(rule) is Plain and decay < 4 / limit:
                rate *= BOLD
            decay, hold = in_time, int(min(2 / max(decay, 1 / limit), LONGEST_HOLD * limit))
        if ground.misfit > FAR * ground.spread_of_y > 0:
            # A y far from zero must be reached before the rate may fall.
            hold += int(min(np.log(ground.misfit / ground.spread_of_y) / (rate * usual_x**2), limit / 10))

    if rule.adaptive:
        # These rules divide by the gradient's usual size, which the rate puts back.
        rate *= max(ground.misfit * usual_x / float(np.sqrt(batch or 4)), float(np.sqrt(rule.squares.mean())))
    else:
        rate /= ground.weight
    if isinstance(rule, Momentum) and decay:
        rate *= 1 - rule.momentum
    return Schedule(rate, decay, hold)
