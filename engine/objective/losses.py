"""How much a residual costs. The loss J is the mean cost over the rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from engine.core import Floats, Note

MAD_OF_NORMAL = 0.6744897501960817


@dataclass(frozen=True)
class Loss:
    """Each has `cost` of a residual r, its `slope`, and the `weight` at which a square pulls as hard: slope / r."""

    scale: float = 1.0
    title: ClassVar[Note]
    axis: ClassVar[Note]
    cost: ClassVar[Callable[[Any, Floats], Floats]]
    slope: ClassVar[Callable[[Any, Floats], Floats]]
    weight: ClassVar[Callable[[Any, Floats], Floats]]
    usual_multiple: ClassVar[float | None] = None
    """The default scale in robust standard deviations: 95% as efficient as least squares on normal noise."""
    smooth = convex = True


class Squared(Loss):
    title = Note("Squared")
    axis = Note("Loss J = MSE / 2")

    def cost(self, residual: Floats) -> Floats:
        return 0.5 * residual * residual

    def slope(self, residual: Floats) -> Floats:
        return residual

    def weight(self, residual: Floats) -> Floats:
        return np.ones_like(residual)


class Absolute(Loss):
    title = Note("Absolute")
    axis = Note("Mean absolute error")
    smooth = False

    def cost(self, residual: Floats) -> Floats:
        return np.abs(residual)

    def slope(self, residual: Floats) -> Floats:
        return np.sign(residual)

    def weight(self, residual: Floats) -> Floats:
        return 1 / np.maximum(np.abs(residual), 1e-10 * self.scale)


class Huber(Loss):
    title = Note("Huber")
    axis = Note("Huber loss")
    usual_multiple = 1.345

    def cost(self, residual: Floats) -> Floats:
        pull = self.slope(residual)
        return pull * (residual - 0.5 * pull)

    def slope(self, residual: Floats) -> Floats:
        return residual.clip(-self.scale, self.scale)

    def weight(self, residual: Floats) -> Floats:
        return self.scale / np.maximum(np.abs(residual), self.scale)


class Cauchy(Loss):
    title = Note("Cauchy")
    axis = Note("Cauchy loss")
    usual_multiple, convex = 2.385, False

    def cost(self, residual: Floats) -> Floats:
        return 0.5 * self.scale**2 * np.log1p((residual / self.scale) ** 2)

    def slope(self, residual: Floats) -> Floats:
        return residual * self.weight(residual)

    def weight(self, residual: Floats) -> Floats:
        return 1 / (1 + (residual / self.scale) ** 2)


LOSSES: dict[str, type[Loss]] = {"squared": Squared, "absolute": Absolute, "huber": Huber, "cauchy": Cauchy}


def usual_scale(loss: type[Loss], residual: Floats, spread_of_y: float) -> float:
    """The usual multiple of the residuals' median absolute deviation."""
    deviation = np.abs(residual - np.median(residual))
    # Where most points lie exactly on the fit the median is zero, and the mean stands in.
    candidates = (np.median(deviation) / MAD_OF_NORMAL, deviation.mean(), spread_of_y)
    return (loss.usual_multiple or 1.0) * float(next(c for c in candidates if c > 1e-12 * spread_of_y))
