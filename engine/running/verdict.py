"""Whether a run that has stopped has converged. Only here is it compared with the best known fit."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.core import Floats, Note
from engine.objective.problem import Problem
from engine.solvers.base import Solver, Step
from engine.solvers.marquardt import Marquardt
from engine.solvers.outcome import Outcome, Status

MOST_STEPS = 60
RIDGE = 1.1  # Times the loss on either side.
SHORT = Note("It stopped short of the least loss.")
BEST_FOUND = Note("No exact optimum is known here. This is the best found: a wide search met no better fit.")


def verdict_on(problem: Problem, solver: Solver[Any, Any], step: Step, reason: Note) -> Outcome:
    tolerance = solver.tolerance

    def beaten(loss: float) -> float:
        """A loss below this is clearly better."""
        return (loss - problem.negligible_loss) / (1 + tolerance)

    least, bottom, is_bottom = problem.least_loss, step.loss, True
    if not (problem.optimum or solver.proves_minimum or beaten(step.loss) <= 0):
        # The bottom of its own valley serves to name the outcome, and never reaches the run.
        bottom, is_bottom = _bottom(problem, step.theta, min(least * (1 + tolerance), beaten(step.loss)))
    remarks = [*_no_better_than_the_mean(problem, step.loss), *solver.notes]
    if is_bottom and least < beaten(bottom) and problem.has_local_minima:
        losses = {"loss": step.loss, "least": least}
        local = Note("This minimum is local: its loss is {loss}, and another fit has {least}.", **losses)
        return Outcome(Status.STALLED, reason, (local, *remarks), local)
    if min(least, bottom) < beaten(step.loss):
        return Outcome(Status.STALLED, reason, (SHORT, *remarks))
    if not problem.optimum:
        remarks += [BEST_FOUND, *(_usual_form(problem, step) if step.loss > beaten(least) else ())]
    return Outcome(Status.CONVERGED, reason, (*remarks,))


def _bottom(problem: Problem, theta: Floats, enough: float) -> tuple[float, bool]:
    """The loss after a few Gauss-Newton steps from θ, and whether they have levelled out."""
    method = Marquardt(problem.objective, theta, damping=1e-18)
    trifle = (method.loss - enough) / 1000
    for _ in range(MOST_STEPS):
        if method.settled or (before := method.loss) < enough:
            return method.loss, method.settled
        method.step()
        if before - method.loss < min(trifle, 1e-6 * before) and method.last_damping < 1e-12:
            return method.loss, True
    return method.loss, False


def _usual_form(problem: Problem, step: Step) -> Iterator[Note]:
    """A run may end in an alias of the best fit, or in its mirror image. A ridge then lies between the two."""
    halfway = problem.objective.value((problem.reference + step.theta) / 2)
    if halfway > RIDGE * max(step.loss, problem.least_loss) + problem.negligible_loss:
        usual = zip(problem.model.names, problem.model.coefficients(problem.reference), strict=True)
        values = [Note("{name} = {value}", name=name, value=value) for name, value in usual]
        yield Note("These values fit just as well: {values}.", values=values)


def _no_better_than_the_mean(problem: Problem, loss: float) -> Iterator[Note]:
    """Each further coefficient gains a little by chance alone, as the adjusted R² allows."""
    rows, y, objective = problem.rows_used, problem.train.y, problem.objective
    if not problem.variance or rows <= problem.model.rank:
        return
    flat = problem.variance / 2
    if not objective.is_least_squares:
        flat = min(objective.of_residuals(y - level) for level in (y.mean(), np.median(y)))
    if loss * (rows - 1) / (rows - problem.model.rank) >= flat:
        yield Note("This fit is no better than the mean of “{name}”.", name=problem.target.name)
