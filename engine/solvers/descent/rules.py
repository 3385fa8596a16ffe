"""Update rules: each turns the gradient g into the direction d of the step, θ ← θ − α d."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import Floats, Note
from engine.solvers.base import vector

EPSILON = 1e-8  # Keeps the adaptive rules from dividing by zero.


@dataclass
class Plain:
    title = Note("Plain")
    adaptive = False
    """Whether the direction has about the same length whatever the gradient's."""
    slows_itself = False

    def direction(self, gradient: Floats) -> Floats:
        return gradient

    @property
    def carried(self) -> float:
        """The share of a step that is added to the next."""
        return 0.0

    @property
    def usual_gradient(self) -> float:
        """The size that an adaptive rule divides by."""
        return float(np.sqrt(np.mean(getattr(self, "squares", 0.0))))

    def explain(self) -> Iterator[Note]:
        yield from ()


@dataclass
class Momentum(Plain):
    momentum: float
    velocity: Any = 0.0
    title = Note("Momentum")

    def direction(self, gradient: Floats) -> Any:
        # d = v ← β v + g
        self.velocity = self.momentum * self.velocity + gradient
        return self.velocity

    @property
    def carried(self) -> float:
        return self.momentum

    def explain(self) -> Iterator[Note]:
        yield Note("Velocity v ← {beta} v + g = {v}", beta=self.momentum, v=vector(self.velocity))


@dataclass
class AdaGrad(Plain):
    squares: Any = 0.0
    title = Note("AdaGrad")
    adaptive = slows_itself = True

    def direction(self, gradient: Floats) -> Any:
        # s ← s + g²
        self.squares = self.squares + gradient**2
        # d = g / (√s + ε)
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self) -> Iterator[Note]:
        yield Note("Sum of squares s ← s + g² = {s}; the direction is g / √s", s=vector(self.squares))


@dataclass
class RMSProp(Plain):
    memory: float = 0.9
    squares: Any = 0.0
    title = Note("RMSProp")
    adaptive = True

    def direction(self, gradient: Floats) -> Any:
        # s ← ρ s + (1 − ρ) g²
        self.squares = self.memory * self.squares + (1 - self.memory) * gradient**2
        # d = g / (√s + ε)
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self) -> Iterator[Note]:
        yield Note(
            "Mean square s ← {rho} s + (1 − {rho}) g² = {s}; the direction is g / √s",
            rho=self.memory,
            s=vector(self.squares),
        )


@dataclass
class Adam(Plain):
    momentum: float
    memory: float = 0.999
    velocity: Any = 0.0
    squares: Any = 0.0
    t: int = 0
    title = Note("Adam")
    adaptive = True

    def direction(self, gradient: Floats) -> Any:
        # v ← β v + (1 − β) g
        self.velocity = self.momentum * self.velocity + (1 - self.momentum) * gradient
        # s ← ρ s + (1 − ρ) g²
        self.squares = self.memory * self.squares + (1 - self.memory) * gradient**2
        # v̂ = v / (1 − βᵗ) and ŝ = s / (1 − ρᵗ) make up for starting at zero
        self.t += 1
        velocity = self.velocity / (1 - self.momentum**self.t)
        squares = self.squares / (1 - self.memory**self.t)
        # d = v̂ / (√ŝ + ε)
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
