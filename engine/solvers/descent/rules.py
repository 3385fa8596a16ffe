"""Update rules: each turns the gradient g into the direction d of the step, θ ← θ − rate × d."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import Note
from engine.solvers.base import vector

EPSILON = 1e-8
"""Keeps the adaptive rules from dividing by zero."""


@dataclass
class Plain:
    """d = g"""

    momentum: float
    memory: float
    velocity: Floats
    squares: Floats
    title: ClassVar[Note] = Note("Plain")
    adaptive: ClassVar[bool] = False
    """Whether the direction has about the same length whatever the gradient's."""

    def direction(self, gradient: Floats, step: int) -> Floats:
        return gradient

    def explain(self) -> Iterator[Note]:
        yield from ()


class Momentum(Plain):
    """v ← β v + g;  d = v"""

    title = Note("Momentum")

    def direction(self, gradient: Floats, step: int) -> Floats:
        self.velocity = self.momentum * self.velocity + gradient
        return self.velocity

    def explain(self) -> Iterator[Note]:
        yield Note("Velocity v ← {beta} v + g = {v}", beta=self.momentum, v=vector(self.velocity))


class AdaGrad(Plain):
    """s ← s + g²;  d = g / (√s + ε)"""

    title = Note("AdaGrad")
    adaptive = True

    def direction(self, gradient: Floats, step: int) -> Floats:
        self.squares = self.squares + gradient**2
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self) -> Iterator[Note]:
        yield Note("Sum of squares s ← s + g² = {s}; the direction is g / √s", s=vector(self.squares))


class RMSProp(Plain):
    """s ← ρ s + (1 − ρ) g²;  d = g / (√s + ε)"""

    title = Note("RMSProp")
    adaptive = True

    def direction(self, gradient: Floats, step: int) -> Floats:
        self.squares = self.memory * self.squares + (1 - self.memory) * gradient**2
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self) -> Iterator[Note]:
        yield Note(
            "Mean square s ← {rho} s + (1 − {rho}) g² = {s}; the direction is g / √s",
            rho=self.memory,
            s=vector(self.squares),
        )


class Adam(Plain):
    """v ← β v + (1 − β) g;  s ← ρ s + (1 − ρ) g²;  d = v̂ / (√ŝ + ε), with both corrected for starting at 0"""

    title = Note("Adam")
    adaptive = True

    def direction(self, gradient: Floats, step: int) -> Floats:
        self.velocity = self.momentum * self.velocity + (1 - self.momentum) * gradient
        self.squares = self.memory * self.squares + (1 - self.memory) * gradient**2
        velocity = self.velocity / (1 - self.momentum**step)
        squares = self.squares / (1 - self.memory**step)
        return velocity / (np.sqrt(squares) + EPSILON)

    def explain(self) -> Iterator[Note]:
        beta, rho = self.momentum, self.memory
        yield Note("Mean gradient v ← {beta} v + (1 − {beta}) g = {v}", beta=beta, v=vector(self.velocity))
        yield Note("Mean square s ← {rho} s + (1 − {rho}) g² = {s}", rho=rho, s=vector(self.squares))
        yield Note("At step t the direction is (v / (1 − {beta}ᵗ)) / √(s / (1 − {rho}ᵗ))", beta=beta, rho=rho)


RULES: dict[str, type[Plain]] = {
    "plain": Plain,
    "momentum": Momentum,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
