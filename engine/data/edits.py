"""Adding, changing and deleting rows. Each edit gives a new table, and no file is touched."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.core import Floats, Indices
from engine.data.table import Column, Table


def move_row(table: Table, row: int, values: Mapping[str, float]) -> Table:
    for name, value in values.items():
        table = with_column(table, with_values(table.column(name), np.array([row]), np.array([value])))
    return table


def add_row(table: Table, values: Mapping[str, float]) -> Table:
    """The columns that are not given are left empty."""
    return move_row(add_rows(table, 1), table.row_count, values)


def add_rows(table: Table, count: int) -> Table:
    """Empty ones, at the end."""
    if count <= 0:
        return table
    columns = (replace(c, values=np.append(c.values, np.full(count, np.nan))) for c in table.columns)
    keys = table.keys
    if keys is not None:
        keys = np.append(keys, keys.max(initial=-1) + 1 + np.arange(count))
    return replace(table, columns=tuple(columns), keys=keys)


def delete_rows(table: Table, rows: Indices | list[int]) -> Table:
    kept = np.ones(table.row_count, dtype=bool)
    kept[rows] = False
    new_rows = np.cumsum(kept) - 1

    def without(column: Column) -> Column:
        unreadable = {int(new_rows[at]): text for at, text in column.unreadable.items() if kept[at]}
        return replace(column, values=column.values[kept], unreadable=unreadable)

    return replace(table, columns=tuple(map(without, table.columns)), keys=table.row_keys[kept])


def clear_cells(table: Table, span: range, places: range) -> Table:
    rows = np.arange(span.start, span.stop)
    for place in places:
        table = with_column(table, with_values(table.columns[place], rows, np.array(np.nan)))
    return table


def with_values(column: Column, rows: Indices, values: Floats) -> Column:
    changed, written = column.values.copy(), set(rows.tolist() if column.unreadable else ())
    changed[rows] = values
    unreadable = {at: text for at, text in column.unreadable.items() if at not in written}
    return replace(column, values=changed, unreadable=unreadable)


def with_column(table: Table, column: Column) -> Table:
    """In the place of the one with its name."""
    return replace(table, columns=tuple(column if c.name == column.name else c for c in table.columns))
