"""Update rules: each turns the gradient g into the direction d of the step, θ ← θ − α d."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import Floats, Note
from engine.solvers.showing.maths import Fraction, Line, Matrix, Root, number

EPSILON = 1e-8  # Keeps the adaptive rules from dividing by zero.
Shown = Callable[[Floats], Matrix]


@dataclass
class Plain:
    title = Note("Plain")
    symbol = "g"
    """For the direction."""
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

    def explain(self, g: Floats, direction: Floats, shown: Shown) -> Iterator[Line]:
        """From the gradient g to the direction, once the step has been taken."""
        yield from ()


@dataclass
class Momentum(Plain):
    momentum: float
    velocity: Any = 0.0
    title = Note("Momentum")
    symbol = "v"

    def direction(self, gradient: Floats) -> Any:
        # d = v ← β v + g
        self.velocity = self.momentum * self.velocity + gradient
        return self.velocity

    @property
    def carried(self) -> float:
        return self.momentum

    def explain(self, g: Floats, direction: Floats, shown: Shown) -> Iterator[Line]:
        yield _running(Note("Velocity"), "v ← β v + g", self.momentum, self.velocity, 1, g, shown)


@dataclass
class AdaGrad(Plain):
    squares: Any = 0.0
    title = Note("AdaGrad")
    symbol = "d"
    adaptive = slows_itself = True

    def direction(self, gradient: Floats) -> Any:
        # s ← s + g²
        self.squares = self.squares + gradient**2
        # d = g / (√s + ε)
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self, g: Floats, direction: Floats, shown: Shown) -> Iterator[Line]:
        yield _running(Note("Sum of squares"), "s ← s + g²", 1, self.squares, 1, g**2, shown)
        yield _divided(g, self.squares, direction, shown)


@dataclass
class RMSProp(Plain):
    memory: float = 0.9
    squares: Any = 0.0
    title = Note("RMSProp")
    symbol = "d"
    adaptive = True

    def direction(self, gradient: Floats) -> Any:
        # s ← ρ s + (1 − ρ) g²
        self.squares = self.memory * self.squares + (1 - self.memory) * gradient**2
        # d = g / (√s + ε)
        return gradient / (np.sqrt(self.squares) + EPSILON)

    def explain(self, g: Floats, direction: Floats, shown: Shown) -> Iterator[Line]:
        yield _mean_square(self.memory, self.squares, g, shown)
        yield _divided(g, self.squares, direction, shown)


@dataclass
class Adam(Plain):
    momentum: float
    memory: float = 0.999
    velocity: Any = 0.0
    squares: Any = 0.0
    t: int = 0
    title = Note("Adam")
    symbol = "d"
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

    def explain(self, g: Floats, direction: Floats, shown: Shown) -> Iterator[Line]:
        beta, rho, v, s = self.momentum, self.memory, self.velocity, self.squares
        yield _running(Note("Mean gradient"), "v ← β v + (1 − β) g", beta, v, 1 - beta, g, shown)
        yield _mean_square(rho, s, g, shown)
        symbols = Fraction("v / (1 − βᵗ)", (Root("s / (1 − ρᵗ)"), " + ε"))
        numbers = (shown(v / (1 - beta**self.t)), " ÷ ", Root(shown(s / (1 - rho**self.t))))
        yield Line(Note("Direction"), ("d = ", symbols), (" = ", *numbers), (" = ", shown(direction)))


RULES: dict[str, type[Plain]] = {
    "plain": Plain,
    "momentum": Momentum,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}


def _running(
    label: Note, rule: str, kept: float, total: Floats, share: float, new: Floats, shown: Shown
) -> Line:
    """total ← kept × total + share × new. What it was before follows from what it is now."""
    before = (total - share * new) / kept if kept else np.zeros_like(total)
    terms = [
        (f"{number(weight)} " * (weight != 1), shown(part)) for weight, part in ((kept, before), (share, new))
    ]
    return Line(label, rule, (" = ", terms[0], " + ", terms[1]), (" = ", shown(total)))


def _mean_square(memory: float, squares: Floats, g: Floats, shown: Shown) -> Line:
    return _running(Note("Mean square"), "s ← ρ s + (1 − ρ) g²", memory, squares, 1 - memory, g**2, shown)


def _divided(g: Floats, squares: Floats, direction: Floats, shown: Shown) -> Line:
    symbols, numbers = Fraction("g", (Root("s"), " + ε")), (shown(g), " ÷ ", Root(shown(squares)))
    return Line(Note("Direction"), ("d = ", symbols), (" = ", *numbers), (" = ", shown(direction)))
