"""Gradient descent. Batch, mini-batch and stochastic descent differ only in the rows that a step reads."""

from dataclasses import dataclass

from engine.core import Floats
from engine.objective.objective import Objective
from engine.solvers.descent.batches import Batches
from engine.solvers.descent.rates import Rates
from engine.solvers.descent.rules import Plain


@dataclass
class Descent:
    objective: Objective
    theta: Floats
    batches: Batches
    schedule: Rates
    rule: Plain
    number: int = 0

    def step(self) -> None:
        theta, rows = self.theta, self.batches.next()
        # g = X'(Xθ − y) / m, over the m rows of this step
        gradient = self.objective.gradient(theta, rows)
        # α, the learning rate
        rate = self.schedule.choose(self.number, theta, gradient)
        # d = g, unless momentum or an adaptive rule reshapes it
        direction = self.rule.direction(gradient)
        # θ ← θ − α d
        self.theta = theta - rate * direction
        self.number, self.working = self.number + 1, (theta, gradient, direction, rate, rows)
