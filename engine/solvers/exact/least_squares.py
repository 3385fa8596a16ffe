"""The exact solvers: one step, straight to the least squared error."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.notes import InputError, Note
from engine.core.settings import Settings as NoSettings
from engine.models.linear import LinearModel
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Solver, Step, vector
from engine.solvers.exact.refinement import Optimum, shortest_coefficients

LARGEST_SHOWN = 6
WELL_CONDITIONED = 100
"""Forming X'X squares the condition number, so solving it directly is safe only below this."""


@dataclass(eq=False)
class ExactDetail(Detail):
    as_matrices: bool

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        model = problem.model
        assert isinstance(model, LinearModel)
        rows = problem.rows_used
        x, y = model.quadratic.matrix @ model.from_data[:, :LARGEST_SHOWN], model.quadratic.target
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
            yield Note("X'X has no inverse, so its pseudo-inverse picks one of the equally good fits.")
        yield Note("Solving X'X θ = X'y gives θ = {theta}", theta=vector(step.coefficients))


def _products(a: Floats, b: Floats) -> Floats:
    """a'b, with a zero where a hand calculation has one and we have only rounding."""
    products, sizes = a.T @ b, np.multiply.outer(np.linalg.norm(a, axis=0), np.linalg.norm(b, axis=0))
    return np.where(np.abs(products) > 1e-14 * sizes, products, 0.0)


class LeastSquares(Solver[NoSettings]):
    title = Note("Least squares")
    about = (
        Note(
            "Finds the one fit whose residuals have the least sum of squares. For a line, the slope is how x "
            "and y vary together, divided by how x varies alone, and the line passes through the two means."
        ),
        Note("Exact in one step, with nothing to tune. It stays accurate when columns are nearly collinear."),
        Note(
            "Only for squared loss and models that are linear in their coefficients. Outliers pull it hard."
        ),
    )
    Settings = NoSettings
    iterative = False
    shows_matrices = False

    def __init__(self, problem: Problem, settings: NoSettings, random: np.random.Generator) -> None:
        super().__init__(problem, settings, random)
        if not isinstance(problem.model, LinearModel):
            raise InputError(
                "A typed formula has no closed-form solution in general: use an iterative solver."
            )
        if problem.optimum is None:
            raise InputError("Only the squared loss has a closed-form solution: use an iterative solver.")
        self.model, self.answer = problem.model, problem.optimum

    def step(self) -> None:
        """The problem has worked this out already, in `refinement.py`, to judge the other solvers by."""

    def snapshot(self) -> Step:
        answer, detail = self.answer, ExactDetail(self.shows_matrices)
        return Step(
            self.number, self.problem.rows_used, answer.mse / 2, answer.point, answer.coefficients, detail
        )

    def stop_reason(self, step: Step) -> Note:
        return Note("Solved exactly.")

    @classmethod
    def operations(cls, step: Step) -> float:
        """m n² to form X'X, and n³ to invert it."""
        size = len(step.point)
        return float(step.rows_read * size**2 + size**3)


class NormalEquation(LeastSquares):
    title = Note("Normal equation")
    about = (
        Note(
            "At the minimum the gradient is zero, which gives the linear system X'X θ = X'y. Where columns are "
            "collinear or outnumber the rows, the pseudo-inverse picks the solution nearest zero."
        ),
        Note("Exact in one step, with no learning rate and no need to scale the features."),
        Note(
            "Its cost grows with the cube of the number of features. Only for squared loss and linear models."
        ),
    )
    shows_matrices = True

    def step(self) -> None:
        model = self.model
        if model.null_space.size:
            self.notes.append(
                Note("X'X has no inverse, so its pseudo-inverse picks one of the equally good fits.")
            )
        x, y = model.quadratic.matrix, model.quadratic.target
        if model.easy and np.abs(model.whitening).max() < WELL_CONDITIONED:
            point = np.asarray(np.linalg.solve(x.T @ x, x.T @ y))
            self.answer = Optimum(point, model.coefficients(point), self.problem.mse(point))
        else:
            # The same equations, solved through X's triangular factor and then refined.
            self.answer = shortest_coefficients(model, self.answer)
