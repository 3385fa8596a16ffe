"""A block of a table's cells as text that a spreadsheet takes from the clipboard."""

import io
from collections.abc import Sequence

import numpy as np
import polars as pl

from engine.core import InputError, Progress
from engine.data.table import Column, Kind
from engine.exports.columns import CELLS_AT_ONCE, cells_of

MOST_COPIED = 25_000_000


def copied_cells(columns: Sequence[Column], spans: Sequence[range], progress: Progress) -> bytes:
    """The rows in these spans, in UTF-8."""
    count = sum(map(len, spans))
    if count * len(columns) > MOST_COPIED:
        raise InputError("At most {most} cells can be copied at once. Select fewer.", most=f"{MOST_COPIED:,}")
    rows = np.concatenate([np.arange(span.start, span.stop) for span in spans])
    cells = {}
    for place, column in enumerate(columns):
        progress(place / len(columns) / 2)
        cells[str(place)] = _texts(column).gather(rows)
    frame, size, text = pl.DataFrame(cells), max(1, CELLS_AT_ONCE // len(columns)), io.BytesIO()
    for start in range(0, count, size):
        progress((1 + start / count) / 2)
        frame.slice(start, size).write_csv(text, include_header=False, separator="\t")
    text.truncate(text.tell() - 1)
    return text.getvalue()


def _texts(column: Column) -> pl.Series:
    """A whole number has no ".0", as on the screen."""
    texts = cells_of(column).cast(pl.String)
    if column.kind is not Kind.NUMBER:
        return texts
    return texts.zip_with(pl.Series(np.isnan(column.values)), texts.str.strip_suffix(".0"))
