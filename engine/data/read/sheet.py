"""Finding the table among a sheet's cells."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from engine.core import Progress
from engine.data.options import ReadOptions
from engine.data.ranges import EVERYTHING
from engine.data.read.contents import Sheet
from engine.data.read.grid import Grid, blank_rows
from engine.data.read.layout import find_layout
from engine.data.read.rows import Row
from engine.data.read.sideways import turned
from engine.data.values import numerals, spelling, times

HEAD_ROWS = 200
HEAD_CELLS = 20_000


def read_sheet(sheet: Sheet, options: ReadOptions, progress: Progress) -> Grid:
    cells, mark = options.cell_range or EVERYTHING, options.decimal or "."
    detected = replace(options, separator=None, encoding=None)
    texts, numbers = sheet.texts[: cells.bottom], sheet.numbers[: cells.bottom]
    if options.transpose:
        written = pl.DataFrame([_in_full(*pair, mark) for pair in zip(texts, numbers, strict=True)])
        return read_turned(sheet_rows(written, cells.top, texts.height), detected, progress)
    if sheet.header_row is not None and options.header_row is None:
        # The format says where its table is.
        detected = replace(
            detected, header_row=sheet.header_row if cells.has_row(sheet.header_row) else 0, cell_range=cells
        )
    return _read_cells(texts, numbers, detected, progress)


def read_turned(rows: Iterable[Row], options: ReadOptions, progress: Progress) -> Grid:
    """Each row of the table becomes a column."""
    table = turned(rows, options.cell_range)
    numbers = pl.DataFrame(schema=dict.fromkeys(table.texts.columns, pl.Float64)).clear(table.texts.height)
    grid = _read_cells(table.texts, numbers, replace(options, cell_range=EVERYTHING), progress)
    return replace(grid, notes=table.notes, turned_from=table.extent)


def sheet_rows(texts: pl.DataFrame, top: int, count: int) -> Iterator[Row]:
    for line, cells in enumerate(texts.slice(top - 1, count).iter_rows(), top):
        yield Row(line, [cell or "" for cell in cells])


def _read_cells(texts: pl.DataFrame, numbers: pl.DataFrame, options: ReadOptions, progress: Progress) -> Grid:
    top = (options.cell_range or EVERYTHING).top
    count = max(0, (options.header_row or 0) - top + 1) + max(
        4, min(HEAD_ROWS, HEAD_CELLS // max(texts.width, 1))
    )
    layout = find_layout(list(sheet_rows(texts, top, count)), options.header_row, options.cell_range)
    start, left = layout.body[0].line - 1 if layout.body else texts.height, layout.margins[0]
    as_written = texts[:, left : left + len(layout.names)]
    texts, numbers = as_written[start:], numbers[start:, left : left + len(layout.names)]
    blank, lines = blank_rows(texts), np.arange(texts.height) + start + 1
    texts, numbers = texts.filter(~blank), numbers.filter(~blank)

    columns = []
    for position, (written, stored) in enumerate(zip(texts, numbers, strict=True)):
        progress(0.9 + 0.1 * position / texts.width)
        are_numbers = stored.null_count() == written.null_count()
        columns.append(stored if are_numbers else _in_full(written, stored, options.decimal or "."))
    typed = [
        spelling.plain(cell)
        for cells in columns
        if cells.dtype == pl.String
        for cell in cells.drop_nulls().head(HEAD_ROWS)
    ]
    decimal = numerals.decimal_mark(typed, options.separator, options.decimal)
    detected = replace(options, header_row=layout.header_line)
    grid = Grid(layout, columns, lines[~blank.to_numpy()], lines[blank.to_numpy()], decimal, detected)
    return replace(grid, written=as_written) if options.verbatim else grid


def _in_full(written: pl.Series, stored: pl.Series, mark: str) -> pl.Series:
    """Texts, with every digit of the numbers among them."""
    exact = stored.cast(pl.String).str.strip_suffix(".0")
    # A stored 1.234 becomes 1.2340, which nobody can take for a thousand and more.
    exact = exact.str.replace(numerals.AMBIGUOUS, "${0}0").str.replace(".", mark, literal=True)
    return exact.fill_null(times.from_workbook(written))
