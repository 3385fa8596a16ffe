"""A file's cells once they are split into columns, but before they are understood."""

from dataclasses import dataclass

import polars as pl

from engine.core import Note
from engine.data.options import ReadOptions
from engine.data.read.layout import Layout
from engine.data.values.numerals import DecimalMark
from engine.data.values.spelling import PADDING


@dataclass(frozen=True)
class Grid:
    layout: Layout
    columns: list[pl.Series]
    """One for each of the layout's names: floats where the cells are plain numbers, otherwise texts."""
    decimal: DecimalMark
    detected: ReadOptions
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()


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
