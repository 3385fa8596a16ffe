"""The last digits of a least-squares fit, where the problem is hard or they cost no time."""

from fractions import Fraction

import numpy as np

from engine.core import Floats, Progress
from engine.models.linear import EPSILON, LinearModel
from engine.models.reduction import SMALL
from engine.models.rows import Rows
from engine.models.terms import Basis
from engine.objective.objective import Objective
from engine.objective.problem import Optimum
from engine.solvers.exact import double_double as dd

MOST_REFINEMENTS = 6
TOLERATED_ERROR = 1e-11  # Relative. Large data are refined only if rounding may have left more.


def optimum_at(objective: Objective, theta: Floats) -> Optimum:
    return Optimum(theta, objective.model.coefficients(theta), objective.mse(theta))


def refined_if_needed(model: LinearModel, rows: Rows, optimum: Optimum, progress: Progress) -> Optimum:
    needed = len(rows) * model.basis.size <= SMALL or _expected_error(model, optimum) > TOLERATED_ERROR
    return _refined(model, rows, optimum.theta, progress) if needed else optimum


def shortest_coefficients(model: LinearModel, optimum: Optimum) -> Optimum:
    """Of all equally good fits, the one nearest zero in the data's units: what `pinv(X) @ y` gives."""
    theta, coefficients = optimum.theta, optimum.coefficients
    free = model.to_data @ model.null_space
    # Twice: where the columns' units differ widely, the first pass leaves some rounding behind.
    for _ in range(2 if free.size else 0):
        shift = np.linalg.lstsq(free, coefficients, rcond=0)[0]
        theta, coefficients = theta - model.null_space @ shift, coefficients - free @ shift
    return Optimum(theta, coefficients, optimum.mse)


def _expected_error(model: LinearModel, optimum: Optimum) -> float:
    """Roughly the relative error that rounding leaves in the standardised fit and its loss."""
    if model.easy:
        return 0.0
    condition = float(np.linalg.norm(model.whitening, 2))
    size = float(np.linalg.norm(optimum.theta)) or 1.0
    misfit = np.sqrt(optimum.mse) / size
    return float(EPSILON * (condition + condition**2 * misfit + 1 / (misfit + EPSILON)))


def _refined(model: LinearModel, rows: Rows, theta: Floats, progress: Progress) -> Optimum:
    """Iterative refinement, with the columns, the residual and X'r all in double-double."""
    zeros = np.zeros_like(theta)
    weights = (model.to_weights @ theta, zeros)
    for _ in range(MOST_REFINEMENTS):
        pull, mse = _residual_pull(model.basis, rows, weights, progress)
        # R'R step = X'r / m
        step = model.whitening @ (pull @ model.to_weights @ model.whitening)
        theta, weights = theta + step, dd.add(weights, (model.to_weights @ step, zeros))
        if np.abs(step).max() <= 1e-22 * np.abs(theta).max():
            break
    coefficients = _expanded(model.basis, weights)

    # What lies below the last digit of y itself is not a finding.
    resolution = EPSILON * float(np.linalg.norm(model.reduction.target))
    coefficients[np.abs(coefficients) * model.column_sizes < resolution / 4] = 0
    return Optimum(theta, coefficients, mse if mse > (resolution / 1000) ** 2 else 0.0, refined=True)


def _residual_pull(basis: Basis, rows: Rows, weights: dd.Pair, progress: Progress) -> tuple[Floats, float]:
    """X'(y - Xw) / m, and the mean squared residual."""
    pull = (np.zeros(basis.size), np.zeros(basis.size))
    squares = 0.0
    size = max(256, 2**15 // basis.size)
    for index, block in enumerate(rows.blocks(size)):
        progress(index * size / len(rows))
        columns = _exact_columns(basis, block)
        minus_fit = dd.total(dd.multiply(columns, (-weights[0][:, None], -weights[1][:, None])), axis=0)
        residual = dd.add(minus_fit, (block.y, np.zeros(1)))
        pull = dd.add(pull, dd.total(dd.multiply(columns, residual), axis=1))
        squares += float(residual[0] @ residual[0])
    return pull[0] / len(rows), squares / len(rows)


def _exact_columns(basis: Basis, rows: Rows) -> dd.Pair:
    high, low = np.ones((basis.size, len(rows))), np.zeros((basis.size, len(rows)))
    for index, term in enumerate(basis.terms, basis.intercept):
        if term.power == 1:
            shifted = dd.exact_sum(term.variable(rows.inputs), -term.centre)
            high[index], low[index] = shifted[0] / term.spread, shifted[1] / term.spread
        else:
            first = index - term.power + 1
            high[index], low[index] = dd.multiply(
                (high[index - 1], low[index - 1]), (high[first], low[first])
            )
    return high, low


def _expanded(basis: Basis, weights: dd.Pair) -> Floats:
    """Multiplying out (x - centre) ** k cancels many digits, so it is done in fractions."""
    exact = [Fraction(high) + Fraction(low) for high, low in zip(*weights, strict=True)]
    coefficients = [Fraction(0)] * basis.size
    for row, column, share in basis.expansion(Fraction):
        coefficients[row] += share * exact[column]
    return np.array(coefficients, dtype=np.float64)
