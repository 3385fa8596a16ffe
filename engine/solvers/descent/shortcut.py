"""Many one-row steps of plain descent on a quadratic at once, exactly.

Step i moves θ by −uᵢ xᵢ, where uᵢ = rateᵢ × (xᵢθ − y) at the θ that the steps before it left. So
uᵢ / rateᵢ + Σⱼ₍ⱼ<ᵢ₎ (xᵢ·xⱼ) uⱼ = xᵢθ₀ − yᵢ: a triangular system, which BLAS solves far faster than Python loops.
"""

import numpy as np

from engine.core import Floats, Indices
from engine.solvers.descent.batches import Shuffled
from engine.solvers.descent.descent import Descent
from engine.solvers.descent.rates import Schedule

SINGLE_STEPS = 1000  # Taken one by one before the shortcut begins.
STRETCH = 2048  # Steps that are worked out together,
SYSTEM = 64  # in systems of this many.


class Shortcut:
    """Takes over a descent's rows, so that it can be put where its single steps would have led."""

    def __init__(self, descent: Descent, schedule: Schedule) -> None:
        assert isinstance(descent.batches, Shuffled)
        self.descent, self.shuffled, self.schedule = descent, descent.batches, schedule
        descent.batches = self
        self._solve(descent.number, descent.theta)

    def next(self) -> Indices:
        return self.rows[[self.descent.number - self.first]]

    def skip_to(self, number: int) -> None:
        while self.first + STRETCH <= number:
            self._solve(self.first + STRETCH, self._theta_after(STRETCH))
        self.descent.number, self.descent.theta = number, self._theta_after(number - self.first)

    def _theta_after(self, done: int) -> Floats:
        return np.asarray(self.theta - self.pushes[:done].dot(self.x[:done]))

    def _solve(self, first: int, theta: Floats) -> None:
        from scipy.linalg.blas import dtrsv  # Slow to import, and short runs never get here.

        objective, rows = self.descent.objective, self.shuffled.take(STRETCH)
        self.first, self.theta, self.rows = first, theta, rows
        self.x, at_zero = objective.linearised(np.zeros_like(theta), rows)  # The residuals there are −y.
        rates = self.schedule.over(first, STRETCH)
        blocks = self.x.reshape(-1, SYSTEM, len(theta))
        systems = blocks @ blocks.transpose(0, 2, 1).copy()
        systems.reshape(len(blocks), -1)[:, :: SYSTEM + 1] = 1 / rates.reshape(-1, SYSTEM)
        pushes = []
        for block, y, system in zip(blocks, -at_zero.reshape(-1, SYSTEM), systems, strict=True):
            pushes.append(dtrsv(system.T, block.dot(theta) - y, lower=True))
            theta = theta - pushes[-1].dot(block)
        self.pushes = np.concatenate(pushes)
