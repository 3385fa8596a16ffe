"""A lesson whose data file has been read in another way. All that still applies is kept."""

from contextlib import suppress
from dataclasses import replace

from engine.core import InputError
from engine.data.carrying import carry_edits, new_names
from engine.data.options import Reading
from engine.data.table import Kind, Table
from engine.formula.notation import AS_TYPED, write
from engine.formula.parser import parse
from engine.lessons.lesson import Lesson
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec, default_model


def reread(lesson: Lesson, before: Reading, after: Reading) -> tuple[Lesson, bool]:
    """Also whether every edit of the table has found its place."""
    experiment, names = lesson.experiment, new_names(before, after)
    table, whole = carry_edits(before, experiment.table, after)
    model = _with_columns(experiment.model, table, names)
    model = replace(model, formula=_renamed(experiment, model, table, names))
    same_coefficients = model.features == tuple(map(names.get, experiment.model.features))

    def carried(run: RunSpec) -> RunSpec:
        return run if same_coefficients else run.started_at(())

    runs = tuple(dict.fromkeys(map(carried, experiment.runs)))
    if drawing := lesson.drawing:
        feature, target = (names.get(name, name) for name in drawing.axes)
        drawing = replace(drawing, axes=(feature, target))
    return replace(
        lesson,
        experiment=replace(experiment, table=table, model=model, runs=runs),
        highlighted=lesson.highlighted and carried(lesson.highlighted),
        along=names.get(lesson.along or "", lesson.along),
        drawing=drawing,
    ), whole


def _with_columns(model: ModelSpec, table: Table, names: dict[str, str]) -> ModelSpec:
    """A target or features that have gone are chosen as for a new file."""
    target = names.get(model.target)
    features = [names[name] for name in model.features if name in names]
    if target is None or table.column(target).kind is Kind.TEXT:
        target = default_model(table).target
        features = [name for name in features if name != target and table.column(name).kind is not Kind.TEXT]
    chosen = default_model(table, target, features)
    return replace(model, target=chosen.target, features=chosen.features)


def _renamed(before: Experiment, model: ModelSpec, table: Table, names: dict[str, str]) -> str:
    """The formula as it was typed, unless that would no longer mean the same columns."""
    with suppress(InputError):
        formula = parse(model.formula, before.table.names, before.model.target, before.model.features)
        renamed = {old: names[old] for old in formula.columns if old in names}
        with suppress(InputError):
            if parse(model.formula, table.names, model.target, model.features).columns == [*renamed.values()]:
                return model.formula
        if len(renamed) == len(formula.columns):
            return write(
                formula.tree, replace(AS_TYPED, name=lambda name: AS_TYPED.name(renamed.get(name, name)))
            )
    return model.formula
