"""From a table and the user's choices to a Problem."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.core import InputError, Mask, Note, Progress, unwatched
from engine.data.table import Column, Kind, Table
from engine.formula.parser import parse
from engine.models.formula import FormulaModel
from engine.models.linear import LinearModel
from engine.models.rows import Rows, complete_rows, row_numbers
from engine.models.spec import ModelSpec
from engine.models.terms import check_size, make_basis
from engine.objective.losses import LOSSES, Loss, Squared, usual_scale
from engine.objective.objective import Objective
from engine.objective.problem import NEGLIGIBLE, Problem
from engine.running.starts import guess_start
from engine.solvers.exact.least_squares import find_optimum
from engine.solvers.marquardt import descend


@np.errstate(all="ignore")
def build_problem(table: Table, spec: ModelSpec, seed: int = 0, progress: Progress = unwatched) -> Problem:
    spec.check()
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
    train, test = rows.split(spec.holdout, seed, [f.name for f in features if f.kind is Kind.TEXT])
    if spec.holdout and test is None:
        notes.append(Note("No row is held out, as each chosen one was needed for its category."))
    if len(train) < 2:
        raise InputError(
            "A fit needs two rows or more; usable rows: {count}. {why}", count=len(train), why=notes
        )
    largest = max(train.y.max(), -train.y.min())
    if largest:
        check_size(target.name, float(largest))

    optimum = None
    if formula:
        _settle_formula(formula, spec, train, progress)
        squares = Objective(formula.on(train), Squared())
    else:
        basis, basis_notes = make_basis(spec, features, train)
        linear = LinearModel(basis, train, progress)
        squares = Objective(linear.on(train), Squared())
        optimum = find_optimum(linear, squares, progress)
        if test:
            linear.reduce(test, progress)
        notes += basis_notes + _rank_notes(linear, len(train))
    problem = Problem(table, spec, target, features, train, test, squares, optimum, notes)
    return replace(problem, objective=replace(squares, loss=_loss(problem)))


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


def _settle_formula(model: FormulaModel, spec: ModelSpec, train: Rows, progress: Progress) -> None:
    if unknown := [name for name in (*spec.starts, *spec.bounds) if name not in model.names]:
        raise InputError("The formula has no parameter “{name}”.", name=unknown[0])
    start = guess_start(model, train, spec.starts, progress)
    failing = ~np.isfinite(model.predict(start, train.inputs) ** 2)
    if failing.any():
        raise InputError(
            "With these starting values the formula has no finite value at row {rows}. Try others.",
            rows=row_numbers(train.positions[failing]),
        )
    model.settle(start, spec.bounds, train)


def _rank_notes(model: LinearModel, row_count: int) -> list[Note]:
    if not model.null_space.size:
        return []
    if model.basis.size > row_count:
        counts = {"size": model.basis.size, "rows": row_count}
        return [
            Note("With {size} coefficients and {rows} rows, other coefficients fit equally well.", **counts)
        ]
    involved = np.linalg.norm(model.null_space, axis=1) > 1e-6
    names = [name for name, tied in zip(model.names, involved, strict=True) if tied]
    return [
        Note("These columns are collinear, so other coefficients fit equally well: {names}.", names=names)
    ]


def _loss(squared: Problem) -> Loss:
    kind = LOSSES[squared.spec.loss]
    if kind is Squared:
        return Squared()
    if squared.spec.loss_scale and kind.usual_multiple:
        return kind(squared.spec.loss_scale)
    theta = squared.reference
    if not squared.optimum:
        theta = descend(squared.objective.sampled(20_000), theta, steps=200).theta
    residual = squared.train.y - squared.predictions(theta, squared.train)
    return kind(usual_scale(kind, residual, np.sqrt(squared.negligible_mse / NEGLIGIBLE)))
