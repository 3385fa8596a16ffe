"""From a table and the user's choices to a Problem."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.core import InputError, Mask, Note, Progress, unwatched
from engine.core.arrays import Floats
from engine.data.table import Column, Kind, Table
from engine.formula.parser import parse
from engine.guessing.best import least_squares_of_formula, robust_fit, settle_formula
from engine.models.base import Model
from engine.models.formula import FormulaModel
from engine.models.holdout import held_out
from engine.models.linear import LinearModel
from engine.models.linear_formula import LinearFormula, linear_part
from engine.models.rows import Rows, complete_rows, row_numbers
from engine.models.spec import ModelSpec
from engine.models.terms import LARGEST_VALUE, check_size, make_basis
from engine.objective.losses import LOSSES, Loss, Squared, usual_scale
from engine.objective.objective import Objective
from engine.objective.problem import NEGLIGIBLE, Problem
from engine.solvers.exact.least_squares import find_optimum


class Usable(NamedTuple):
    formula: FormulaModel | None
    features: tuple[Column, ...]
    rows: Rows
    notes: list[Note]


@np.errstate(all="ignore")
def usable_rows(table: Table, spec: ModelSpec) -> Usable:
    target = table.column(spec.target)
    features = tuple(dict.fromkeys(map(table.column, spec.features)))
    formula = None
    if spec.family == "formula":
        formula = FormulaModel(parse(spec.formula, table.names, target.name, [f.name for f in features]))
        features = tuple(map(table.column, formula.formula.columns))
    _check_columns(target, features, text_allowed=formula is None)

    rows, notes = complete_rows(target, features)
    notes = [note for column in (target, *features) for note in column.notes] + notes
    undefined = _undefined_rows(spec, formula, features, rows)
    if undefined is not None and undefined.any():
        notes.append(
            Note(
                "Rows left out because the model has no value there: {count} (row {rows}).",
                count=int(undefined.sum()),
                rows=row_numbers(rows.positions[undefined]),
            )
        )
        rows = rows[~undefined]
    return Usable(formula, features, rows, notes)


@np.errstate(all="ignore")
def build_problem(table: Table, spec: ModelSpec, seed: int = 0, progress: Progress = unwatched) -> Problem:
    spec.check()
    target, (formula, features, train, notes) = table.column(spec.target), usable_rows(table, spec)
    test = None
    if spec.holdout:
        held = held_out(table.row_keys[train.positions], spec.holdout, seed)
        train, tested = train[~held], train[held]
        test = _testable(tested, train, features, notes)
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
    return _finished(
        Problem(table, spec, target, features, train, test, squares, optimum, notes, best), progress
    )


def _testable(test: Rows, train: Rows, features: Sequence[Column], notes: list[Note]) -> Rows | None:
    for name in (feature.name for feature in features if feature.kind is Kind.TEXT):
        if (new := ~np.isin(test.inputs[name], train.inputs[name])).any():
            test, count = test[~new], int(new.sum())
            notes.append(
                Note(
                    "Test rows left out because no fitted row has their “{name}”: {count}.",
                    name=name,
                    count=count,
                )
            )
    if not test:
        notes.append(Note("No row is held out: raise the share, or try another seed."))
    return test or None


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


def _check_columns(target: Column, features: Sequence[Column], text_allowed: bool) -> None:
    if not features:
        raise InputError("Choose at least one feature to predict from.")
    if target in features:
        raise InputError("“{name}” is the target, so it cannot predict itself.", name=target.name)
    for column in [target] if text_allowed else [target, *features]:
        if column.kind is Kind.TEXT:
            raise InputError("“{name}” holds text, and numbers are needed here.", name=column.name)


def _undefined_rows(
    spec: ModelSpec, formula: FormulaModel | None, features: Sequence[Column], rows: Rows
) -> Mask | None:
    if formula:
        return formula.undefined(rows, spec.starts)
    if spec.family == "hyperbola":
        return np.asarray(
            np.any([rows.inputs[f.name] == 0 for f in features if f.kind is not Kind.TEXT], axis=0)
        )
    return None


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
