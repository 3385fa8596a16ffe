"""The learning rate of each step."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.core import Floats
from engine.objective.objective import Objective

GROWTH = 1.1  # A search begins this much above the last rate.
FAIR_SHARE = 0.1  # Of the fall in the loss that the slope promises.
MOST_HALVINGS = 40
MOST_FADING = 30


class Rates(Protocol):
    def choose(self, number: int, theta: Floats, gradient: Floats) -> float: ...


@dataclass(frozen=True)
class Schedule:
    rate: float
    decay: float = 0.0
    hold: int = 0

    def choose(self, number: int, *unused: Floats) -> float:
        # α / (1 + decay × t), where t counts the steps since the hold ended
        return self.rate / (1 + self.decay * (number - self.hold)) if number > self.hold else self.rate

    def total(self, count: int) -> float:
        """About the sum of the first `count` rates."""
        decaying = max(0, count - self.hold) if self.decay else 0
        return self.rate * (
            count - decaying + (math.log1p(self.decay * decaying) / self.decay if decaying else 0)
        )

    def over(self, first: int, count: int) -> Floats:
        return self.rate / (1 + self.decay * np.maximum(0.0, np.arange(first, first + count) - self.hold))


class Fading(Schedule):
    """Each further 1 / decay steps divide the rate by e. That leaves far less noise than dividing it by t."""

    def choose(self, number: int, *unused: Floats) -> float:
        # α exp(−decay × t)
        return self.rate * math.exp(-min(self.decay * max(0, number - self.hold), MOST_FADING))

    def over(self, first: int, count: int) -> Floats:
        fades = self.decay * (np.arange(first, first + count) - self.hold)
        return np.asarray(self.rate * np.exp(-fades.clip(0, MOST_FADING)))


@dataclass
class LineSearch:
    """A little more than last time, halved until the loss falls by enough."""

    objective: Objective
    rate: float

    def choose(self, number: int, theta: Floats, gradient: Floats) -> float:
        loss, slope = self.objective.value(theta), float(gradient @ gradient)
        self.rate *= GROWTH if number else 1
        for _ in range(MOST_HALVINGS):
            if self.objective.value(theta - self.rate * gradient) <= loss - FAIR_SHARE * self.rate * slope:
                break
            self.rate /= 2
        return self.rate


@dataclass
class Recorded:
    """The automatic rate was adjusted along the way. These are the rates that the steps took."""

    rates: Floats

    def choose(self, number: int, *unused: Floats) -> float:
        return float(self.rates[number])
