"""What a script has in place of the engine's models and objective: the same mathematics, with no shortcuts."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from engine.core import Floats
from engine.models.rows import Chosen
from engine.objective.losses import Loss, Squared


class Objective:
    def __init__(self, x: Floats, y: Floats, loss: Loss) -> None:
        self.x, self.y, self.loss = x, y, loss

    def residuals(self, theta: Floats, rows: Chosen = slice(None)) -> Floats:
        return self.x[rows] @ theta - self.y[rows]

    def derivatives(self, theta: Floats, rows: Chosen = slice(None)) -> Floats:
        return self.x[rows]

    def value(self, theta: Floats) -> Any:
        return np.fmin(self.loss.cost(self.residuals(theta)).mean(), np.inf)  # NaN counts as infinite.

    def values(self, thetas: Floats) -> Floats:
        return np.array([self.value(theta) for theta in thetas])

    def gradient(self, theta: Floats, rows: Any = None) -> Floats:
        rows, m = (slice(None), len(self.y)) if rows is None else (rows, len(rows))
        return self.loss.slope(self.residuals(theta, rows)) @ self.derivatives(theta, rows) / m

    def as_squares(self, theta: Floats) -> tuple[Floats, Floats, Callable[[Floats], Floats]]:
        """Near θ, the loss pulls as these weighted squares do."""
        residual = self.residuals(theta)
        root = np.sqrt(self.loss.weight(residual))
        x = self.derivatives(theta) * root[:, None]
        return x, root * residual, lambda step: root * (self.residuals(theta + step) - residual)

    def factored(self) -> tuple[Floats, Floats, Floats]:
        return self.x, self.y, np.linalg.pinv(np.linalg.qr(self.x, mode="r"), rcond=1e-13)

    @property
    def is_least_squares(self) -> bool:
        return isinstance(self.loss, Squared)


class FormulaObjective(Objective):
    def __init__(self, formula: Callable[[Floats, Any], Floats], x: Floats, y: Floats, loss: Loss) -> None:
        self.formula, self.x, self.y, self.loss = formula, x, y, loss

    def residuals(self, theta: Any, rows: Chosen = slice(None)) -> Floats:
        return self.formula(self.x[rows], theta) - self.y[rows]

    def derivatives(self, theta: Floats, rows: Chosen = slice(None)) -> Floats:
        # f′(t) = Im f(t + ih) / h, for a tiny h
        slopes = [self.residuals(theta + 1e-100j * unit, rows).imag / 1e-100 for unit in np.eye(len(theta))]
        return np.nan_to_num(np.column_stack(slopes), posinf=0, neginf=0)


def absolute(z: Any) -> Any:
    """Unlike np.abs, this lets a complex step through."""
    return z * np.sign(np.real(z))


def from_logs(values: Floats, signs: Floats) -> Floats:
    """A parameter whose sign is not 0 is searched on a log scale."""
    return np.where(signs, signs * np.exp(values * np.abs(signs)), values)


def scale_features(x: Floats, centred: bool) -> tuple[Floats, Floats]:
    """Gives each feature deviation 1. Also gives the matrix that turns θ back into coefficients."""
    means = np.append(0, x[:, 1:].mean(axis=0)) * centred
    deviations = np.sqrt(((x - means) ** 2).mean(axis=0))
    unscale = np.diag(1 / np.where(deviations == 0, 1, deviations))
    return (x - means) * unscale.diagonal(), np.vstack([unscale[0] - means @ unscale, unscale[1:]])


def multiplied_out(weights: Floats, powers_and_centres: Sequence[tuple[int, float]]) -> Floats:
    """From powers of (x − centre), which are easier to tell apart, to powers of x: the binomial theorem."""
    coefficients = np.zeros(len(weights))
    coefficients[0] = weights[0]
    for j, (power, centre) in enumerate(powers_and_centres, 1):
        for k in range(power + 1):
            share = math.comb(power, k) * (-centre) ** (power - k)
            coefficients[j - power + k if k else 0] += share * weights[j]
    return coefficients


def resumed(state: Any) -> np.random.Generator:
    """The run's random numbers, after those that went into its start."""
    random = np.random.default_rng()
    random.bit_generator.state = state
    return random
