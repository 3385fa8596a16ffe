"""A file's cells once they are split into columns, but before they are understood."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from engine.core import Floats, Indices, Mask, Note
from engine.data.options import ReadOptions
from engine.data.ranges import CellRange
from engine.data.read.layout import Layout
from engine.data.read.rows import Row
from engine.data.values import times
from engine.data.values.numerals import DecimalMark
from engine.data.values.spelling import PADDING


@dataclass(frozen=True)
class Grid:
    layout: Layout
    columns: list[pl.Series]
    """One for each of the layout's names: floats where the cells are plain numbers, otherwise texts."""
    lines: Indices
    """Where each row stands in the file. Blank rows are not among them."""
    blank_lines: Indices
    decimal: DecimalMark
    detected: ReadOptions
    notes: tuple[Note, ...] = ()
    malformed_lines: Sequence[int] = ()
    """Those that are left out because their cells may have moved."""
    strays: Sequence[Row] = ()
    """The first of those lines, with their cells: they may be another table's."""
    short_lines: Sequence[int] = ()
    beside: Sequence[str] = ()
    """The first cells that were met beside the table, past a blank one."""
    turned_from: CellRange | None = None
    """Where a transposed table stood in the file."""
    written: pl.DataFrame | None = None
    """A sheet's cells under these names, from its first line on, before they were respelled for reading."""

    def as_written(self, position: int) -> pl.Series | None:
        return None if self.written is None else times.from_workbook(self.written[self.lines - 1, position])

    def only(self, kept: Mask) -> "Grid":
        if kept.all():
            return self
        chosen = pl.Series(kept)
        return replace(self, columns=[cells.filter(chosen) for cells in self.columns], lines=self.lines[kept])

    def above(self, end: int) -> "Grid":
        return replace(
            self.only(self.lines < end),
            malformed_lines=[line for line in self.malformed_lines if line < end],
            short_lines=[line for line in self.short_lines if line < end],
        )


def blank_rows(frame: pl.DataFrame) -> pl.Series:
    blank = pl.repeat(True, frame.height, eager=True)
    for cells in frame.iter_columns():
        blank &= (
            cells.str.strip_chars(PADDING).fill_null("") == ""
            if cells.dtype == pl.String
            else cells.is_null()
        )
        if not blank.any():
            break
    return blank


def row_of(columns: Sequence[pl.Series], index: int, line: int = 0) -> Row:
    cells = [cells[index] for cells in columns]
    return Row(line, [f"{cell:.15g}" if isinstance(cell, float) else cell or "" for cell in cells])


def roughly(cells: pl.Series) -> Floats:
    """Its plain numbers, and NaN for any other cell."""
    if cells.dtype == pl.String:
        cells = cells.str.strip_chars().str.replace(",", ".").cast(pl.Float64, strict=False)
    return np.asarray(cells.to_numpy(), dtype=float)
