"""The rows that a model can use, and which of them are held out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core import InputError, Mask, Note
from engine.data.table import Column, Kind, Table
from engine.formula.parser import parse
from engine.models.formula import FormulaModel
from engine.models.holdout import held_out
from engine.models.rows import Rows, complete_rows, row_numbers
from engine.models.spec import ModelSpec


class Usable(NamedTuple):
    formula: FormulaModel | None
    features: tuple[Column, ...]
    rows: Rows
    notes: list[Note]


@np.errstate(all="ignore")
def usable_rows(table: Table, spec: ModelSpec, literally: bool = False) -> Usable:
    target = table.column(spec.target)
    features = tuple(dict.fromkeys(map(table.column, spec.features)))
    formula = None
    if spec.family == "formula":
        names = [feature.name for feature in features]
        formula = FormulaModel(parse(spec.formula, table.names, target.name, names, literally))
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


def split(
    rows: Rows, table: Table, share: float, seed: int, features: Sequence[Column], notes: list[Note]
) -> tuple[Rows, Rows | None]:
    """Into training rows and test rows. It adds to the notes."""
    if not share:
        return rows, None
    held = held_out(table.row_keys[rows.positions], share, seed)
    train, test = rows[~held], rows[held]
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
    return train, test or None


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
