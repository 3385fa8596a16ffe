"""Makes the user's edits again in a table that has been read anew, wherever their cells can still be found."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from engine.core import Indices, Mask
from engine.data.edits import add_rows, delete_rows, with_column, with_values
from engine.data.options import Reading, ReadOptions
from engine.data.pasting import write_texts
from engine.data.ranges import EVERYTHING
from engine.data.table import Column, Kind, Table

NOWHERE = -1


def new_names(before: Reading, after: Reading) -> dict[str, str]:
    """A column keeps its name or, as when the encoding or the names' row changes, its place."""
    old, new = before.table.names, after.table.names
    kept = set(old) & set(new)
    names = {name: name for name in kept}
    if len(old) == len(new) and _same_source(before, after):
        names |= {a: b for a, b in zip(old, new, strict=True) if a not in kept and b not in kept}
    return names


def carry_edits(before: Reading, edited: Table, after: Reading) -> tuple[Table, bool]:
    """Also whether every edit has found its place."""
    original, table = before.table, after.table
    if edited is original:
        return table, True
    names = new_names(before, after)
    places = _places(before, after, names)
    if (places == NOWHERE).all():
        return table, False

    # A row's key is its place in the original, and an added row's key lies beyond it.
    keys = edited.row_keys
    added = keys >= original.row_count
    origins = np.where(added, 0, keys)
    rows = np.where(added, table.row_count + np.cumsum(added) - 1, places[origins])
    table, whole = add_rows(table, int(added.sum())), True
    for column in edited.columns:
        changed = added | _differs(column, original.column(column.name), origins)
        placed = changed & (rows != NOWHERE) & (column.name in names)
        whole &= not (changed & ~placed & ~(added & np.isnan(column.values))).any()
        if placed.any():
            destination = table.column(names[column.name])
            table = with_column(table, _copied(column, np.flatnonzero(placed), destination, rows[placed]))
    deleted = np.delete(places, keys[~added])
    if deleted.size:
        table = delete_rows(table, deleted[deleted != NOWHERE])
    return table, whole and NOWHERE not in deleted


def _places(before: Reading, after: Reading, names: dict[str, str]) -> Indices:
    """Where each row is now. One that may have moved is found by its values."""
    old, new = before.table, after.table
    pairs = [(old.column(a), new.column(b)) for a, b in names.items()]
    pairs = [(a, b) for a, b in pairs if a.kind is b.kind]
    if _rows_stay(before, after, pairs):
        return np.arange(old.row_count)
    if not pairs or not _same_source(before, after):
        return np.full(old.row_count, NOWHERE)
    olds, news = (_comparable(columns) for columns in zip(*pairs, strict=True))
    found = olds.join(news.with_row_index(), olds.columns, "left", nulls_equal=True, maintain_order="left")
    return found["index"].cast(pl.Int64).fill_null(NOWHERE).to_numpy()


def _rows_stay(before: Reading, after: Reading, pairs: list[tuple[Column, Column]]) -> bool:
    """The table lies in the same cells, and the file has not been changed or sorted since."""
    if before.table.row_count != after.table.row_count:
        return False
    same = partial(np.array_equal, equal_nan=True)
    differing = [
        (a.values, b.values) for a, b in pairs if a.kind is not Kind.TEXT and not same(a.values, b.values)
    ]
    if before.detected == after.detected:
        return not differing
    is_sorted = any(same(np.sort(a), np.sort(b)) for a, b in differing)
    return _whereabouts(before.detected) == _whereabouts(after.detected) and not is_sorted


def _same_source(before: Reading, after: Reading) -> bool:
    """A table elsewhere, or one that is turned, has other rows and columns, however alike they look."""
    one, other = before.detected, after.detected
    overlap = (before.extent or EVERYTHING).overlaps(after.extent or EVERYTHING)
    return overlap and (one.sheet, one.transpose) == (other.sheet, other.transpose)


def _whereabouts(options: ReadOptions) -> ReadOptions:
    """Without the options that only say how a cell is understood."""
    return replace(options, decimal=None, encoding=None, day_first=None, missing=(), kinds={})


def _comparable(columns: tuple[Column, ...]) -> pl.DataFrame:
    """Equal rows are told apart by their turn."""

    def cells(column: Column) -> pl.Series:
        values = pl.Series(column.values, nan_to_null=True)
        if column.kind is Kind.TEXT:
            return pl.Series(list(column.labels), dtype=pl.String).gather(values.cast(pl.Int64))
        return values

    frame = pl.DataFrame({str(place): cells(column) for place, column in enumerate(columns)})
    return frame.with_columns(turn=pl.int_range(pl.len()).over(frame.columns))


def _differs(column: Column, original: Column, origins: Indices) -> Mask:
    now, then = column.values, original.values[origins]
    differs: Mask = (now != then) & ~(np.isnan(now) & np.isnan(then))
    if column.unreadable or original.unreadable:
        for row in np.flatnonzero(np.isnan(now) & np.isnan(then)).tolist():
            differs[row] = column.unreadable.get(row) != original.unreadable.get(int(origins[row]))
    return differs


def _copied(column: Column, rows: Indices, destination: Column, places: Indices) -> Column:
    """Numbers keep every digit. Anything else is typed in again."""
    if column.kind is destination.kind is not Kind.TEXT and column.unit == destination.unit:
        exact = ~np.isnan(column.values[rows])
        destination = with_values(destination, places[exact], column.values[rows[exact]])
        rows, places = rows[~exact], places[~exact]
    return write_texts(destination, places, [column.text(row) for row in rows.tolist()])[0]
