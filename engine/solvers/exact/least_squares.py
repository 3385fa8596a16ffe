"""Least squares: the θ with the least sum of squared residuals, through X = QR."""

from dataclasses import dataclass, replace

import numpy as np

from engine.core import InputError, Note, Progress
from engine.core import Settings as NoSettings
from engine.models.base import Model
from engine.models.frame import OWN, Frame
from engine.models.linear_formula import linear_part
from engine.models.rows import Rows
from engine.objective.losses import Squared
from engine.objective.objective import Objective
from engine.objective.problem import Optimum
from engine.solvers.base import Method, Solver, Step
from engine.solvers.exact.refinement import optimum_at, refined_if_needed
from engine.solvers.exact.working import MOST_ROWS, Board, Deviations, Matrices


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


def find_optimum(model: Model, rows: Rows, progress: Progress) -> Optimum | None:
    """What the other solvers are judged by."""
    if not (part := linear_part(model, rows)):
        return None
    method = LeastSquares(Objective(part[0].on(part[1]), Squared()))
    method.step()
    found = refined_if_needed(*part, optimum_at(method.objective, method.theta), progress)
    return found if model is part[0] else replace(found, theta=found.coefficients)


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
        part, optimum = linear_part(self.problem.model, self.problem.train), self.problem.optimum
        if not part:
            raise InputError(
                "A formula that is not linear in its parameters has no closed-form solution: use another solver."
            )
        if optimum is None:
            raise InputError("Only the squared loss has a closed-form solution: use an iterative solver.")
        (self.model, self.rows), self.optimum = part, optimum
        self.is_formula = self.model is not self.problem.model
        return LeastSquares(Objective(self.model.on(part[1]), Squared()))

    def answer(self) -> Optimum:
        """Refining ends at the same digits whoever starts it, so it is not done a second time."""
        return self.optimum if self.optimum.refined else optimum_at(self.method.objective, self.method.theta)

    def snapshot(self) -> Step:
        best = self.answer()
        theta = best.coefficients if self.is_formula else best.theta
        head = self.rows[np.arange(min(len(self.rows), MOST_ROWS))]
        detail = self.board()(self.model, len(self.rows), head, best.coefficients)
        return Step(self.number, self.rows_read(), best.loss, theta, best.coefficients, detail)

    def scripted(self, steps: int, progress: Progress) -> Method:
        return LeastSquares(self.scripted_objective())

    def scripted_objective(self) -> Objective:
        """A formula's columns are scaled as the linear model's are."""
        frame = Frame(self.model.start, self.model.to_data) if self.is_formula else OWN
        return self.problem.objective.in_frame(frame)

    def board(self) -> type[Board]:
        is_line = self.model.basis.intercept and self.model.basis.size == 2
        return Deviations if is_line else Matrices

    def stop_reason(self, step: Step) -> Note:
        return Note("Solved exactly.")

    @classmethod
    def operations(cls, step: Step) -> float:
        """m n² to form X'X, and n³ to invert it."""
        size = len(step.theta)
        return float(step.rows_read * size**2 + size**3)
