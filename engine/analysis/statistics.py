"""How well a fit fits and how certain it is, or the reason why that cannot be said."""

import math
from dataclasses import dataclass, field, fields

import numpy as np

from engine.core import Floats, Note
from engine.models.formula import NO_EFFECT
from engine.models.reduction import lengths_of, triangle_of
from engine.objective.objective import Objective
from engine.objective.problem import Problem
from engine.running.history import History
from engine.solvers.base import Step
from engine.solvers.outcome import Status

CONFIDENCE = 0.95
NEAR_ENOUGH = 0.1
"""In standard errors. On many rows, a run within 0.1% of the least MSE can still be several of them away."""


@dataclass(frozen=True)
class Fit:
    """One run at one step: what statistics, predictions and exports are about."""

    solver: Note = field(compare=False)
    step: Step
    settled: bool

    @property
    def theta(self) -> Floats:
        return self.step.theta

    @property
    def source(self) -> Note:
        return at_step(self.solver, self.step)


def at_step(solver: Note, step: Step) -> Note:
    return Note("{solver}, step {number}", solver=solver, number=f"{step.number:,}")


@dataclass(frozen=True, eq=False)
class Uncertainty:
    noise: float
    """The estimated standard deviation of the errors."""
    freedom: int
    root: Floats
    """θ's covariance is root @ root.T."""

    @property
    def multiplier(self) -> float:
        """Standard errors to each side in a confidence interval."""
        from scipy.special import stdtrit  # Slow to import.

        return float(stdtrit(self.freedom, (1 + CONFIDENCE) / 2))


@dataclass(frozen=True)
class Estimate:
    name: str
    value: float
    error: float | None = None
    t: float | None = None
    p: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Statistics:
    estimates: list[Estimate]
    r2: float | None
    adjusted_r2: float | None
    rmse: float
    mae: float
    uncertainty: Uncertainty | Note
    """Or why it is withheld."""
    MEASURES = ("r2", "adjusted_r2", "rmse", "mae")
    ESTIMATE = tuple(part.name for part in fields(Estimate))

    @property
    def notes(self) -> list[Note]:
        return [self.uncertainty] if isinstance(self.uncertainty, Note) else []


def fit_of(history: History, number: int | None = None, title: Note | None = None) -> Fit | None:
    """None before the first step, and where the run has blown up."""
    step, status = history.at(number), history.outcome and history.outcome.status
    if step is None or (history.diverged and step is history.steps[-1]):
        return None
    return Fit(
        title or history.spec.kind.title, step, step is history.steps[-1] and status is Status.CONVERGED
    )


@np.errstate(all="ignore")
def uncertainty_of(problem: Problem, fit: Fit) -> Uncertainty | Note:
    objective, optimum, rows = problem.objective, problem.optimum, problem.rows_used
    freedom = rows - len(fit.theta)
    if not objective.is_least_squares:
        return Note(
            "Standard errors and intervals are withheld: their formulas hold only for the squared loss."
        )
    if not fit.settled:
        return Note("Standard errors and intervals are withheld: the run has not converged.")
    if freedom <= 0:
        return Note("Standard errors and intervals are withheld: they need more rows than coefficients.")
    if optimum:
        x, _, whitening = objective.factored()
        distance = float(np.linalg.norm(x @ (fit.theta - optimum.theta)))
    else:
        whitening, distance = _linearised(objective, fit.theta)
    if whitening.shape[1] < len(fit.theta):
        return Note(
            "Standard errors and intervals are withheld: the data cannot tell some coefficients apart."
        )
    noise = math.sqrt((optimum.mse if optimum else objective.mse(fit.theta)) * rows / freedom)
    if distance > NEAR_ENOUGH * noise / math.sqrt(rows) + 1e-14 * np.abs(problem.train.y).max():
        return Note(
            "Standard errors and intervals are withheld: this run is too far from the least-squares fit for them."
        )
    return Uncertainty(noise, freedom, whitening * noise / math.sqrt(rows))


@np.errstate(all="ignore")
def statistics_of(problem: Problem, fit: Fit) -> Statistics:
    model, rows = problem.model, problem.rows_used
    mse, residuals = fit.step.mse, problem.train.y - problem.predictions(fit.theta, problem.train)
    mae = float(np.abs(residuals).mean()) if mse else 0.0
    r2, adjusted = problem.r2(mse), None
    if r2 is not None and rows > model.rank:
        adjusted = 1 - (1 - r2) * (rows - (not model.through_origin)) / (rows - model.rank)
    uncertainty = uncertainty_of(problem, fit)
    return Statistics(_estimates(problem, fit, uncertainty), r2, adjusted, math.sqrt(mse), mae, uncertainty)


def _estimates(problem: Problem, fit: Fit, uncertainty: Uncertainty | Note) -> list[Estimate]:
    named = list(zip(problem.model.names, map(float, fit.step.coefficients), strict=True))
    if isinstance(uncertainty, Note):
        return [Estimate(name, value) for name, value in named]
    from scipy.special import stdtr

    estimates, multiplier = [], uncertainty.multiplier
    # The residuals of a perfect fit are rounding, and a t or p made from them would mean nothing.
    perfect = uncertainty.noise <= 1e-15 * np.abs(problem.train.y).max()
    errors = lengths_of(problem.model.coefficients(uncertainty.root.T)).tolist()
    for (name, value), error in zip(named, errors, strict=True):
        t = None if perfect else value / error
        p = None if t is None else float(2 * stdtr(uncertainty.freedom, -abs(t)))
        estimates.append(
            Estimate(name, value, error, t, p, value - multiplier * error, value + multiplier * error)
        )
    return estimates


def _linearised(objective: Objective, theta: Floats) -> tuple[Floats, float]:
    """A formula's whitening, which loses a column for each undetermined direction, and how far a
    Gauss-Newton step would still move its predictions."""
    size, triangle = len(theta), triangle_of(np.column_stack(objective.linearised(theta)))
    triangle, left = np.split(triangle[:size] / math.sqrt(len(objective.rows)), [size], axis=1)
    scales = lengths_of(triangle)
    scales[~((scales > 0) & (scales < np.inf))] = 1
    _, strengths, directions = np.linalg.svd(np.nan_to_num(triangle / scales))
    real = strengths > NO_EFFECT * strengths[0]
    return directions[real].T / strengths[real] / scales[:, None], float(np.linalg.norm(left))
