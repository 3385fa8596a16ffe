"""An exact solution, as one would work it on the board."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note
from engine.models.linear import LinearModel
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Step, vector

LARGEST_SHOWN = 6
NO_INVERSE = Note("X'X has no inverse, so its pseudo-inverse picks one of the equally good fits.")


@dataclass(eq=False)
class ExactDetail(Detail):
    model: LinearModel
    as_matrices: bool

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        model, rows = self.model, problem.rows_used
        x, y = model.reduction.matrix @ model.from_data[:, :LARGEST_SHOWN], model.reduction.target
        if model.basis.intercept and model.basis.size == 2 and not self.as_matrices:
            # The reduced columns start with their means; the rest is their deviation.
            sxy, sxx = (float(rows * _products(x[1:, 1], other)) for other in (y[1:], x[1:, 1]))
            intercept, slope = step.coefficients
            means = {"mean_x": float(_products(x[:, 0], x[:, 1])), "mean_y": float(_products(x[:, 0], y))}
            yield Note("Means: x̄ = {mean_x}, ȳ = {mean_y}", **means)
            yield Note(
                "Slope = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² = {sxy} / {sxx} = {slope}", sxy=sxy, sxx=sxx, slope=slope
            )
            yield Note(
                "Intercept = ȳ − slope × x̄ = {mean_y} − {slope} × {mean_x} = {intercept}",
                slope=slope,
                intercept=intercept,
                **means,
            )
            return
        yield Note("The columns of X are: {names}.", names=problem.labels)
        more = "\n    …" if model.basis.size > LARGEST_SHOWN else ""
        yield Note("X'X =\n    {rows}", rows="\n    ".join(map(vector, rows * _products(x, x))) + more)
        yield Note("X'y = {values}", values=vector(rows * _products(y, x)))
        if model.null_space.size:
            yield NO_INVERSE
        yield Note("Solving X'X θ = X'y gives θ = {theta}", theta=vector(step.coefficients))


def _products(a: Floats, b: Floats) -> Floats:
    """a'b, with a zero where a hand calculation has one and we have only rounding."""
    products, sizes = a.T @ b, np.multiply.outer(np.linalg.norm(a, axis=0), np.linalg.norm(b, axis=0))
    return np.where(np.abs(products) > 1e-14 * sizes, products, 0.0)
