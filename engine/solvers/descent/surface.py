"""The loss as descent sees it: a function of theta, with or without feature scaling."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, Indices
from engine.models.linear import LinearModel
from engine.models.rows import BLOCK
from engine.objective.problem import Problem

FLATTEST = 1e-15
"""Curvature below this share of the steepest is rounding, not shape."""


@dataclass(frozen=True)
class Shape:
    """The eigenvalues of X'X / m, and the longest row's |x|². They come from X alone, never from y."""

    steepest: float
    flattest: float
    total: float
    longest_row: float

    def safe_rate(self, batch: int | None) -> float:
        """A step must not overshoot the steepest direction, nor the longest row where few rows are read."""
        return 1 / (self.steepest + (self.longest_row / batch if batch else 0))

    def noise(self, rate: float, batch: int | None) -> float:
        """Roughly how far above the least loss, as a share of it, steps at this rate keep jittering."""
        return rate * self.total / (2 * (batch or 1))


class Surface:
    def __init__(self, problem: Problem, scaled: bool) -> None:
        self.problem, self.model, self.scaled = problem, problem.model, scaled
        self.axes = self.model.axes(scaled)
        self.reduced = self.model.quadratic.along(self.axes) if isinstance(self.model, LinearModel) else None
        self.bowl = self.reduced if problem.squared else None
        """The whole loss, where it is an exact bowl."""
        self._known = (b"", 0.0)

    @cached_property
    def design(self) -> Floats:
        return self.problem.design(self.scaled)

    def point(self, theta: Floats) -> Floats:
        return theta if self.reduced and self.scaled else self.axes @ theta

    def coefficients(self, theta: Floats) -> Floats:
        return self.model.coefficients(self.point(theta)) if self.scaled else theta

    def theta(self, coefficients: Floats) -> Floats:
        return (
            np.asarray(np.linalg.solve(self.axes, self.model.point(coefficients)))
            if self.scaled
            else coefficients
        )

    def loss(self, theta: Floats) -> float:
        if self.bowl:
            return float(self.bowl.mse(theta)) / 2
        # A step ends where its search for a rate did, and the next begins there: one pass serves all three.
        if theta.tobytes() != self._known[0]:
            self._known = (theta.tobytes(), float(self.problem.losses(self.point(theta))))
        return self._known[1]

    def linearised(self, theta: Floats, rows: Indices | slice) -> tuple[Floats, Floats]:
        """X (for a formula, its derivatives) and the residuals Xθ − y of some rows."""
        if self.reduced:
            x = self.design[rows] if isinstance(rows, slice) else self.design.take(rows, axis=0)
            return x, x.dot(theta) - self.problem.train.y[rows]
        batch, point = self.problem.train[rows], self.point(theta)
        x = self.model.jacobian(point, batch.inputs) @ self.axes
        return x, self.model.predict(point, batch.inputs) - batch.y

    def batch_gradient(self, theta: Floats, rows: Indices | slice) -> Floats:
        """The textbook gradient, X'(Xθ − y) / m, over some rows."""
        x, residual = self.linearised(theta, rows)
        gradient: Floats = self.problem.loss.slope(residual).dot(x) / len(residual)
        return gradient

    def gradient(self, theta: Floats) -> Floats:
        """Over all rows. A bowl gives the same without reading them."""
        if self.bowl:
            return self.bowl.gradient(theta)
        count, gradient = self.problem.rows_used, np.zeros_like(theta)
        for first in range(0, count, BLOCK):
            share = min(BLOCK, count - first) / count
            gradient += share * self.batch_gradient(theta, slice(first, first + BLOCK))
        return gradient

    def shape(self, x: Floats, by_rows: bool) -> Shape:
        """Of a linear model's whole X, or of the rows `x` of a formula's derivatives."""
        if self.reduced:
            curvatures = self.spectrum[1]
            longest = self._longest_row if by_rows else 0.0
        else:
            curvatures = np.linalg.eigvalsh(np.nan_to_num(x.T @ x / len(x), posinf=0, neginf=0))[::-1]
            longest = float(np.vecdot(x, x).max())
        steepest = float(curvatures[0]) or 1.0
        return Shape(
            steepest, max(float(curvatures[-1]), FLATTEST * steepest), float(curvatures.sum()), longest
        )

    @cached_property
    def spectrum(self) -> tuple[Floats, Floats]:
        """The reduced residual's principal directions, and the curvature along each."""
        assert self.reduced
        assert isinstance(self.model, LinearModel)
        rank = self.model.whitening.shape[1]
        directions, strengths, _ = np.linalg.svd(self.reduced.matrix, full_matrices=False)
        return directions[:, :rank], strengths[:rank] ** 2

    @cached_property
    def _longest_row(self) -> float:
        return float(np.einsum("ij,ij->i", self.design, self.design).max())
