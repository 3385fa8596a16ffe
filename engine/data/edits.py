"""Adding, moving and deleting points. Each edit gives a new table, and no file is touched."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.data.table import Column, Table


def move_row(table: Table, row: int, values: Mapping[str, float]) -> Table:
    def moved(column: Column) -> Column:
        changed = column.values.copy()
        changed[row] = values[column.name]
        unreadable = {at: text for at, text in column.unreadable.items() if at != row}
        return replace(column, values=changed, unreadable=unreadable)

    return replace(table, columns=tuple(moved(c) if c.name in values else c for c in table.columns))


def add_row(table: Table, values: Mapping[str, float]) -> Table:
    """The columns that are not given are left empty."""
    columns = (replace(c, values=np.append(c.values, values.get(c.name, np.nan))) for c in table.columns)
    keys = None if table.keys is None else np.append(table.keys, table.keys.max(initial=-1) + 1)
    return replace(table, columns=tuple(columns), keys=keys)


def delete_row(table: Table, row: int) -> Table:
    def without(column: Column) -> Column:
        unreadable = {at - (at > row): text for at, text in column.unreadable.items() if at != row}
        return replace(column, values=np.delete(column.values, row), unreadable=unreadable)

    return replace(table, columns=tuple(map(without, table.columns)), keys=np.delete(table.row_keys, row))
