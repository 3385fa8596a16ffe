"""From a grid of cells to a table whose columns have distinct names and known kinds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import polars as pl

from engine.core import InputError, Note, Progress
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.read.grid import Grid, blank_rows
from engine.data.read.identifiers import is_identifier
from engine.data.read.summaries import without_summaries
from engine.data.table import Column, Kind, Table, find_position
from engine.data.values.columns import ColumnReader


def assemble(name: str, grid: Grid, options: ReadOptions, progress: Progress) -> Table:
    """Empties the grid as it goes, so that the data is never held twice."""
    cells, summary_notes = without_summaries(grid.columns)
    kept = [
        position
        for position, heading in enumerate(grid.layout.names)
        if heading or not _is_blank(cells[position])
    ]
    limits.check_shape(len(cells[0]), len(kept))
    if not kept or cells[0].is_empty():
        raise InputError("There are column names but no rows of data.")
    waiting = {position: cells[position] for position in kept}
    del cells
    grid.columns.clear()

    headings = [grid.layout.names[position] for position in kept]
    units = dict(enumerate(grid.layout.units))
    names = distinct_names(headings)
    kinds = {names[find_position(names, key)]: kind for key, kind in options.kinds.items()}
    columns: list[Column] = []
    reader = ColumnReader(options, grid.decimal, heartbeat=lambda: progress(len(columns) / len(kept)))
    for place, position in enumerate(kept):
        reader.heartbeat()
        column = reader.read(
            names[place], waiting.pop(position), kinds.get(names[place]), units.get(position, "")
        )
        columns.append(replace(column, identifier=is_identifier(column, headings[place], place, len(kept))))
    notes = [*grid.layout.notes, *grid.notes, *summary_notes]
    if not grid.layout.header_line and _runs_sideways(columns):
        notes.append(
            Note(
                "The variables seem to run along the rows, but each column is read as one. Transpose the table."
            )
        )
    return Table(name, tuple(columns), tuple(notes))


def _runs_sideways(columns: Sequence[Column]) -> bool:
    """As in a textbook: a few long rows, each beginning with its name."""
    first, *others = columns
    is_wide = 1 < len(first.values) < len(others)
    return is_wide and first.kind is Kind.TEXT and all(column.kind is Kind.NUMBER for column in others)


def _is_blank(cells: pl.Series) -> bool:
    return bool(blank_rows(cells.head(1).to_frame()).all() and blank_rows(cells.to_frame()).all())


def distinct_names(headings: Sequence[str]) -> list[str]:
    """A second "v" becomes "v (2)". A column without a name is called by its spreadsheet letter."""
    taken, names = set(headings), {}
    repeats = {heading: count(2) for heading in headings}
    for position, heading in enumerate(headings):
        name = stem = heading or _letters(position)
        while name in names or (name != heading and name in taken):
            name = f"{stem} ({next(repeats[heading])})"
        names[name] = position
    return list(names)


def _letters(position: int) -> str:
    higher, last = divmod(position, 26)
    return (_letters(higher - 1) if higher else "") + chr(ord("A") + last)
