"""A block of a table's cells as text that a spreadsheet takes from the clipboard."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from engine.core import InputError, Progress
from engine.data.table import Column, Kind
from engine.exports.columns import CELLS_AT_ONCE, cells_of

MOST_COPIED = 25_000_000


def copied_cells(columns: Sequence[Column], spans: Sequence[range], progress: Progress) -> Iterator[bytes]:
    """The rows in these spans, in UTF-8 and a piece at a time."""
    count = sum(map(len, spans))
    if count * len(columns) > MOST_COPIED:
        raise InputError("At most {most} cells can be copied at once. Select fewer.", most=f"{MOST_COPIED:,}")
    rows = np.concatenate([np.arange(span.start, span.stop) for span in spans])
    frame = pl.DataFrame({str(place): cells_of(column).gather(rows) for place, column in enumerate(columns)})
    numbers = [
        name for name, column in zip(frame.columns, columns, strict=True) if column.kind is Kind.NUMBER
    ]
    # A whole number has no ".0", as on the screen.
    as_shown = pl.col(numbers).cast(pl.String).str.replace(r"^(-?[0-9]+)\.0$", "${1}")
    size = max(1, CELLS_AT_ONCE // len(columns))
    for start in range(0, count, size):
        progress(start / count)
        piece = io.BytesIO()
        frame.slice(start, size).with_columns(as_shown).write_csv(piece, include_header=False, separator="\t")
        yield piece.getvalue()[: None if start + size < count else -1]
