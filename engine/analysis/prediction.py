"""Predictions for new rows, with their intervals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.analysis.statistics import Fit, Uncertainty, uncertainty_of
from engine.core import Floats, InputError, Mask, Note
from engine.data.table import Column, Kind, Table
from engine.models.rows import Inputs, Rows
from engine.objective.problem import Problem


@dataclass(frozen=True, eq=False)
class Predictions:
    fit: Fit
    inputs: Inputs
    values: Floats
    """NaN where a row lacks a feature, names an unknown category, or lies where the model has no value."""
    low: Floats
    high: Floats
    """The 95% interval for a new observation; NaN where it is withheld."""
    extrapolates: Mask
    notes: tuple[Note, ...]


@np.errstate(all="ignore")
def predict(problem: Problem, fit: Fit, inputs: Inputs) -> Predictions:
    count = len(next(iter(inputs.values())))
    rows = Rows(inputs, np.zeros(count), np.arange(count))
    values = problem.predictions(fit.theta, rows)
    outside, notes = np.zeros(count, dtype=bool), []
    for feature in problem.features:
        given, known = inputs[feature.name], problem.train.inputs[feature.name]
        if feature.kind is Kind.TEXT:
            values[~np.isin(given, np.unique(known))] = np.nan
            continue
        values[np.isnan(given)] = np.nan
        beyond = (given < known.min()) | (given > known.max())
        outside |= beyond
        if beyond.any():
            limits = {"low": feature.show(known.min()), "high": feature.show(known.max())}
            notes.append(
                Note(
                    "This extrapolates: “{name}” ran from {low} to {high} in the fitted rows.",
                    name=feature.name,
                    **limits,
                )
            )
    values[~np.isfinite(values)] = np.nan
    if lacking := int(np.isnan(values).sum()):
        notes.append(
            Note(
                "Rows with no prediction, as a value is missing or new to the model: {count}.", count=lacking
            )
        )

    uncertainty = uncertainty_of(problem, fit)
    margin = np.full(count, np.nan)
    if isinstance(uncertainty, Uncertainty):
        spreads = (
            problem.model.jacobian(fit.theta, block.inputs) @ uncertainty.root for block in rows.blocks()
        )
        of_the_fit = np.concatenate([np.vecdot(spread, spread) for spread in spreads])
        margin = uncertainty.multiplier * np.sqrt(uncertainty.noise**2 + of_the_fit)
    else:
        notes.append(uncertainty)
    return Predictions(fit, inputs, values, values - margin, values + margin, outside, tuple(notes))


def typed_inputs(problem: Problem, texts: Mapping[str, str]) -> Inputs:
    from engine.data.values.typed_value import parse_cell  # Slow to import.

    _check_given(problem, [name for name, text in texts.items() if text.strip()])
    return {f.name: np.array([parse_cell(texts[f.name], f)]) for f in problem.features}


def table_inputs(problem: Problem, table: Table) -> Inputs:
    """A table's columns, matched to the features by name."""
    _check_given(problem, table.names)
    return {feature.name: _in_terms_of(feature, table.column(feature.name)) for feature in problem.features}


def _check_given(problem: Problem, names: list[str]) -> None:
    if missing := [feature.name for feature in problem.features if feature.name not in names]:
        raise InputError("A prediction needs a value for: {names}.", names=missing)


def _in_terms_of(feature: Column, column: Column) -> Floats:
    if column.kind is not feature.kind:
        raise InputError(
            "“{name}” holds another kind of value here than in the fitted data.", name=column.name
        )
    if column.unit and feature.unit and column.unit != feature.unit:
        units = {"unit": column.unit, "fitted": feature.unit}
        raise InputError(
            "“{name}” is in {unit} here, but in {fitted} in the fitted data.", name=column.name, **units
        )
    if feature.kind is not Kind.TEXT:
        return column.values
    from engine.data.values.categories import positions_among  # Slow to import.

    recoded = np.append(positions_among(feature.labels, column.labels), np.nan)
    return np.asarray(recoded[np.nan_to_num(column.values, nan=-1).astype(np.intp)])
