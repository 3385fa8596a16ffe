"""A method that is written in every way that its script must survive."""

import math
from dataclasses import dataclass, field
from math import sqrt as root

import numpy as np

from engine.core import Note
from engine.solvers.base import Solver
from engine.solvers.descent.settings import DescentSettings


def golden():
    return (root(5) - 1) / 2


RATE = golden()


@dataclass
class Awkward:
    objective: object
    unread: np.ndarray
    theta: np.ndarray
    outer: np.ndarray
    earlier: list
    order: np.ndarray
    limits: tuple
    count: int
    latest: float = field(init=False, default=0.0)

    def step(self):
        gradient = self.objective.gradient(self.theta)[self.order][self.order]
        self.outer[0, 1] += 1
        self.latest += self.count * self.earlier[1][0] * self.outer[0, 1]
        self.theta = np.clip(self.theta - RATE * gradient / math.sqrt(self.latest), *self.limits)


class AwkwardSolver(Solver):
    title = Note("Awkward")
    Settings = DescentSettings

    def begin(self):
        arrays = np.ones(3), np.zeros(2), np.zeros((2, 2)), [np.zeros(1), np.ones(2)], np.array([1, 0])
        return Awkward(self.problem.objective, *arrays, (-math.inf, math.inf), np.int64(2))

    def stop_reason(self, step):
        return None
