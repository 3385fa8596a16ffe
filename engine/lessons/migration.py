"""Brings a lesson of an earlier format up to date."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from engine.core import InputError
from engine.data.table import Kind
from engine.lessons.lesson import Lesson
from engine.models.holdout import held_out
from engine.running.experiment import RunSpec
from engine.running.usable import usable_rows
from engine.views.fit import fit_view
from engine.views.hand import Drawing, Place

SMALLEST_SHARE = 0.005  # Below it, the keys would be too many.


class EarlierLine(msgspec.Struct):
    hand: tuple[Place, Place] | None = None


class EarlierStage(msgspec.Struct):
    stage: dict[str, Any] = {}


def migrated_manifest(manifest: bytes, version: int) -> bytes:
    """What must change before the manifest can be read at all: until version 4, the Data page was the Table tab."""
    if (
        version < 4
        and (stage := msgspec.json.decode(manifest, type=EarlierStage).stage).get("tab") == "table"
    ):
        turned = {"stage": stage | {"tab": "results", "page": "data"}}
        return msgspec.json.encode(msgspec.json.decode(manifest) | turned)
    return manifest


def migrated(lesson: Lesson, version: int, manifest: bytes) -> Lesson:
    if version < 2:
        lesson = _with_keys(lesson)
    if version < 3 and (hand := msgspec.json.decode(manifest, type=EarlierLine).hand):
        lesson = _with_drawing(lesson, *hand)
    return _spread_out(lesson) if version < 4 else lesson


def _spread_out(lesson: Lesson) -> Lesson:
    """Before version 4, a population always started all over its box."""

    def as_it_was(run: RunSpec) -> RunSpec:
        return run.changed(aside=False) if hasattr(run.settings, "aside") else run

    experiment = replace(lesson.experiment, runs=tuple(map(as_it_was, lesson.experiment.runs)))
    return replace(
        lesson, experiment=experiment, highlighted=lesson.highlighted and as_it_was(lesson.highlighted)
    )


def _with_drawing(lesson: Lesson, a: Place, b: Place) -> Lesson:
    """Versions 1 and 2 stored two points of the line, and took it to be over the axes that the plot opened with."""
    model = lesson.experiment.model
    axes = (lesson.along or next(iter(model.features), ""), model.target)
    with suppress(InputError):
        axes = fit_view(lesson.experiment.problem(), lesson.along).axis_names
    return replace(lesson, drawing=Drawing.through(axes, a, b))


def _with_keys(lesson: Lesson) -> Lesson:
    """Version 1 held out a shuffle of the usable rows. The rows get keys that hold out the same ones."""
    experiment = lesson.experiment
    table, share, seed = experiment.table, experiment.model.holdout, experiment.seed
    if share < SMALLEST_SHARE:
        return lesson
    try:
        rows = usable_rows(table, experiment.model, literally=True).rows
    except InputError:
        return lesson
    held = np.zeros(len(rows), dtype=bool)
    held[np.random.default_rng(seed).permutation(len(rows))[: max(1, round(share * len(rows)))]] = True
    for name, values in rows.inputs.items():
        if table.column(name).kind is Kind.TEXT:
            held &= np.isin(values, values[~held])

    sides = held_out(np.arange(2 * table.row_count + int(2 / min(share, 1 - share))), share, seed)
    keys = np.full(table.row_count, -1)
    for side in (True, False):
        positions = rows.positions[held == side]
        keys[positions] = np.flatnonzero(sides == side)[: len(positions)]
    keys[keys < 0] = len(sides) + np.arange(table.row_count - len(rows))
    return replace(lesson, experiment=replace(experiment, table=replace(table, keys=keys)))
