"""Brings a lesson of an earlier format up to date."""

from dataclasses import replace

import numpy as np

from engine.core import InputError
from engine.data.table import Kind
from engine.lessons.lesson import Lesson
from engine.models.holdout import held_out
from engine.running.usable import usable_rows

SMALLEST_SHARE = 0.005  # Below it, the keys would be too many.


def from_version_1(lesson: Lesson) -> Lesson:
    """It held out a shuffle of the usable rows. The rows get keys that hold out the same ones, so results stay."""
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
