"""The normal equation: at the minimum the gradient X'(Xθ − y) / m is zero."""

from dataclasses import dataclass

import numpy as np

from engine.core import Note, Progress
from engine.objective.objective import Objective
from engine.objective.problem import Optimum
from engine.solvers.base import Method
from engine.solvers.exact.least_squares import LeastSquaresSolver
from engine.solvers.exact.refinement import shortest_coefficients
from engine.solvers.exact.working import NO_INVERSE, Board, Matrices, PseudoInverted

WELL_CONDITIONED = 100  # Up to this entry in R⁻¹, solving X'X directly keeps the digits that we report.
SOLVABLE_CONDITION = 1e7  # Up to this condition of X'X, it keeps those that a script's reader checks.


@dataclass
class NormalEquation:
    objective: Objective

    def step(self) -> None:
        x, y, _ = self.objective.factored()
        # X'X θ = X'y
        self.theta = np.asarray(np.linalg.solve(x.T @ x, x.T @ y))


@dataclass
class PseudoInverse:
    objective: Objective

    def step(self) -> None:
        x, y, _ = self.objective.factored()
        # θ = X⁺y solves X'X θ = X'y where X'X has no inverse. Of equally good fits, it is the one nearest zero.
        self.theta = np.linalg.pinv(x, rcond=1e-13) @ y


class NormalEquationSolver(LeastSquaresSolver):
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

    def begin(self) -> Method:
        through_r = super().begin()
        self.notes += [NO_INVERSE] * bool(self.model.null_space.size)
        # Forming X'X squares the condition number. Where that would cost digits, R solves the same equations.
        direct = self.model.easy and np.abs(self.model.whitening).max() < WELL_CONDITIONED
        return NormalEquation(through_r.objective) if direct else through_r

    def answer(self) -> Optimum:
        return shortest_coefficients(self.model, super().answer())

    def board(self) -> type[Board]:
        return PseudoInverted if self.model.null_space.size else Matrices

    def scripted(self, steps: int, progress: Progress) -> Method:
        model, objective = self.model, self.scripted_objective()
        if model.null_space.size:
            # "Nearest zero" means in the data's own units.
            return PseudoInverse(objective.in_frame(self.problem.model.frame(scaled=False)))
        return PseudoInverse(objective) if model.condition > SOLVABLE_CONDITION else NormalEquation(objective)
