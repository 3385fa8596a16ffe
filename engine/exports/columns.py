"""Long columns as CSV. Polars writes a million rows in a moment, and leaves the window running meanwhile."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import polars as pl

from engine.core import Floats, Mask, Progress
from engine.data.table import Column, Kind
from engine.data.values.written import WrittenColumn
from engine.exports.spreadsheet import FORMULA_START, NO_FORMULA

Cells = pl.Series | Floats
CELLS_AT_ONCE = 500_000
TEXTS_AT_ONCE = 20_000


def csv_pieces(columns: Sequence[Cells], progress: Progress) -> Iterator[bytes]:
    """The rows, without a heading. NaN is an empty cell."""
    frame = pl.DataFrame({str(index): cells for index, cells in enumerate(columns)}, nan_to_null=True)
    size = max(1, CELLS_AT_ONCE // frame.width)
    for start in range(0, frame.height, size):
        progress(start / frame.height)
        piece = io.BytesIO()
        frame.slice(start, size).write_csv(piece, include_header=False, line_terminator="\r\n")
        yield piece.getvalue()


def heading_of(column: Column) -> str:
    return column.heading if isinstance(column, WrittenColumn) else column.title


def cells_of(column: Column) -> pl.Series:
    """As they were written. Failing that, with labels and dates written out, and unreadable cells as they were."""
    if isinstance(column, WrittenColumn):
        return harmless(column.cells)
    cells = pl.Series(column.values, nan_to_null=True)
    if column.kind is Kind.TEXT:
        cells = harmless(_series(column.labels)).gather(cells.cast(pl.Int64))
    elif column.kind is Kind.DATE:
        moments = ((cells * 86400).round() * 1000).cast(pl.Int64).cast(pl.Datetime("ms"))
        cells = moments.dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    if column.unreadable:
        rows = np.fromiter(column.unreadable, np.int64)
        texts = pl.repeat(None, len(cells), dtype=pl.String, eager=True)
        texts = texts.scatter(rows, harmless(_series(column.unreadable.values())))
        cells = cells.cast(pl.String).fill_null(texts)
    return cells


def yes_or_no(answers: Mask, yes: str, no: str) -> pl.Series:
    return pl.Series([no, yes]).gather(answers.astype(np.int64))


def repeated(text: str, count: int) -> pl.Series:
    return pl.repeat(text, count, eager=True)


def harmless(texts: pl.Series) -> pl.Series:
    """With an apostrophe wherever a spreadsheet would begin a formula."""
    rows = texts.str.contains(FORMULA_START).arg_true()
    rows = rows.filter(~texts.gather(rows).str.contains(NO_FORMULA))
    if rows.is_empty():
        return texts
    return texts.clone().scatter(rows, texts.gather(rows).str.replace_all(FORMULA_START, "${1}'${2}"))


def _series(texts: Iterable[str]) -> pl.Series:
    series, waiting = pl.Series(dtype=pl.String), iter(texts)
    while some := list(islice(waiting, TEXTS_AT_ONCE)):
        series.append(pl.Series(some))
    return series
