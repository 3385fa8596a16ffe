"""Least squares: the θ with the least sum of squared residuals, through X = QR."""

from dataclasses import dataclass

from engine.core import InputError, Note, Progress
from engine.core import Settings as NoSettings
from engine.models.linear import LinearModel
from engine.objective.objective import Objective
from engine.objective.problem import Optimum
from engine.solvers.base import Detail, Method, Solver, Step
from engine.solvers.exact.refinement import optimum_at, refined_if_needed
from engine.solvers.exact.working import ExactDetail


@dataclass
class LeastSquares:
    objective: Objective

    def step(self) -> None:
        # X = QR, where Q's columns have length 1 and are at right angles, and R is a triangle
        x, y, r_inverse = self.objective.factored()
        # θ = R⁻¹ Q'y, where Q = X R⁻¹
        theta = r_inverse @ (y.dot(x) @ r_inverse)
        # The same again on the residuals wins back what rounding lost.
        self.theta = theta + r_inverse @ ((y - x.dot(theta)).dot(x) @ r_inverse)


def find_optimum(model: LinearModel, objective: Objective, progress: Progress) -> Optimum:
    """What the other solvers are judged by."""
    method = LeastSquares(objective)
    method.step()
    return refined_if_needed(model, objective.rows, optimum_at(objective, method.theta), progress)


class LeastSquaresSolver(Solver[NoSettings, Method]):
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

    def begin(self) -> Method:
        model, optimum = self.problem.model, self.problem.optimum
        if not isinstance(model, LinearModel):
            raise InputError(
                "A typed formula has no closed-form solution in general: use an iterative solver."
            )
        if optimum is None:
            raise InputError("Only the squared loss has a closed-form solution: use an iterative solver.")
        self.model, self.optimum = model, optimum
        return LeastSquares(self.problem.objective)

    def answer(self) -> Optimum:
        """Refining ends at the same digits whoever starts it, so it is not done a second time."""
        return self.optimum if self.optimum.refined else optimum_at(self.method.objective, self.method.theta)

    def snapshot(self) -> Step:
        best = self.answer()
        return Step(self.number, self.rows_read(), best.loss, best.theta, best.coefficients, self.detail())

    def detail(self) -> Detail:
        return ExactDetail(self.model, as_matrices=False)

    def stop_reason(self, step: Step) -> Note:
        return Note("Solved exactly.")

    @classmethod
    def operations(cls, step: Step) -> float:
        """m n² to form X'X, and n³ to invert it."""
        size = len(step.theta)
        return float(step.rows_read * size**2 + size**3)
