"""A run's figures, as the window's table, the command line and the exports all give them."""

import math
from dataclasses import dataclass

from engine.core.notes import Note
from engine.models.linear import LinearModel
from engine.objective.problem import Problem
from engine.running.history import History
from engine.solvers.base import Step


@dataclass(frozen=True)
class Result:
    """A figure that is undefined, or no longer finite, is None."""

    steps: int
    epochs: float | None
    """For stochastic runs."""
    intercept: float | None
    coefficients: dict[str, float | None]
    loss: float | None
    mse: float | None
    r2: float | None
    excess: float | None
    """How far the MSE lies above the least, as a share of it."""
    test_mse: float | None


def result_of(problem: Problem, history: History, step: Step) -> Result:
    coefficients = dict(zip(problem.model.names, map(finite, step.coefficients), strict=True))
    intercept = None
    if isinstance(problem.model, LinearModel):
        intercept = coefficients.pop(problem.model.names[0]) if problem.spec.intercept else 0.0
    excess = None
    # Where the least MSE is 0, a share of it means nothing.
    if problem.optimum and problem.optimum.mse > problem.negligible_mse:
        excess = finite(max(step.mse - problem.optimum.mse, 0) / problem.optimum.mse)
    epochs = step.rows_read / problem.rows_used if history.spec.kind.stochastic else None
    loss, mse, r2, test_mse = map(finite, (step.loss, step.mse, problem.r2(step.mse), step.test_mse))
    return Result(step.number, epochs, intercept, coefficients, loss, mse, r2, excess, test_mse)


def run_notes(history: History) -> list[Note]:
    """What the window says inline about one run."""
    if history.refusal:
        return [history.refusal]
    ending = [history.outcome.reason, *history.outcome.notes] if history.outcome else []
    return ending + [finding.note for finding in history.findings]


def problem_notes(problem: Problem) -> list[Note]:
    notes = [*problem.table.notes, *problem.notes]
    if problem.loss.usual_multiple:
        notes.append(Note("The scale of the loss is {scale}.", scale=problem.loss.scale))
    return notes


def finite(number: float | None) -> float | None:
    return float(number) + 0.0 if number is not None and math.isfinite(number) else None
