"""Reads a file of rows to predict for, in the way that the fitted file was read."""

from dataclasses import replace
from pathlib import Path

from engine.core import Progress, unwatched
from engine.data.options import ReadOptions
from engine.data.read.reader import read_file
from engine.data.table import Table
from engine.objective.problem import Problem


def read_new_rows(path: Path, problem: Problem, fitted: ReadOptions, progress: Progress = unwatched) -> Table:
    """What the user said of the values carries over; the layout is each file's own."""
    options = ReadOptions(day_first=fitted.day_first, missing=fitted.missing)
    table = read_file(path, options, progress, for_prediction=True).table
    found = {column.name: column.kind for column in table.columns}
    # A few new rows may not look like what the column was: the categories 1, 2 and 3, say.
    kinds = {f.name: f.kind for f in problem.features if found.get(f.name, f.kind) is not f.kind}
    if kinds:
        table = read_file(path, replace(options, kinds=kinds), progress, for_prediction=True).table
    return table
