"""Reads a file of rows to predict for, in the way that the fitted file was read."""

from dataclasses import replace
from pathlib import Path

from engine.core import Progress, unwatched
from engine.data.options import ReadOptions
from engine.data.read.reader import read_file
from engine.data.table import Table
from engine.data.values.written import WrittenColumn
from engine.objective.problem import Problem


def read_new_rows(path: Path, problem: Problem, fitted: ReadOptions, progress: Progress = unwatched) -> Table:
    """Every cell is kept as it was written, and only the features are understood.

    What the user said of the values carries over; the layout is each file's own.
    """
    options = ReadOptions(day_first=fitted.day_first, missing=fitted.missing, verbatim=True)
    reading = read_file(path, options, progress, for_prediction=True)
    # A few new rows may not look like what the column was: the categories 1, 2 and 3, say.
    kinds = {feature.name: feature.kind for feature in problem.features}
    columns = []
    for column in reading.table.columns:
        assert isinstance(column, WrittenColumn)
        if reading.detected.separator is None:
            column = _without_midnights(column)
        columns.append(column.understood(kinds[column.name]) if column.name in kinds else column)
    return replace(reading.table, columns=tuple(columns))


def _without_midnights(column: WrittenColumn) -> WrittenColumn:
    """A workbook stores each day with a time, which its user never wrote."""
    days = column.cells.str.replace(r"^([0-9]{4}-[0-9]{2}-[0-9]{2}) 00:00:00$", "${1}")
    return column if days.str.contains(r"^[0-9]{4}-[0-9]{2}-[0-9]{2} ").any() else replace(column, cells=days)
