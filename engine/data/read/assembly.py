"""From a grid of cells to a table whose columns have distinct names and known kinds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import polars as pl

from engine.core import InputError, Note, Progress
from engine.core.notes import LONGEST_LIST
from engine.data import limits
from engine.data.options import ReadOptions
from engine.data.ranges import CellRange, column_letters
from engine.data.read.grid import Grid, blank_rows
from engine.data.read.identifiers import count_repeats, is_identifier, is_written_code
from engine.data.read.rows import excerpt
from engine.data.table import Column, Kind, Table, find_position
from engine.data.values.columns import ColumnReader
from engine.data.values.written import WrittenColumn

SIDE_BY_SIDE = Note(
    "The names repeat side by side, and only the first block of columns is chosen."
    " If the others carry on the same table, move them under it."
)


def assemble(name: str, grid: Grid, options: ReadOptions, progress: Progress) -> tuple[Table, CellRange]:
    """The table, and where it stands in the file. Empties the grid as it goes, so that the data is never held twice."""
    cells = grid.columns
    kept = [
        position
        for position, heading in enumerate(grid.layout.names)
        if heading or not _is_blank(cells[position])
    ]
    limits.check_shape(len(cells[0]), len(kept))
    if not kept or cells[0].is_empty():
        raise InputError("There are column names but no rows of data.")
    waiting = {position: cells[position] for position in kept}
    cells.clear()

    headings = [grid.layout.names[position] for position in kept]
    units = dict(enumerate(grid.layout.units))
    names, repeats = distinct_names(headings), count_repeats(headings)
    kinds = {names[find_position(names, key)]: kind for key, kind in options.kinds.items()}
    columns: list[Column] = []
    reader = ColumnReader(options, grid.decimal, heartbeat=lambda: progress(len(columns) / len(kept)))
    for place, position in enumerate(kept):
        reader.heartbeat()
        heading = headings[place] if grid.layout.header_line else None
        read = waiting.pop(position)
        is_code = len(kept) > 2 and read.dtype == pl.String and is_written_code(headings[place], read[:200])
        kind = kinds.get(names[place], Kind.TEXT if is_code else None)
        column = reader.read(names[place], read, kind, units.get(position, ""), heading)
        if isinstance(column, WrittenColumn) and (written := grid.as_written(position)) is not None:
            column = replace(column, cells=written)
        is_aside = is_code or place >= len(kept) - repeats or is_identifier(column, heading, place, len(kept))
        columns.append(replace(column, identifier=is_aside))
    notes = (*grid.layout.notes, *_line_notes(grid), *grid.notes, *[SIDE_BY_SIDE] * bool(repeats))
    table = Table(name, tuple(columns), notes, malformed=len(grid.malformed_lines))
    top = min((row.line for row in grid.layout.headings), default=int(grid.lines[0]))
    first = grid.layout.margins[0] + 1
    return table, grid.turned_from or CellRange(top, first + kept[0], int(grid.lines[-1]), first + kept[-1])


def _line_notes(grid: Grid) -> Iterator[Note]:
    if (beside := grid.layout.beside or grid.beside) and not grid.detected.cell_range:
        yield Note("Cells beside the table are left out, such as “{text}”.", text=excerpt(beside))
    if grid.malformed_lines:
        yield Note(
            "Lines left out for having too many or too few cells ({count}): {lines}.",
            count=len(grid.malformed_lines),
            lines=grid.malformed_lines[: LONGEST_LIST + 1],
        )
    if grid.short_lines:
        yield Note(
            "Lines that end early, whose last cells are taken to be empty ({count}): {lines}.",
            count=len(grid.short_lines),
            lines=grid.short_lines[: LONGEST_LIST + 1],
        )


def _is_blank(cells: pl.Series) -> bool:
    return bool(blank_rows(cells.head(1).to_frame()).all() and blank_rows(cells.to_frame()).all())


def distinct_names(headings: Sequence[str]) -> list[str]:
    """A second "v" becomes "v (2)". A column without a name is called by its spreadsheet letter."""
    taken, names = set(headings), {}
    repeats = {heading: count(2) for heading in headings}
    for position, heading in enumerate(headings):
        name = stem = heading or column_letters(position + 1)
        while name in names or (name != heading and name in taken):
            name = f"{stem} ({next(repeats[heading])})"
        names[name] = position
    return list(names)
