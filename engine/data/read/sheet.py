"""Finding the table among a sheet's cells."""

from dataclasses import replace

import polars as pl

from engine.core import Progress
from engine.data.options import ReadOptions
from engine.data.read.contents import Sheet
from engine.data.read.grid import Grid, blank_rows
from engine.data.read.layout import find_layout
from engine.data.read.rows import Row
from engine.data.values import numerals, spelling, times

HEAD_ROWS = 200
HEAD_CELLS = 20_000


def read_sheet(sheet: Sheet, options: ReadOptions, progress: Progress) -> Grid:
    texts, numbers = sheet.texts, sheet.numbers
    header_row = sheet.header_row if options.header_row is None else options.header_row
    head = texts.head((header_row or 0) + max(4, min(HEAD_ROWS, HEAD_CELLS // max(texts.width, 1))))
    rows = [Row(line, [cell or "" for cell in cells]) for line, cells in enumerate(head.iter_rows(), 1)]
    layout = find_layout(rows, header_row)
    start = layout.body[0].line - 1 if layout.body else texts.height
    filled = ~blank_rows(texts[start:])
    texts, numbers = texts[start:].filter(filled), numbers[start:].filter(filled)

    columns = []
    for position, (written, stored) in enumerate(zip(texts, numbers, strict=True)):
        progress(0.9 + 0.1 * position / texts.width)
        columns.append(_merged(written, stored, options.decimal or "."))
    typed = [
        spelling.plain(cell)
        for cells in columns
        if cells.dtype == pl.String
        for cell in cells.drop_nulls().head(HEAD_ROWS)
    ]
    decimal = numerals.decimal_mark(typed, None, options.decimal)
    detected = replace(
        options, separator=None, encoding=None, header_row=layout.header_line, sheet=sheet.name
    )
    return Grid(layout, columns, decimal, detected, sheet.notes, sheet.sheets)


def _merged(written: pl.Series, stored: pl.Series, mark: str) -> pl.Series:
    """Floats if the cells are all numbers. Otherwise texts, with the numbers written out in full."""
    if stored.null_count() == written.null_count():
        return stored
    exact = stored.cast(pl.String).str.strip_suffix(".0")
    # A stored 1.234 becomes 1.2340, which nobody can take for a thousand and more.
    exact = exact.str.replace(numerals.AMBIGUOUS, "${0}0").str.replace(".", mark, literal=True)
    return exact.fill_null(times.from_workbook(written))
