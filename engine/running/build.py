"""From a table and the user's choices to a Problem."""

from dataclasses import replace

import numpy as np

from engine.core import Floats, InputError, Note, Progress, unwatched
from engine.data.table import Table
from engine.guessing.best import least_squares_of_formula, robust_fit, settle_formula
from engine.models.base import Model
from engine.models.formula import FormulaModel
from engine.models.linear import LinearModel
from engine.models.linear_formula import LinearFormula, linear_part
from engine.models.rows import Rows, row_numbers
from engine.models.spec import ModelSpec
from engine.models.terms import LARGEST_VALUE, check_size, make_basis
from engine.objective.losses import LOSSES, Loss, Squared, usual_scale
from engine.objective.objective import Objective
from engine.objective.problem import NEGLIGIBLE, Problem
from engine.running.usable import split, usable_rows
from engine.solvers.exact.least_squares import find_optimum


@np.errstate(all="ignore")
def build_problem(table: Table, spec: ModelSpec, seed: int = 0, progress: Progress = unwatched) -> Problem:
    spec.check()
    target, (formula, features, train, notes) = table.column(spec.target), usable_rows(table, spec)
    train, test = split(train, table, spec.holdout, seed, features, notes)
    if len(train) < 2:
        raise InputError(
            "A fit needs two rows or more; usable rows: {count}. {why}", count=len(train), why=notes
        )
    largest = max(train.y.max(), -train.y.min())
    if largest:
        check_size(target.name, float(largest))

    if formula:
        model: Model = _formula_model(formula, spec, train, progress)
    else:
        basis, basis_notes = make_basis(spec, features, train)
        model = linear = LinearModel(basis, train, progress)
        notes += basis_notes
        if test:
            linear.reduce(test, progress)
    squares = Objective(model.on(train), Squared())
    optimum = find_optimum(model, train, progress)
    if optimum:
        best = optimum.theta
    else:
        assert isinstance(model, FormulaModel)
        best = least_squares_of_formula(squares, model, progress)
    squared = Problem(table, spec, target, features, train, test, squares, optimum, notes, best)
    return _finished(squared, progress)


def _finished(problem: Problem, progress: Progress) -> Problem:
    """From plain least squares to the chosen loss, whose usual scale comes from them."""
    model, objective, spec, best = problem.model, problem.objective, problem.spec, problem.reference
    if spec.loss != "squared":
        objective = replace(objective, loss=_robust_loss(problem, best))
        best = robust_fit(objective, best, progress)
    if isinstance(model, FormulaModel):
        _check_values(problem, best)
        best = settle_formula(objective, model, spec, best, progress)
        _check_values(problem, model.start)
    notes = [*problem.notes, *_rank_notes(model, best, problem.train)]
    return replace(problem, objective=objective, reference=best, notes=notes)


def _formula_model(model: FormulaModel, spec: ModelSpec, train: Rows, progress: Progress) -> FormulaModel:
    if unknown := [name for name in (*spec.starts, *spec.bounds) if name not in model.names]:
        raise InputError("The formula has no parameter “{name}”.", name=unknown[0])
    return LinearFormula(model.formula, train, progress) if model.formula.is_linear else model


def _check_values(problem: Problem, theta: Floats) -> None:
    failing = ~np.isfinite(problem.predictions(theta, problem.train) ** 2)
    if failing.any():
        raise InputError(
            "With these starting values the formula has no finite value at row {rows}. Try others.",
            rows=row_numbers(problem.train.positions[failing]),
        )


def _rank_notes(model: Model, best: Floats, rows: Rows) -> list[Note]:
    if linear := linear_part(model, rows):
        idle = linear[0].null_space
    else:
        assert isinstance(model, FormulaModel)
        strengths, directions, _ = model.directions(best, rows.sample(20_000))
        idle = directions[strengths == 0].T
    if not idle.size:
        return []
    if len(best) > len(rows):
        counts = {"size": len(best), "rows": len(rows)}
        return [
            Note("With {size} coefficients and {rows} rows, other coefficients fit equally well.", **counts)
        ]
    names = [
        name for name, share in zip(model.names, np.linalg.norm(idle, axis=1), strict=True) if share > 1e-6
    ]
    if model.is_linear:
        return [
            Note("These columns are collinear, so other coefficients fit equally well: {names}.", names=names)
        ]
    return [
        Note("These parameters cannot be told apart, so other values fit equally well: {names}.", names=names)
    ]


def _robust_loss(squared: Problem, least_squares: Floats) -> Loss:
    kind = LOSSES[squared.spec.loss]
    if squared.spec.loss_scale and kind.usual_multiple:
        return kind(squared.spec.loss_scale)
    residual = squared.train.y - squared.predictions(least_squares, squared.train)
    residual = np.nan_to_num(residual).clip(-LARGEST_VALUE, LARGEST_VALUE)
    return kind(usual_scale(kind, residual, np.sqrt(squared.negligible_mse / NEGLIGIBLE)))
